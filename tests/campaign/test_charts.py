"""The dice page, and a sheet's counters over the days."""

import random

import pytest

from rules.dice import luck
from rules.dice.luck import Face
from tests import dom
from tests.cast import new_gm


@pytest.fixture
def server_rolls(monkeypatch):
    """The faces that the server's own dice will show."""
    faces = []
    monkeypatch.setattr("rules.dice.source.FairDice.roll", lambda self, sides: faces.pop(0))
    return faces


def counts(who, part="rolled", query=""):
    charts = dom.select(who.page(f"dice{query}"), f"#{part} .chart")
    return {int(chart.get("data-sides")): int(chart.get("data-count")) for chart in charts}


def test_only_dice_that_the_reader_may_see_count_and_typed_ones_stand_apart(gm, ann, bob):
    ann.do("dice.roll", formula="2d6")
    ann.do("dice.roll", formula="d8", audience="private")
    ann.do("dice.roll", formula="d10", dice=[3])
    blind = gm.do("dice.roll", formula="40d12", audience="blind")["seq"]
    assert (counts(bob), counts(ann), counts(ann, "typed")) == ({6: 2}, {6: 2, 8: 1}, {10: 1})
    gm.do("log.reveal", entry=blind)
    assert counts(bob)[12] == counts(gm)[12] == 40
    assert counts(gm, query=f"?of={ann.sheet}") == {6: 2, 8: 1}


def test_a_reroll_counts_and_a_lift_or_a_ruling_does_not(gm, server_rolls):
    ann = gm.add_player("Ann", luck=2)
    server_rolls += [10, 20, 30]
    gm.do("style.award", sheet=ann.sheet)
    rolled = ann.do("tarawa.luck", purpose="effect")["seq"]
    gm.do("log.undo", entry=ann.do("tarawa.reroll", entry=rolled)["seq"])
    ann.do("tarawa.reroll", entry=rolled)
    ann.do("tarawa.lift", entry=rolled)
    gm.do("tarawa.overrule", entry=rolled, band="lucky")
    rows = [dom.texts(row, "th, td") for row in dom.select(ann.page("dice"), ".chart tr")]
    assert rows[1:5] == [["1–10", "1", "0.3"], ["11–20", "1", "0.3"], ["21–30", "1", "0.3"], ["31–40", "0", "0.3"]]


def test_low_dice_are_lucky_where_a_skill_is_rolled_under(db, server_rolls):
    gm = new_gm("fallout")
    ann, bob = (gm.add_player(name, skills={"Sneak": 50}) for name in ("Ann", "Bob"))
    for who, faces in ((ann, [3] * 12), (bob, [40, 70] * 6)):
        for face in faces:
            server_rolls.append(face)
            who.do("fallout.test", skill="Sneak")
    lucky, unlucky = (dom.texts(ann.page("dice"), f"#{end}")[0] for end in ("luckiest", "unluckiest"))
    assert ("Ann" in lucky, "very unusual" in lucky, "Bob" in unlucky, "nothing unusual" in unlucky) == (True,) * 4


def test_fair_dice_are_called_unusual_about_one_time_in_twenty():
    chance, lucky, lumpy = random.Random(1), 0, 0
    for _game in range(1000):
        faces = [chance.randint(1, 6) for _die in range(60)]
        lucky += luck.luck_of([Face(6, face) for face in faces]).chance < 0.05
        lumpy += luck.chance_of_a_worse_fit(luck.bars(6, faces)) < 0.05
    assert 30 < lucky < 70
    assert 30 < lumpy < 70
    assert luck.chance_of_a_worse_fit(luck.bars(6, [1, 6] * 30)) < 0.001


def test_a_sheets_counters_over_the_days(gm, ann, bob):
    assert "No counter has moved" in ann.page(f"days?sheet={ann.sheet}")
    ann.do("sheet.adjust", field="stress", by=3)
    gm.do("day.next")
    gm.do("log.undo", entry=ann.do("sheet.adjust", field="stress", by=4)["seq"])
    ann.do("sheet.adjust", field="stress", by=-1)
    chart = dom.only(ann.page(f"days?sheet={ann.sheet}"), "[data-label=Stress]")
    assert (dom.texts(chart, "h3"), dom.texts(chart, "text")) == (["Stress 2 from 0 to 7"], ["Day 1", "Day 2"])
    assert bob.client.get(f"{bob.base}days?sheet={ann.sheet}").status_code == 403

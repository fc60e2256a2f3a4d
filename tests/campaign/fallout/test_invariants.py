"""Undo and load keep the ledger, the gear and the count of rounds right."""

import json
import random
from collections import Counter

import pytest

from campaign.files.table_import import import_table
from campaign.models import Seat
from rules.refusal import Refusal
from sheets.words import explain
from tests import dom
from tests.campaign.files.conftest import exported
from tests.cast import Person


def burn(who):
    return who.do("fallout.burn", stat="luck", difficulty=20)["seq"]


def spend(who, **more):
    return who.do("fallout.spend", entry=who.do("fallout.test", skill="Sneak", **more)["seq"], on="reroll")["seq"]


def points(who):
    return who.view()["fate"]["available"]


def gear(who):
    return [item["name"] for item in who.view()["gear"]]


def test_a_game_session_goes_only_with_what_was_spent_in_it(gm, ann):
    spend(ann)
    before, session = ann.view()["fate"], gm.do("fallout.new_session")["seq"]
    second = spend(ann)
    ann.do("sheet.adjust", field="hp", by=-5)
    assert f"Entry {second}" in gm.refused("log.undo", entry=session)
    gm.do("log.undo", entry=session, with_later=True)
    assert (ann.view()["fate"], ann.view()["hp"]) == (before, 25)


def test_an_award_goes_only_with_the_points_that_it_paid_for(gm):
    bob = gm.add_player("Bob", luck=1)
    award = gm.do("fallout.award", sheet=bob.sheet, deed="A rescue", dice=[2])["seq"]
    first, second = burn(bob), burn(bob)
    assert f"Entry {second}" in gm.refused("log.undo", entry=award)
    assert "Entries in all: 2" in gm.page(f"preview/log.undo?entry={award}&with_later=true")
    gm.do("log.undo", entry=award, with_later=True)
    assert first not in [entry["seq"] for entry in gm.log() if entry.get("undone")]
    assert gm.do("fallout.award", sheet=bob.sheet, deed="Another", dice=[1])["available"] == 1


def test_a_level_whose_point_is_gone_is_not_undone(gm):
    bob = gm.add_player("Bob", luck=1)
    level = gm.do("fallout.level_up", sheet=bob.sheet)["seq"]
    burn(bob), burn(bob)
    assert "more fate points than there were" in gm.refused("log.undo", entry=level, with_later=True)


def line(gm, who):
    """A new line in the ledger, by its id."""
    gm.do("fallout.award", sheet=who.sheet, deed="A slip")
    return int(
        dom.values(gm.page(f"?sheet={who.sheet}"), "[data-do='fallout.strike_out']", "data-args")[0].split("=")[-1]
    )


def test_a_debt_from_a_correction_is_shown(gm):
    bob = gm.add_player("Bob", luck=5)
    burn(bob), burn(bob)
    gm.do("sheet.set", sheet=bob.sheet, luck=1)
    assert "owes 1" in bob.page()
    assert "Still owed: 1" in gm.do("fallout.strike_out", sheet=bob.sheet, line=line(gm, bob))["text"]


def test_an_undo_does_not_pass_a_limit(gm, ann):
    ann.do("sheet.set", gear=[{"name": f"Item {number}"} for number in range(100)])
    removed, added = ann.do("gear.remove", item=5)["seq"], ann.do("gear.add", name="One more")["seq"]
    assert f"Entry {added}" in gm.refused("log.undo", entry=removed)
    gm.do("log.undo", entry=removed, with_later=True)
    assert (len(gear(ann)), "One more" in gear(ann)) == (100, False)


@pytest.mark.parametrize(
    ("saved", "changed", "again", "expected"),
    [(5, 7, 7, 3), (5, 7, 6, 3), (5, 7, 9, 5), (5, 7, 4, 2), (8, 6, 6, 2), (8, 6, 9, 3), (2, 6, 6, 2)],
)
def test_luck_that_a_load_took_back_counts_once(gm, saved, changed, again, expected):
    bob = gm.add_player("Bob", luck=saved)
    gm.do("fallout.save", dice=[5])
    bob.do("sheet.set", luck=changed)
    before = points(bob)
    gm.do("fallout.load")
    assert (bob.view()["luck"], points(bob)) == (saved, before)
    bob.do("sheet.set", luck=again)
    assert points(bob) == expected


def test_gifts_between_the_saved_and_the_absent_stand(gm, ann):
    bob = gm.add_player("Bob", gear=[{"name": "Stimpak"}])
    gm.do("fallout.away", sheet=bob.sheet)
    gm.do("fallout.save", dice=[5])
    ann.do("gear.give", item=1, to=bob.sheet)
    bob.do("gear.give", item=1, to=ann.sheet)
    ann.do("gear.remove", item=1)
    gm.do("fallout.load")
    assert (gear(ann), gear(bob)) == (["Stimpak"], ["Gun"])


@pytest.mark.parametrize("seed", range(8))
def test_every_item_exists_once_after_any_gifts_undos_and_loads(gm, seed):
    luck = random.Random(seed)
    gm.do("table.set", load_again=True)
    sheets = [gm.add_player(name, gear=[{"name": f"{name} {n}"} for n in (1, 2)]).sheet for name in "ABCD"]
    gm.do("fallout.away", sheet=sheets[0])
    gm.do("fallout.save", dice=[5])
    sheets.append(gm.add_player("E", gear=[{"name": "E 1"}]).sheet)

    def everything():
        return Counter(item["name"] for sheet in gm.state()["sheets"] for item in sheet["gear"])

    start = everything()
    for _load in range(2):
        for _gift in range(10):
            giver, taker = luck.sample(sheets, 2)
            if held := gm.view(giver)["gear_ids"]:
                seq = gm.do("gear.give", sheet=giver, item=luck.choice(held), to=taker)["seq"]
                if luck.random() < 0.2:
                    gm.do("log.undo", entry=seq)
        absent = gm.view(sheets[0])["gear"]
        gm.do("fallout.load")
        assert (everything(), gm.view(sheets[0])["gear"]) == (start, absent)


def test_a_load_marks_only_what_it_takes_back(gm, ann):
    scene = gm.do("scene.prepare", title="The vault")["scene"]
    gm.do("fallout.save", dice=[5])
    gm.do("fallout.award", sheet=ann.sheet, deed="A rescue")
    late = gm.add_player("Cy", hp=5)
    gm.do("note.write", text="Remember")
    gm.do("table.set", open_sheets=True)
    gm.do("fallout.new_session")
    late.do("dice.roll", formula="d6")
    lost = [gm.do("scene.play", scene=scene), ann.do("dice.roll", formula="d6"), gm.do("table.set", day=4)]
    assert "Day 1" in gm.do("fallout.load")["text"]
    assert [entry["seq"] for entry in gm.log() if entry.get("abandoned")] == [one["seq"] for one in lost]
    assert gm.state()["table"]["day"] == 1
    assert gm.do("scene.play", scene=scene)["title"] == "The vault"


def test_a_new_day_runs_the_window_out_and_says_so_first(gm, ann):
    gm.do("fallout.save", dice=[10])
    assert "can no longer be loaded" in gm.page("preview/day.next")
    day = gm.do("day.next")["seq"]
    assert "run out" in gm.refused("fallout.load")
    gm.do("log.undo", entry=day)
    gm.do("fallout.load")


def test_one_who_waits_costs_the_save_no_round(gm, ann, bob):
    gm.add_player("Cy")
    gm.do("fallout.save", dice=[5])
    gm.do("fallout.initiative.next")
    gm.do("fallout.initiative.move", sheet=ann.sheet, by=2)
    turns = [gm.do("fallout.initiative.next") for _turn in range(4)]
    assert [(one["acting"], one["rounds"]) for one in turns] == [("Bob", 0), ("Cy", 0), ("Ann", 0), ("Bob", 1)]


def test_minutes_outside_a_fight_are_not_its_rounds(gm, ann):
    gm.do("fallout.advance", rounds=30)
    gm.do("fallout.initiative.next")
    assert "Round 1" in dom.texts(ann.page(), "h2")


@pytest.mark.parametrize(("action", "arguments"), [("fallout.damage", {"item": 1}), ("dice.roll", {"formula": "d8+2"})])
def test_a_point_rerolls_any_roll_of_ones_own_once(ann, bob, action, arguments):
    before, rolled = points(ann), ann.do(action, dice=[1], **arguments)["seq"]
    assert dom.select(ann.page(), "[data-do='fallout.spend']:not([disabled])")
    bob.refused("fallout.spend", 403, entry=rolled, on="reroll")
    assert "not a test" in ann.refused("fallout.spend", entry=rolled, on="bonus")
    again = ann.do("fallout.spend", entry=rolled, on="reroll", dice=[7])
    assert (again["total"], points(ann), "A fate point spent" in again["text"]) == (9, before - 1, True)
    assert "one reroll at most" in ann.refused("fallout.spend", entry=rolled, on="reroll")


def test_a_burn_is_never_blind(gm, ann):
    assert "blind" in gm.refused("fallout.burn", sheet=ann.sheet, stat="luck", difficulty=20, audience="blind")


def test_the_shared_screen_learns_nothing_of_a_private_reroll(gm, ann):
    screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))
    since = gm.do("table.set", screen_tracks=True)["seq"]
    before = dom.texts(screen.page(), "#tracks")
    spend(ann, audience="private")
    assert (dom.texts(screen.page(), "#tracks"), "panels" in screen.update(since)) == (before, False)
    spend(ann)
    assert dom.texts(screen.page(), "#tracks") != before


def test_the_victim_of_private_damage_gets_a_card(gm, ann):
    bob, cy = gm.add_player("Bob", hp=20), gm.add_player("Cy")
    damage = ann.do("fallout.damage", item=1, dice=[3], audience="private")["seq"]
    gm.do("fallout.hit", entry=damage, target=bob.sheet)
    assert "Hit points 20 → 15" in bob.log()[-1]["text"]
    assert [entry["seq"] for entry in (*bob.log()[:-1], *cy.log()) if entry["seq"] >= damage] == []


@pytest.mark.parametrize("seed", range(5))
def test_odds_and_wounds_are_as_shown(gm, ann, seed):
    luck = random.Random(seed)
    bob = gm.add_player("Bob", hp=luck.randint(1, 12))
    terms = f"skill=Sneak&modifier={luck.randint(-50, 70)}"
    shown = ann.page(f"preview/fallout.test?{terms}")
    chance, promise = int(dom.text(shown).rstrip("%")), dom.values(shown, "[name=promise]", "value")[0]

    def take(die):
        form = f"{terms}&promise={promise}&dice={die}"
        return ann.client.post(f"{ann.base}do/fallout.test", form, content_type="application/x-www-form-urlencoded")

    for die in {max(1, chance), min(100, chance + 1)}:
        take(die)
        assert ann.log()[-1]["result"]["success"] == (die <= chance)
    ann.do("sheet.set", skills={"Sneak": 140 if chance < 100 else 0})
    assert take(1).status_code == 409

    ann.do("fallout.damage", item=1)
    button = dom.only(gm.page(), "#controls [data-do='fallout.hit']")
    caption, press = dom.texts(button, "small")[0], button.get("data-args")
    gm.client.post(f"{gm.base}do/fallout.hit", press, content_type="application/x-www-form-urlencoded")
    assert f"Hit points {caption}" in bob.log()[-1]["text"]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("sheets", "4", "body", "hp"), None),
        (("sheets", "4", "body", "luck"), 50),
        (("sheets", "4", "body", "check_due"), 10**9),
        (("sheets", "4", "seat"), 1),
        (("scene", "danger"), ""),
        (("window", "rounds"), 50_000_000),
        (("fight", "order"), "first"),
        (("day",), -1),
    ],
)
def test_a_save_in_a_file_is_checked_like_the_table(gm, ann, path, value):
    gm.do("fallout.save", dice=[5])
    file = json.loads(exported(gm))
    holder = file["records"][0]["state"]
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    with pytest.raises(Refusal) as refused:
        import_table(json.dumps(file).encode())
    assert "damaged at “" in explain(refused.value)
    assert "records" in explain(refused.value)


@pytest.mark.parametrize("from_the_absent", [False, True])
def test_a_style_die_that_crossed_exists_once(gm, ann, bob, from_the_absent):
    giver, taker = (bob, ann) if from_the_absent else (ann, bob)
    gm.do("table.set", style_dice=True)
    gm.do("style.award", sheet=giver.sheet)
    gm.do("fallout.away", sheet=bob.sheet)
    gm.do("fallout.save", dice=[5])
    giver.do("style.give", to=taker.sheet)
    gm.do("fallout.load")
    assert (giver.view()["style_dice"], taker.view()["style_dice"]) == (0, 1)

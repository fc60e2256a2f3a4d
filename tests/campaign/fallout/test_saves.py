from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.engine.perform import perform
from rules.refusal import Refusal
from tests import dom
from tests.cast import new_gm


def test_everyone_agrees_or_nobody_pays(gm, ann, bob):
    cy = gm.add_player("Cy", luck=1)
    cy.do("fallout.burn", stat="luck", difficulty=20)
    assert "have none: Cy" in ann.refused("fallout.propose")
    gm.do("fallout.away", sheet=cy.sheet)
    ann.do("fallout.propose")
    cy.refused("fallout.decline", 403)
    bob.do("fallout.decline")
    assert bob.view()["fate"]["available"] == 2
    ann.do("fallout.propose")
    ann.do("fallout.agree")
    assert 1 <= bob.do("fallout.agree")["window"] <= 10
    assert (bob.view()["fate"], ann.view()["fate"]["available"]) == ({"available": 1, "uses_left": 2}, 10)
    assert bob.do("fallout.demand_reroll", dice=[9])["window"] == 9
    ann.refused("fallout.demand_reroll")
    gm.do("fallout.advance", rounds=9)
    assert "run out" in gm.refused("fallout.load")


def test_a_load_restores_the_dead_the_enemies_and_the_scene(gm, ann):
    gm.do("scene.start", title="The door", danger="calm")
    rat = gm.do("fallout.enemy.add", name="Rat", hp=5)["sheets"][0]
    saved = gm.do("fallout.save", dice=[5])["seq"]
    gm.do("sheet.adjust", sheet=ann.sheet, field="hp", by=-30)
    gm.do("sheet.retire", sheet=ann.sheet)
    gm.do("sheet.remove", sheet=rat)
    gm.do("fallout.enemy.add", name="Deathclaw", hp=99)
    gm.do("scene.start", title="The lair")
    late = gm.add_player("Cy", hp=7)
    assert "Ann — Back in the game; Hit points: 0 → 30" in gm.page("preview/fallout.load")
    assert not any("abandoned" in entry for entry in gm.log())
    loaded = gm.do("fallout.load")["seq"]
    assert [(one["name"], one["hp"]) for one in gm.state()["sheets"]] == [("Ann", 30), ("Rat", 5), ("Cy", 7)]
    assert (ann.state()["scene"]["title"], late.view()["check_due"]) == ("The door", False)
    assert [entry["seq"] for entry in gm.log() if entry.get("abandoned")] == list(range(saved + 1, loaded - 2))
    assert "no saved game" in gm.refused("fallout.load")


def test_the_check_comes_first_takes_fate_points_and_lasts_the_scene(gm, ann):
    gm.do("table.set", load_again=True)
    gm.do("fallout.save", dice=[5])
    gm.do("fallout.advance", rounds=4)
    gm.do("fallout.load", loads=0)
    gm.refused("fallout.load", loads=0)
    assert "check after the load first" in ann.refused("fallout.test", skill="Sneak")
    check = ann.do("fallout.load_check", dice=[5])
    assert (check["total"], ann.do("fallout.spend", entry=check["seq"], on="reroll", dice=[6])["total"]) == (19, 20)
    assert ann.do("fallout.test", skill="Sneak", dice=[50])["success"] is True
    gm.do("scene.start", title="Later")
    assert ann.do("fallout.test", skill="Sneak", dice=[50])["success"] is False
    gm.do("fallout.advance", rounds=4)
    assert gm.do("fallout.load")["elapsed"] == 4


PLAY = [
    ("sheet.adjust", {"field": "hp", "by": -3}),
    ("sheet.set", {"luck": 3, "name": "Other", "notes": "x", "skills": {"Barter": 5}, "counters": {"Caps": 9}}),
    ("gear.add", {"name": "Knife"}),
    ("gear.remove", {"item": 1}),
    ("fallout.burn", {"stat": "luck", "difficulty": 20}),
    ("fallout.award", {"deed": "x"}),
    ("fallout.level_up", {}),
    ("fallout.away", {}),
    ("fallout.initiative.move", {"by": 1}),
    ("style.award", {}),
    ("sheet.retire", {}),
    ("sheet.remove", {}),
]
WORLD = [
    ("scene.start", {"title": "Elsewhere", "danger": "very-dangerous"}),
    ("fallout.enemy.add", {"name": "Rat", "hp": 3}),
    ("fallout.new_session", {}),
    ("fallout.initiative.next", {}),
]


@settings(max_examples=25)
@given(steps=st.lists(st.tuples(st.sampled_from(PLAY + WORLD), st.integers(0, 2)), min_size=3, max_size=9))
def test_after_any_play_all_but_fate_points_equals_the_save(db, steps):
    gm = new_gm("fallout", style_dice=True)
    sheets = [gm.add_player(name, luck=8, hp=9, gear=[{"name": "Gun"}]).sheet for name in ("Ann", "Bob")]
    sheets += gm.do("fallout.enemy.add", name="Rat", hp=5)["sheets"]

    def world():
        state = gm.state()
        apart = ("fate", "fate_owed", "fate_spent", "fate_burned", "check_due")
        return state["scene"], [
            {name: value for name, value in sheet.items() if name not in apart} for sheet in state["sheets"]
        ]

    def points():
        return {sheet["id"]: sheet["fate"]["available"] for sheet in gm.state()["sheets"] if "fate" in sheet}

    gm.do("fallout.save", dice=[10])
    saved = world()
    for (action, arguments), who in steps:
        with suppress(Refusal):
            perform(gm.seat, action, arguments | ({} if (action, arguments) in WORLD else {"sheet": sheets[who]}))
    before = points()
    gm.do("fallout.load")
    assert world() == saved
    assert before.items() <= points().items()


def test_a_mistyped_level_leaves_no_points_behind(gm):
    ann = gm.add_player("Ann", level=2, luck=9)
    gm.do("fallout.save", dice=[5])
    gm.do("sheet.set", sheet=ann.sheet, level=12)
    gm.do("fallout.load")
    gm.do("sheet.set", sheet=ann.sheet, level=1)
    assert ann.view()["fate"]["available"] == 5


def test_a_proposal_outlives_the_last_one_awaited(gm, ann, bob):
    ann.do("fallout.propose")
    gm.do("fallout.away", sheet=bob.sheet)
    assert dom.select(ann.page(), "[data-do='fallout.agree']")
    assert "window" in ann.do("fallout.agree")


def test_a_round_passes_though_the_last_to_act_is_gone(gm, ann):
    rat = gm.do("fallout.enemy.add", name="Rat", hp=5)["sheets"][0]
    assert [gm.do("fallout.initiative.next")["acting"] for _ in range(2)] == ["Ann", "Rat"]
    gm.do("sheet.remove", sheet=rat)
    assert gm.do("fallout.initiative.next")["rounds"] == 1

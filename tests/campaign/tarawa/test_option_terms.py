"""An option may be addressed, hidden, priced in Morale, fired with a marine's own weapon, or removed."""

import pytest

from tests.cast import new_gm
from tests.random_play import SeededDice

FIRE = {"text": "Fire", "attribute": "combat", "stake": "low"}
ARMS = [{"name": "Rifle", "load": 0, "weapon": "self-loading"}, {"name": "BAR", "load": 0, "weapon": "automatic"}]


class Fives(SeededDice):
    def roll(self, sides):
        return 5


def points_for(gm, ann, luck=50, option=None, **answer):
    task = gm.do("tarawa.task.add", name="Bunker", threshold=99)["task"]
    gm.do("tarawa.turn.open", options=[FIRE | {"weapon": "own", "task": task} if option is None else option])
    ann.do("tarawa.turn.answer", option="A", **answer)
    ann.do("tarawa.roll", attribute="combat", stake="low", dice=[90])
    ann.do("tarawa.luck", purpose="effect", dice=[luck])
    with Fives(0).in_use():
        gm.do("tarawa.turn.resolve", casualties=[])
    return sum(one.get("points", 0) for one in gm.do("tarawa.turn.apply")["answers"])


def test_task_dice_come_from_the_best_weapon_unless_he_picks_another(gm, bob):
    ann = gm.add_player("Ann", gear=ARMS)
    assert points_for(gm, ann) == 15
    assert points_for(gm, ann, weapon=ann.view()["gear_ids"][0]) == 5
    assert (points_for(gm, bob), points_for(gm, ann, option=FIRE)) == (0, 0)


@pytest.mark.parametrize(("settings", "points"), [({}, 22), ({"lucky_points": False}, 15)])
def test_a_lucky_effect_scores_half_as_much_again(db, settings, points):
    gm = new_gm(**settings)
    assert points_for(gm, gm.add_player("Ann", gear=ARMS), luck=100) == points


@pytest.mark.parametrize(("audience", "bob_knows"), [("all", True), ("private", False)])
def test_a_hidden_threshold_goes_to_whoever_may_read_the_answer(gm, bob, audience, bob_knows):
    ann = gm.add_player("Ann", intellectual=2)
    task = gm.do("tarawa.task.add", name="Bunker", threshold=917, hidden=True)["task"]
    question = ann.do("tarawa.question.ask", task=task, audience=audience)["question"]
    assert "917" not in ann.page()
    gm.do("tarawa.question.answer", question=question, free=True, audience=audience)
    assert ["917" in str(one.log()[-1]["result"]) for one in (ann, bob)] == [True, bob_knows]
    assert "known already" in ann.refused("tarawa.question.ask", task=task)


def test_an_addressed_option_is_seen_by_all_and_a_hidden_one_only_by_its_marines(gm, ann, bob):
    only = {"only": [ann.sheet]}
    gm.do("tarawa.turn.open", options=[{"text": "Zebra", "hidden": True, **only}, {"text": "Feed the gun", **only}])
    assert bob.refused("tarawa.turn.answer", option="A") == "Option A is only for Ann."
    assert bob.refused("tarawa.turn.answer", option="Z") == "This turn has no option Z."
    assert ann.do("tarawa.turn.answer", option="Z")["audience"] == "private"
    gm.do("tarawa.turn.resolve", casualties=[])
    gm.do("tarawa.turn.apply")
    seen = bob.everything_seen()
    assert ("Feed the gun" in seen, "Zebra" in seen, "Zebra" in ann.page()) == (True, False, True)


def test_morale_is_a_price_and_a_price_of_failure(gm, ann):
    gm.do("tarawa.turn.open", options=[FIRE | {"morale": 1, "fail_morale": 2}])
    ann.do("tarawa.turn.answer", option="A")
    ann.do("tarawa.roll", attribute="combat", stake="low", dice=[1])
    gm.do("tarawa.turn.resolve", casualties=[])
    gm.do("tarawa.turn.apply")
    assert ann.view()["morale"] == 9


def test_firing_from_one_spot_has_no_load_penalty(gm):
    ann = gm.add_player("Ann", gear=[{"name": "Gun", "load": 9}])
    moving, still = (ann.do("tarawa.roll", attribute="combat", stake="low", from_one_spot=one) for one in (False, True))
    assert moving["modifier"] < still["modifier"] == 0


def test_an_option_is_removed_until_someone_picks_it_and_its_letter_is_not_reused(gm, ann):
    gm.do("tarawa.turn.open", options=[{"text": "Run"}, {"text": "Hide"}], default="B")
    ann.do("tarawa.turn.answer", option="A")
    assert "Ann has picked" in gm.refused("tarawa.turn.edit", options=[{"letter": "A", "remove": True}])
    gm.do("tarawa.turn.edit", options=[{"letter": "B", "remove": True}, {"text": "Dig"}])
    assert "no option B" in ann.refused("tarawa.turn.answer", option="B")
    assert "Dig" in ann.do("tarawa.turn.answer", option="C")["text"]


def test_an_open_option_names_nobody_to_another_closed_group(gm, ann, bob):
    gm.do("table.set", open_groups=False)
    groups = [ann.view()["group"], gm.do("group.split", name="Left", sheets=[bob.sheet])["group"]]
    option = {"text": "Run", "only": [ann.sheet]}
    assert "would name Ann" in gm.refused("tarawa.turn.open", groups=groups, options=[option])
    gm.do("tarawa.turn.open", groups=groups, options=[option | {"hidden": True}])
    assert "would name Ann" in gm.refused("tarawa.turn.edit", options=[option])
    gm.do("tarawa.turn.edit", options=[option | {"letter": "Z", "text": "Yak", "hidden": True}])
    assert ("Run" in ann.story(), "Yak" in ann.page(), "Yak" in bob.everything_seen()) == (False, True, False)

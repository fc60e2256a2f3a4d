"""A result that nobody has applied is never dropped in silence."""

import pytest

from tests import dom
from tests.campaign.road.conftest import armed

MARK = "Not applied"


def card(who, seq):
    return next(entry["text"] for entry in who.log() if entry["seq"] == seq)


def warning(who, query=""):
    return "".join(dom.texts(who.page(f"move?move=assess{query}"), "#left-behind"))


@pytest.fixture
def hit(ann, foe):
    return ann.do("road.move", move="rock-n-roll", weapon=armed(ann, "revolver"), target=foe, dice=[6, 6])["seq"]


@pytest.mark.parametrize(
    ("move", "lost"),
    [("lets-dance", "Raider: damage 1"), ("ram", "own vehicle: damage 1"), ("extreme-driving", "pick a price")],
)
def test_rolling_again_warns_first_and_marks_the_card(ann, bob, foe, car, move, lost):
    first = ann.do("road.move", move=move, target=foe, dice=[4, 4])["seq"]
    assert lost in warning(ann)
    assert "was not applied" in ann.asked_about("road.move", move="assess")
    ann.do("road.move", move="assess", dice=[1, 1])
    assert MARK in card(bob, first)
    assert [MARK in one for one in bob.update(first)["amended"]] == [True]


@pytest.mark.parametrize(("move", "dice"), [("lets-dance", [1, 1]), ("trust-fate", [6, 6]), ("persuade", [6, 6])])
def test_a_roll_with_nothing_owed_goes_quietly(ann, move, dice):
    first = ann.do("road.move", move=move, dice=dice)["seq"]
    assert not warning(ann) and not ann.asked_about("road.move", move="assess")
    ann.do("road.move", move="assess")
    assert MARK not in card(ann, first)


def test_the_mark_goes_once_an_undo_has_let_the_hit_be_applied(gm, ann, hit):
    gm.do("log.undo", entry=ann.do("road.move", move="assess")["seq"])
    ann.do("road.confirm", entry=hit)
    assert MARK not in card(ann, hit)


@pytest.mark.parametrize("audience", ["private", "blind"])
def test_a_secret_roll_leaves_the_open_one_as_it_was(gm, ann, bob, hit, audience):
    assert not warning(ann, "&audience=private")
    gm.do("road.move", sheet=ann.sheet, move="assess", audience=audience)
    assert bob.update(hit).keys() == {"after", "seq", "focus"}
    assert MARK not in bob.do("road.help", entry=hit)["text"]


def test_an_open_roll_drops_a_private_one_and_only_its_readers_learn_of_it(ann, bob, foe):
    secret = ann.do("road.move", move="lets-dance", target=foe, dice=[4, 4], audience="private")["seq"]
    assert "damage 1" in warning(ann)
    ann.do("road.move", move="assess")
    assert (MARK in card(ann, secret), "amended" in bob.update(secret)) == (True, False)
    assert "closed" in ann.refused("road.confirm", entry=secret)


def test_the_gm_is_warned_before_a_new_day(gm, hit):
    assert "was not applied" in dom.text(gm.page("preview/day.next"))
    gm.do("day.next")
    assert "was not applied" not in dom.text(gm.page("preview/day.next"))


@pytest.mark.parametrize(("action", "arguments"), [("scene.start", {"title": "Later"}), ("day.next", {})])
def test_a_new_scene_or_day_marks_what_it_leaves_unapplied(gm, ann, foe, action, arguments):
    shot = ann.do("road.move", move="rock-n-roll", weapon=armed(ann, "smg"), target=foe, dice=[6, 6])["seq"]
    gm.do(action, **arguments)
    assert "Not applied" in next(entry["text"] for entry in ann.log() if entry["seq"] == shot)

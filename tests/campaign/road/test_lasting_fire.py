"""Suppressive fire and aimed shots leave statuses, and the rules react to them."""

import pytest

from tests.campaign.road.conftest import armed, boxes


@pytest.fixture
def gang(gm, ann):
    """Left and Right stand together three places from Ann, and Far stands beyond them."""
    gm.do("road.place", sheet=ann.sheet, at=2)
    armed(ann, "smg")
    places = {"Left": 5, "Right": 5, "Far": 8}
    added = {"health_boxes": 9, "armour": 1, "weapon": "pistol"}
    return [gm.do("road.enemy.add", name=name, at=at, **added)["sheet"] for name, at in places.items()]


def fire(ann, dice, move="suppressive-fire", choices=(), **aim):
    rolled = ann.do("road.move", move=move, weapon=ann.view()["gear_ids"][-1], range="close", dice=dice, **aim)
    return ann.do("road.confirm", entry=rolled["seq"], choices=list(choices))


def kinds(viewer, *sheets):
    return [[one["kind"] for one in viewer.view(sheet)["statuses"]] for sheet in sheets]


def test_it_covers_the_targets_place_unless_others_are_named(gm, ann, gang):
    left, _right, far = gang
    assert "Pinned: Left, Right" in fire(ann, [6, 6], target=left)["text"]
    assert kinds(ann, *gang) == [["pinned"], ["pinned"], []]
    ann.do("road.reload", weapon=ann.view()["gear_ids"][-1])
    fire(ann, [3, 4], targets=[left, far])
    assert kinds(ann, *gang) == [["halted"], [], ["halted"]]
    assert "one target" in ann.refused("road.move", move="rock-n-roll", targets=[left, far])


def test_the_pinned_take_the_weapons_damage_as_they_act_until_the_shooter_moves_on(gm, ann, bob, gang):
    left, right, _far = gang
    fire(ann, [6, 6], target=left)
    attack = gm.do("road.enemy.attack", sheet=left, target=bob.sheet)
    gm.do("road.place", sheet=right, by=1)
    assert [boxes(gm, one)[0] for one in (left, right)] == [8, 8]
    gm.do("log.undo", entry=attack["seq"], with_later=True)
    assert (boxes(gm, left)[0], boxes(gm, bob)[0]) == (9, 5)
    ann.do("road.move", move="assess")
    assert kinds(gm, left, right) == [[], []]


def test_the_halted_may_flee_and_the_gm_is_warned_before_they_come_closer(gm, ann, gang):
    fire(ann, [3, 4], target=gang[0])
    assert gm.asked_about("road.place", sheet=gang[0], by=1) == ""
    assert gm.asked_about("road.place", sheet=gang[0], by=-1) == "Left is halted, and cannot come closer."
    assert "halted" in gm.do("road.place", sheet=gang[0], by=-1)["text"]


def test_one_who_hides_at_that_place_is_pinned_and_stays_hidden(gm, ann, gang):
    lurker = gm.do("road.enemy.add", name="Lurker", at=5, shown="hidden")["sheet"]
    fire(ann, [6, 6], target=gang[0])
    assert (kinds(gm, lurker), "Lurker" in ann.everything_seen()) == ([["pinned"]], False)


def test_an_aimed_shot_stops_for_a_turn_and_disarms_until_it_is_lifted(gm, ann, gang):
    left = gang[0]
    fire(ann, [6, 6], "aimed-shot", choices=[3, 4], target=left)
    assert "stopped" in gm.asked_about("road.place", sheet=left, by=1)
    gm.do("road.next_turn")
    gm.do("scene.start", title="Later")
    assert kinds(ann, left) == [["disarmed"]]
    gm.do("road.place", sheet=left, at=2)
    gm.do("road.enemy.attack", sheet=left, target=ann.sheet)
    assert (boxes(ann, ann)[1], boxes(ann, ann, "energy")[1]) == (0, 1)


def test_damage_breaks_an_aim_and_the_card_says_so(gm, ann):
    ann.do("road.aim")
    gm.do("road.damage", sheet=ann.sheet, amount=0)
    assert kinds(ann, ann) == [["aiming"]]
    assert "breaks the aim" in gm.do("road.damage", sheet=ann.sheet, amount=1)["text"]
    assert kinds(ann, ann) == [[]]


def test_a_shooter_who_has_gone_down_pins_nobody(gm, ann, gang):
    rolled = ann.do("road.move", move="suppressive-fire", target=gang[0], dice=[6, 6], modifier=5)
    gm.do("road.damage", sheet=ann.sheet, amount=5)
    gm.do("road.confirm", entry=rolled["seq"])
    assert kinds(gm, *gang) == [[], [], []]


def test_undoing_the_fire_takes_along_the_wounds_that_it_caused(gm, ann, gang):
    pinning = fire(ann, [6, 6], target=gang[0])
    gm.do("road.place", sheet=gang[0], by=1)
    gm.do("log.undo", entry=pinning["seq"], with_later=True)
    assert boxes(gm, gang[0])[0] == 9


def test_no_undo_brings_back_the_fire_of_a_shooter_who_has_left(gm, ann, gang):
    fire(ann, [6, 6], target=gang[0])
    lifted = gm.do("status.remove", sheet=gang[0], status=1)
    gm.do("sheet.remove", sheet=ann.sheet)
    gm.do("log.undo", entry=lifted["seq"])
    assert kinds(gm, gang[0]) == [[]]

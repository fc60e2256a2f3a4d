import pytest

from tests import dom
from tests.campaign.road.conftest import armed, boxes, item, waiting_harm


@pytest.fixture
def theirs(gm):
    return gm.do("road.vehicle.add", name="Van", boxes=12, hull=1, shown="seen")["sheet"]


def drive(who, **more):
    return who.do("road.move", move="extreme-driving", **more)


@pytest.mark.parametrize(
    ("speeds", "choice", "own", "other"),
    [({"speed": 3}, 4, 9, 10), ({"speed": 3}, 3, 11, 10), ({"speed": 2, "their_speed": 3}, 6, 2, 3)],
)
def test_ram(gm, ann, car, theirs, speeds, choice, own, other):
    ram = ann.do("road.move", move="ram", target=theirs, dice=[6, 6], **speeds)
    ann.do("road.confirm", entry=ram["seq"], choices=[choice])
    assert (boxes(gm, car, "damage")[0], boxes(gm, theirs, "damage")[0]) == (own, other)


def test_the_gm_picks_the_price_of_extreme_driving(gm, ann, car):
    for choice in (1, 2, 3, 4):
        seq = drive(ann, dice=[4, 4])["seq"]
        ann.refused("road.confirm", 403, entry=seq, choices=[5])
        gm.do("road.confirm", entry=seq, choices=[choice])
    assert (boxes(ann, car, "damage")[1], ann.view(car)["fuel"], boxes(ann, ann)[1], boxes(ann, ann, "energy")[1]) == (
        1,
        5,
        1,
        1,
    )


def test_a_shot_at_a_vehicle_costs_a_box_and_waits_for_the_gm(gm, ann, theirs):
    gm.do("road.chase", range="medium")
    shot = ann.do("road.move", move="rock-n-roll", weapon=armed(ann, "pistol"), target=theirs, dice=[6, 6])
    assert (shot["modifier"], item(ann, "Pistol")["left"]) == (0, 2)
    assert ann.do("road.confirm", entry=shot["seq"])["waits"] is True
    gm.do("road.harm.dismiss", harm=waiting_harm(gm))
    assert boxes(gm, theirs, "damage")[0] == 12


def test_a_blocked_view_and_smashed_headlights(gm, ann, car):
    gm.do("road.chase", night=True)
    penalties = []
    for _ in range(2):
        gm.do("road.defect", sheet=car, dice=[2])
        penalties.append(drive(ann)["modifier"])
    gm.do("road.chase", night=False)
    penalties.append(drive(ann)["modifier"])
    gm.do("table.set", sight_penalty=-3)
    gm.do("road.defect", sheet=car, dice=[1])
    assert [*penalties, drive(ann)["modifier"]] == [0, -2, 0, -3]


def test_blown_tyres(gm, ann, bob, car):
    for _ in range(2):
        assert "at once" in gm.do("road.defect", sheet=car, dice=[4])["text"]
    assert (drive(ann)["modifier"], drive(bob)["modifier"]) == (-2, 0)
    assert bob.do("road.move", move="rock-n-roll", target=car)["modifier"] == 1


def test_a_leak_drains_fuel_and_feeds_a_fire(gm, ann, car):
    gm.do("sheet.set", sheet=car, hull=3)
    gm.do("road.fire", sheet=car, stage=1)
    gm.do("road.fire", sheet=ann.sheet, stage=3)
    gm.do("road.defect", sheet=car, dice=[3])
    gm.do("road.next_turn")
    assert (ann.view(car)["fire"], ann.view(car)["fuel"], boxes(ann, car, "damage"), boxes(ann, ann)) == (
        2,
        5,
        (11, 0, 1),
        (3, 0, 2),
    )


def test_hull_damage_and_cosmetic_damage(gm, theirs):
    for die in (5, 5, 6):
        gm.do("road.defect", sheet=theirs, dice=[die])
    assert (gm.view(theirs)["hull_now"], boxes(gm, theirs, "damage")) == (0, (11, 1, 0))


def test_a_wreck_does_not_drive(gm, ann, car):
    gm.do("road.damage", sheet=car, amount=13)
    assert "does not drive" in ann.refused("road.move", move="extreme-driving", vehicle=car)
    gm.do("road.treat", sheet=car, boxes=2, professional=True)
    assert boxes(ann, car, "damage") == (2, 10, 0)


def test_cargo_moves_between_people_and_their_own_vehicles(gm, ann, bob, car, theirs):
    gm.do("sheet.set", sheet=car, cargo_limit=3)
    ann.do("gear.give", item=armed(ann, "jerrycan"), to=car)
    can = armed(ann, "spare-wheel")
    assert "no room" in ann.refused("gear.give", item=can, to=car)
    ann.refused("gear.give", item=can, to=theirs)
    ann.refused("road.board", 403, vehicle=theirs)
    bob.refused("gear.take", 403, store=ann.sheet, item=can)
    bob.do("gear.take", store=car, item=1)
    assert (bob.view()["load"], ann.view(car)["load"]) == (2, 0)


@pytest.mark.parametrize(("load", "burden"), [(4, None), (5, "slowed"), (8, "slowed"), (9, "stuck")])
def test_load(gm, load, burden):
    assert gm.add_player("Cy", gear=[{"name": "Crate", "load": load}]).view()["burden"] == burden


def test_rest_and_treatment(gm, ann):
    gm.do("road.damage", sheet=ann.sheet, amount=5, track="energy")
    assert "cannot act" in ann.refused("road.move", move="assess")
    gm.do("road.rest", hours="4,5", comfortable=True)
    gm.do("road.damage", sheet=ann.sheet, amount=2)
    ann.refused("road.patch_up")
    gm.do("road.treat", sheet=ann.sheet, boxes=1)
    ann.do("road.patch_up")
    assert (boxes(ann, ann, "energy"), boxes(ann, ann)) == ((3, 2, 0), (5, 0, 0))


def test_only_a_driver_rams_a_target(gm, bob, car, foe):
    bob.do("road.board", vehicle=car)
    assert "at the wheel" in bob.refused("road.move", move="ram", target=foe)
    assert not dom.select(bob.page("move?move=ram"), "[name=target]")


def test_vehicles_from_a_template_are_numbered_when_the_name_is_left_blank(gm):
    names = [gm.do("road.vehicle.add", template="pickup", name="")["names"] for _twice in range(2)]
    assert names == [["Pickup"], ["Pickup 2"]]

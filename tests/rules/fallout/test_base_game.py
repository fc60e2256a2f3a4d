import pytest

from rules.fallout import derived, fight
from rules.fallout.dweller import Dweller, Enemy, Item, Perk

ANN = {"strength": 6, "perception": 7, "endurance": 5, "charisma": 3, "intelligence": 6, "agility": 8, "luck": 5}


def values(dweller, names):
    return [derived.value_of(dweller, name) for name in names]


def test_derived_values():
    assert values(Dweller(**ANN), derived.DERIVED) == [31, 9, 8, 14, 175, 1, 1, 5, 25, 10]
    strong = Dweller(level=3, strength=9, endurance=9, agility=3)
    assert values(strong, ("max_hp", "action_points", "melee_damage", "healing_rate")) == [56, 6, 4, 3]


def test_every_skills_base():
    expected = [37, 16, 16, 58, 48, 32, 26, 18, 29, 25, 24, 25, 24, 18, 30, 15, 12, 25, 22]
    assert values(Dweller(**ANN), derived.SKILLS) == expected


@pytest.mark.parametrize(
    ("raw", "value"),
    [
        (0, 0),
        (100, 100),
        (101, 100),
        (102, 101),
        (150, 125),
        (161, 128),
        (225, 150),
        (325, 175),
        (450, 200),
        (462, 202),
    ],
)
def test_what_a_raw_sum_buys(raw, value):
    assert derived.bought(raw) == value


def test_tags_points_perks_and_corrections():
    perks = (Perk("Nimble", "agility", 1), Perk("Ghost", "sneak", 10))
    ann = Dweller(**ANN, level=4, tags=("small-guns",), skill_points={"small-guns": 50}, perks=perks)
    assert values(ann, ("small-guns", "sneak", "armour_class")) == [128, 42, 9]
    assert derived.points_left(ann) == 1
    assert values(Dweller(corrections={"sequence": -99, "doctor": 5}), ("sequence", "doctor")) == [0, 20]


def test_experience():
    assert [derived.xp_for(level) for level in (1, 2, 3, 10)] == [0, 1000, 3000, 45_000]


@pytest.mark.parametrize(
    ("damage", "dt", "dr", "through"), [(17, 2, 25, 12), (3, 5, 0, 0), (9, 0, 100, 0), (1, 0, 90, 1)]
)
def test_damage_through_armour(damage, dt, dr, through):
    assert fight.through_armour(damage, dt, dr) == through


def test_only_armour_that_is_worn_protects():
    plate = Item(1, {}, armour_class=10, dt_laser=4, dr_laser=50)
    assert fight.protection(Dweller(gear=(plate,)), "laser") == (0, 0)
    gear = fight.as_received((), (plate,))
    assert [fight.protection(Dweller(gear=gear), harm) for harm in ("laser", "fire")] == [(4, 50), (0, 0)]
    assert (fight.armour_class(Dweller(gear=gear)), fight.protection(Enemy(dt=2, dr=25), "fire")) == (15, (2, 25))


@pytest.mark.parametrize(("distance", "penalty"), [(0, 0), (25, 0), (26, 3), (30, 15)])
def test_range(distance, penalty):
    assert fight.range_penalty(Item(1, {}, range=12), 7, distance) == penalty

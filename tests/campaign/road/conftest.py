import pytest

from tests import dom
from tests.cast import new_gm


@pytest.fixture
def gm(db):
    return new_gm("road", harm_waits=False)


@pytest.fixture
def foe(gm):
    return gm.do("road.enemy.add", name="Raider", health_boxes=9, energy_boxes=9, morale_boxes=3)["sheets"][0]


@pytest.fixture
def car(gm, ann):
    sheet = gm.do("road.vehicle.add", name="Pickup", boxes=12)["sheet"]
    ann.do("road.board", vehicle=sheet, place="driver")
    return sheet


def armed(who, row):
    who.do("gear.pick", row=row)
    return who.view()["gear_ids"][-1]


def item(who, name):
    return next(weapon for weapon in who.view()["weapons"] if weapon["name"] == name)


def boxes(viewer, whose, track="health"):
    return tuple(viewer.view(whose)[track].values())


def waiting_harm(gm):
    """The id of the first harm that waits on the GM's board."""
    first = dom.values(gm.page(), "[data-do='road.harm.apply']", "data-args")[0]
    return int(first.removeprefix("harm="))

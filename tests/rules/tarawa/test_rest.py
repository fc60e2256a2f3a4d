import pytest

from rules.tarawa import body, modifiers
from rules.tarawa.marine import Item, LastingState, Marine
from rules.tarawa.rest import Spell, pass_time, sleep
from rules.tarawa.settings import Settings


def rest(marine, minutes, **spell):
    return pass_time(marine, minutes, Spell(**spell), Settings())[0]


@pytest.mark.parametrize(
    ("minutes", "after"),
    [
        (29, (1, 10, 9, 7)),
        (30, (3, 9, 9, 6)),
        (60, (5, 8, 9, 5)),
        (179, (11, 6, 9, 2)),
        (180, (12, 3, 10, 1)),
        (600, (12, 3, 10, 0)),
    ],
)
def test_rest_by_its_length(minutes, after):
    marine = rest(Marine(condition=1, stress=10, morale=9, shock=7), minutes)
    assert (marine.condition, marine.stress, marine.morale, marine.shock) == after


def test_a_night():
    tired = Marine(condition=1, stress=10, morale=9, shock=40, adrenaline_debt=5, states=(LastingState(1, {}, 2),))
    marine, _steps = sleep(tired, Settings())
    assert (marine.condition, marine.stress, marine.morale, marine.shock, marine.adrenaline_debt) == (10, 2, 11, 0, 0)


@pytest.mark.parametrize(("morale", "after"), [(11, 12), (12, 12), (15, 15)])
def test_rest_raises_morale_only_up_to_its_start(morale, after):
    assert sleep(Marine(morale=morale), Settings())[0].morale == rest(Marine(morale=morale), 180).morale == after


@pytest.mark.parametrize(("minutes", "stress"), [(30, 8), (60, 6), (120, 6)])
def test_comforts_double_the_pace_and_not_the_cap(minutes, stress):
    assert rest(Marine(stress=10), minutes, comforts=True).stress == stress


@pytest.mark.parametrize(("minutes", "condition", "debt"), [(14, 2, 5), (15, 5, 2), (30, 9, 0), (45, 9, 0)])
def test_the_adrenaline_debt_returns_beside_the_ordinary_gain(minutes, condition, debt):
    marine = rest(Marine(condition=2, adrenaline_debt=5), minutes)
    assert (marine.condition, marine.adrenaline_debt) == (condition, debt)


@pytest.mark.parametrize(
    ("spell", "carried", "condition", "stress"),
    [
        ({"activity": "chores"}, 3, 6, 5),
        ({"activity": "work"}, 3, 4, 5),
        ({"activity": "chores"}, 4, 2, 5),
        ({"activity": "idle"}, 4, 6, 3),
        ({"lull": False}, 0, 6, 5),
        ({"activity": "none"}, 0, 2, 5),
    ],
)
def test_how_an_hour_is_spent(spell, carried, condition, stress):
    marine = rest(Marine(condition=2, stress=5, shock=3, gear=(Item(1, {}, carried),)), 60, **spell)
    assert (marine.condition, marine.stress, marine.shock) == (condition, stress, 1)


@pytest.mark.parametrize("breaker", [body.exert, modifiers.act, lambda marine: sleep(marine, Settings())[0]])
def test_what_ends_a_rest(breaker):
    rested = rest(Marine(stress=60, morale=60), 120)
    assert rest(rested, 30).stress == rested.stress
    broken = breaker(rested)
    assert rest(broken, 30).stress == broken.stress - 1

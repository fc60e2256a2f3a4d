import pytest

from rules.refusal import Refusal
from rules.tarawa import counters, mind
from rules.tarawa.marine import Marine
from rules.tarawa.settings import Settings


@pytest.mark.parametrize(
    ("stress", "morale", "steps"),
    [
        (15, 12, []),
        (16, 12, [(8, 9)]),
        (12, 8, [(6, 6)]),
        (11, 7, [(5, 5)]),
        (30, 12, [(15, 9), (7, 6)]),
        (5, 1, [(2, 0)]),
    ],
)
def test_suppression(stress, morale, steps):
    assert [step[2:] for step in mind.settle(Marine(stress=stress, morale=morale))[1]] == steps


@pytest.mark.parametrize(("by", "after"), [({"stress": 1}, (8, 9)), ({"morale": -1}, (7, 8)), ({"shock": 1}, (15, 12))])
def test_it_is_checked_after_either_counter_moves(by, after):
    marine, _steps = counters.move(Marine(stress=15), by, Settings())
    assert (marine.stress, marine.morale) == after


def test_suppression_by_choice():
    marine, _steps = mind.suppress(Marine(stress=5))
    assert (marine.stress, marine.morale) == (2, 9)


@pytest.mark.parametrize(("points", "bonus"), [(4, 5), (5, 5), (6, 10), (9, 15)])
def test_adrenaline(points, bonus):
    marine = mind.adrenaline(Marine(stress=9), points, scene=1)
    assert (marine.stress, marine.condition, marine.adrenaline_debt) == (9 - points, 12 - points, points)
    assert (mind.rush_in(marine, 1).bonus, mind.rush_in(marine, 2).bonus) == (bonus, 0)


def test_the_debt_is_what_condition_really_dropped():
    marine = mind.adrenaline(Marine(stress=9, condition=3), 9, scene=1)
    assert (marine.condition, marine.adrenaline_debt) == (0, 3)


@pytest.mark.parametrize(("stress", "points"), [(3, 3), (3, 4), (7, 3), (7, 8)])
def test_adrenaline_is_from_four_up_to_all(stress, points):
    with pytest.raises(Refusal):
        mind.adrenaline(Marine(stress=stress), points, scene=1)


@pytest.mark.parametrize(("by", "marines", "hard"), [(2, 1, False), (3, 1, True), (1, 5, False), (2, 2, True)])
def test_how_far_words_raise_morale(by, marines, hard):
    assert mind.is_hard_to_inspire(by, marines) is hard

import icepool
import pytest

from rules.road import moves


@pytest.mark.parametrize(
    ("total", "outcome"), [(-1, "miss"), (6, "miss"), (7, "partial"), (9, "partial"), (10, "full")]
)
def test_outcomes(total, outcome):
    assert moves.outcome(total) == outcome


@pytest.mark.parametrize("modifier", range(-7, 10))
def test_odds_agree_with_icepool(modifier):
    die = 2 @ icepool.d6 + modifier
    miss, full = die.probability("<=", 6), die.probability(">=", 10)
    assert moves.odds(modifier) == {"miss": miss, "partial": 1 - miss - full, "full": full}


def test_the_odds_at_plus_one():
    assert [round(float(chance) * 100, 1) for chance in moves.odds(1).values()] == [27.8, 44.4, 27.8]

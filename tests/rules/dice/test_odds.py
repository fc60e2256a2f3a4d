import icepool
import pytest

from rules.dice.odds import at_least


@pytest.mark.parametrize(("count", "sides"), [(1, 100), (2, 6), (1, 20), (3, 10)])
def test_odds_agree_with_icepool(count, sides):
    die = count @ icepool.d(sides)
    for needed in range(-2, count * sides + 3):
        assert at_least(needed, count, sides) == die.probability(">=", needed)

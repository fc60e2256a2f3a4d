from fractions import Fraction

import icepool
import pytest

from rules.moves import band_odds

d6, d10 = icepool.d6, icepool.d10
FORMULAS = {
    "2d6": 2 @ d6,
    "3d6kh2": d6.highest(3, 2),
    "3d6kl2": d6.lowest(3, 2),
    "4d6dl1": d6.highest(4, 3),
    "1d10-1d6+4": d10 - d6 + 4,
    "4dF+6": 4 @ icepool.Die([-1, 0, 1]) + 6,
    "2d6!": 2 @ d6.explode(depth=9),
}


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("modifier", [-2, 0, 3])
def test_the_odds_of_bands_agree_with_icepool(formula, modifier):
    die = FORMULAS[formula] + modifier
    below_7, below_10 = (Fraction(die.probability("<", start)) for start in (7, 10))
    odds, error = (below_7, below_10 - below_7, 1 - below_10), 1e-6 * ("!" in formula)  # Dice may explode for ever.
    assert band_odds(formula, modifier, (7, 10)) == pytest.approx(odds, abs=error)


def test_a_formula_that_is_too_costly_has_no_odds():
    assert band_odds("100d1000kh50", 0, (7, 10)) == ()

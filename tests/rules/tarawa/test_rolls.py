from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.odds import percent
from rules.dice.source import TypedDice
from rules.refusal import Refusal
from rules.tarawa import rolls
from rules.tarawa.modifiers import Part
from rules.tarawa.rolls import ActionRoll, LuckRoll


@pytest.mark.parametrize(
    ("stake", "die", "passes"), [("low", 39, False), ("low", 40, True), ("high", 59, False), ("high", 60, True)]
)
def test_the_stakes(stake, die, passes):
    assert ActionRoll("combat", stake, die).success is passes


def test_the_plain_odds():
    assert (percent(rolls.chance("high", 0)), percent(rolls.chance("low", 0))) == (41, 61)
    assert [percent(chance) for chance in rolls.luck_odds().values()] == [39, 20, 41]


@given(st.sampled_from(["low", "high"]), st.lists(st.builds(Part, st.just("gm"), st.integers(-70, 70), st.booleans())))
def test_the_odds_equal_a_count_over_all_faces(stake, parts):
    every = [ActionRoll("grit", stake, die, tuple(parts)) for die in range(1, 101)]
    assert rolls.chance(stake, every[0].modifier) == Fraction(sum(roll.success for roll in every), 100)


@pytest.mark.parametrize(
    ("die", "band"), [(1, "unlucky"), (39, "unlucky"), (40, "so-so"), (59, "so-so"), (60, "lucky")]
)
def test_the_bands_of_luck(die, band):
    assert LuckRoll("effect", die).band == band


def test_a_reroll_stands_even_if_worse_and_keeps_its_modifiers():
    again = rolls.reroll(ActionRoll("combat", "high", 70, (Part("gm", 10),)), TypedDice([5]))
    assert (again.total, again.success, again.earlier) == (15, False, (70,))


@pytest.mark.parametrize(("die", "lifted"), [(1, 40), (39, 40), (40, 60), (59, 60)])
def test_a_lift_reaches_exactly_the_next_band(die, lifted):
    assert rolls.lift(LuckRoll("effect", die)).die == lifted


def test_a_lucky_roll_cannot_be_lifted():
    with pytest.raises(Refusal):
        rolls.lift(LuckRoll("effect", 60))

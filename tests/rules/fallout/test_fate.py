from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.dice.source import TypedDice
from rules.fallout import fate, saves, tests
from rules.fallout.dweller import Dweller
from rules.fallout.saves import Window
from rules.fallout.tests import Test as Check
from rules.refusal import Refusal


@pytest.mark.parametrize(("luck", "level", "points"), [(1, 1, 1), (4, 1, 1), (5, 1, 2), (10, 1, 7), (5, 3, 4)])
def test_gaining(luck, level, points):
    assert fate.available(Dweller(luck=luck, level=level)) == points


def test_luck_10_at_level_1_has_seven_points_and_can_use_two():
    dweller = fate.use(fate.use(Dweller(luck=10), "spent"), "burned")
    with pytest.raises(Refusal, match="limit"):
        fate.use(dweller, "spent")
    later = fate.new_session(fate.use(dweller, "saved"))
    assert (fate.available(dweller), fate.available(later), fate.uses_left(later)) == (5, 5, 2)


@pytest.mark.parametrize(
    ("test", "total", "margin"),
    [
        (Check("agility", 6, difficulty=20, die=14), 20, 0),
        (Check("agility", 6, difficulty=20, die=13, bonus=True, aftermath=-1), 19, -1),
        (Check("Sneak", 40, True, die=40), 40, 0),
        (Check("Sneak", 40, True, die=61, aftermath=1, bonus=True), 61, -1),
        (Check("Sneak", 40, True, difficulty=100, die=55, modifier=5), 100, 0),
    ],
)
def test_totals_and_margins(test, total, margin):
    assert (test.total, test.margin, test.success) == (total, margin, margin >= 0)


def test_odds():
    assert (tests.chance(Check("luck", 5, difficulty=20)), tests.chance(Check("Sneak", 40, True))) == (
        Fraction(3, 10),
        Fraction(2, 5),
    )


@pytest.mark.parametrize(("luck", "die", "total", "aftermath"), [(5, 10, 23, 1), (4, 2, 14, -1)])
def test_the_check_after_eight_rounds(luck, die, total, aftermath):
    dweller = saves.load(Dweller(luck=luck, aftermath=1), Dweller(luck=luck), 8)
    check = tests.roll(saves.check_after_load(dweller), TypedDice([die]))
    assert (check.total, saves.after_the_check(dweller, check, 0).aftermath) == (total, aftermath)


def test_a_window_of_nine_lasts_eight_rounds():
    window = saves.reroll(Window(2), TypedDice([9]))
    saves.check_open(replace(window, elapsed=8))
    for refused in (
        lambda: saves.check_open(replace(window, elapsed=9)),
        lambda: saves.check_reroll(window),
        lambda: saves.check_reroll(Window(5, 1)),
    ):
        with pytest.raises(Refusal):
            refused()


@given(
    st.integers(1, 10), st.lists(st.sampled_from(["spent", "burned", "saved", "load", "level", "session"]), max_size=40)
)
def test_no_order_of_actions_creates_a_point_or_passes_the_limit(luck, steps):
    dweller, saved, gone, spent, used, highest = Dweller(luck=luck), None, 0, 0, 0, 1
    for step in steps:
        if step == "level":
            dweller = replace(dweller, level=dweller.level + 1)
            highest = max(highest, dweller.level)
        elif step == "session":
            dweller, spent, used = fate.new_session(dweller), 0, 0
        elif step == "load":
            dweller = saves.load(dweller, saved, 0) if saved else dweller
        else:
            try:
                dweller = fate.use(dweller, step)
            except Refusal:
                assert not fate.available(dweller) or (step != "saved" and used > dweller.level)
                continue
            saved = dweller if step == "saved" else saved
            spent, gone, used = spent + (step == "spent"), gone + (step != "spent"), used + (step != "saved")
            assert step == "saved" or used <= dweller.level + 1
        assert fate.available(dweller) == fate.from_luck(luck) + highest - 1 - gone - spent >= 0

import pytest

from rules import style
from rules.refusal import Refusal
from rules.scene import Scene
from rules.style import Style

FIRST, SECOND, THIRD, FIFTH = Scene(1, 0), Scene(2, 1), Scene(3, 2), Scene(5, 4)


@pytest.mark.parametrize("scene", [FIRST, SECOND])
def test_never_two_running(scene):
    with pytest.raises(Refusal, match="running"):
        style.award(style.award(Style(), FIRST), scene)


def test_two_a_day_at_most_even_if_spent():
    twice = style.award(style.award(Style(), FIRST), THIRD)
    assert twice.dice == 2
    with pytest.raises(Refusal, match="in a day"):
        style.award(style.spend(twice), FIFTH)


def test_gifts_count_toward_neither_limit():
    assert style.award(style.receive(style.receive(Style())), FIRST).dice == 3


def test_a_die_that_is_not_there_cannot_be_spent():
    with pytest.raises(Refusal):
        style.spend(Style())

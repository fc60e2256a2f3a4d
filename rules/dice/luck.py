"""These tests say whether some dice have fallen as fair ones do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

MOST_BARS = 20
FEWEST_DICE = 10  # to say anything at all
FEWEST_IN_A_BAR = 5  # expected, for the test of a whole chart to hold


class Face(NamedTuple):
    sides: int
    face: int
    low_is_good: bool = False


class Bar(NamedTuple):
    first: int
    last: int
    rolled: int
    expected: float


class Luck(NamedTuple):
    dice: int
    rank: float  # how good the average die was, from 0 to 1. Fair dice tend to a half
    deviations: float  # from fair dice; above zero is lucky

    @property
    def chance(self) -> float:
        """Fair dice stray at least so far, either way, with this chance."""
        return 2 * NormalDist().cdf(-abs(self.deviations))


def bars(sides: int, faces: Sequence[int]) -> list[Bar]:
    """A large die has a bar for each tenth of its faces."""
    width, rolled = 1 if sides <= MOST_BARS else -(-sides // 10), Counter(faces)
    spans = (range(first, min(first + width, sides + 1)) for first in range(1, sides + 1, width))
    return [
        Bar(span[0], span[-1], sum(rolled[face] for face in span), len(faces) * len(span) / sides) for span in spans
    ]


def chance_of_a_worse_fit(chart: Sequence[Bar]) -> float | None:
    """This is Pearson's test, by Wilson and Hilferty's approximation. Too few dice for it give None."""
    if len(chart) < 2 or min(bar.expected for bar in chart) < FEWEST_IN_A_BAR:
        return None
    freedom = len(chart) - 1
    misfit = sum((bar.rolled - bar.expected) ** 2 / bar.expected for bar in chart)
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, sqrt(spread)).cdf((misfit / freedom) ** (1 / 3))


def luck_of(faces: Sequence[Face]) -> Luck:
    """Dice of any size count alike, each by its place among its own faces."""
    above = sum(((one.face - 0.5) / one.sides - 0.5) * (-1 if one.low_is_good else 1) for one in faces)
    variance = sum((one.sides**2 - 1) / (12 * one.sides**2) for one in faces)
    return Luck(len(faces), 0.5 + above / max(1, len(faces)), above / sqrt(variance) if variance else 0)


def among(chance: float, people: int) -> float:
    """Someone is always the luckiest, so the more there are, the less it means."""
    return 1 - (1 - chance) ** people

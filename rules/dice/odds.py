"""Odds are exact fractions."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cache


@cache
def _ways(count: int, sides: int) -> Counter[int]:
    ways = Counter({0: 1})
    for _die in range(count):
        before, ways = ways, Counter()
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return ways


@cache
def at_least(needed: int, count: int, sides: int) -> Fraction:
    """`count` dice add up to `needed` or more with this chance."""
    return Fraction(sum(number for total, number in _ways(count, sides).items() if total >= needed), sides**count)


def percent(chance: Fraction) -> int:
    return int(chance * 100 + Fraction(1, 2))

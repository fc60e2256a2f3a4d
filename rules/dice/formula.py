"""A sum of dice and numbers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.source import Dice


@dataclass(frozen=True)
class Term:
    """`count` dice of `sides`, or the plain number `count` when there are no sides."""

    sign: int
    count: int
    sides: int = 0

    def __str__(self) -> str:
        return ("-" if self.sign < 0 else "+") + (f"{self.count}d{self.sides}" if self.sides else str(self.count))


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]
    comment: str = ""

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")

    @property
    def sides(self) -> list[int]:
        """The size of each die, in the order of rolling."""
        return [term.sides for term in self.terms if term.sides for _die in range(term.count)]

    def roll(self, dice: Dice) -> list[int]:
        return [dice.roll(sides) for sides in self.sides]

    def total(self, faces: Sequence[int]) -> int:
        rest = iter(faces)
        return sum(
            term.sign * (sum(next(rest) for _die in range(term.count)) if term.sides else term.count)
            for term in self.terms
        )

from __future__ import annotations

import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.dice.source import Dice, TypedDice, fudge_face

COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
FUDGE_SIDES = 3


@dataclass(frozen=True)
class Thrown:
    """This is one die as it fell."""

    sides: int
    face: int
    fudge: bool = False
    dropped: bool = False


@dataclass(frozen=True)
class Term:
    """A term is `count` dice of `sides`, or the plain number `count` when there are no sides."""

    sign: int
    count: int
    sides: int = 0
    fudge: bool = False  # each die shows −1, 0 or +1
    explodes: bool = False  # a die that shows its highest face brings one more
    pick: str = ""  # "kh" or "kl" keeps the highest or lowest dice, and "dh" or "dl" drops them
    picked: int = 0  # how many

    def __str__(self) -> str:
        return _sign(self) + self.unsigned()

    def unsigned(self) -> str:
        if not self.sides:
            return str(self.count)
        dice = f"{self.count}d{'F' if self.fudge else self.sides}"
        return dice + ("!" if self.explodes else "") + (f"{self.pick}{self.picked}" if self.pick else "")

    def plain_terms(self) -> Iterator[Term]:
        yield self

    def most(self) -> int:
        return self.count * (self.sides or 1)

    def throw(self, dice: Dice, thrown: list[Thrown]) -> int:
        if not self.sides:
            return self.count
        faces: list[int] = []
        for _die in range(self.count):
            faces.append(fudge_face(dice) if self.fudge else dice.roll(self.sides))
            while self.explodes and faces[-1] == self.sides:
                faces.append(dice.roll(self.sides))
        dropped = self._dropped(faces)
        thrown += [Thrown(self.sides, face, self.fudge, place in dropped) for place, face in enumerate(faces)]
        return sum(face for place, face in enumerate(faces) if place not in dropped)

    def _dropped(self, faces: list[int]) -> set[int]:
        if not self.pick:
            return set()
        keep_or_drop, high_or_low = self.pick[0], self.pick[1]
        places = sorted(range(len(faces)), key=faces.__getitem__, reverse=high_or_low == "h")
        return set(places[self.picked :] if keep_or_drop == "k" else places[: self.picked])


@dataclass(frozen=True)
class Brackets:
    sign: int
    parts: tuple[Part, ...]  # which are added up

    def unsigned(self) -> str:
        return f"({_written(self.parts)})"

    def plain_terms(self) -> Iterator[Term]:
        return _plain_terms(self.parts)

    def most(self) -> int:
        return sum(part.most() for part in self.parts)

    def throw(self, dice: Dice, thrown: list[Thrown]) -> int:
        return sum(part.sign * part.throw(dice, thrown) for part in self.parts)


@dataclass(frozen=True)
class Product:
    sign: int
    parts: tuple[Part, ...]  # which are multiplied, and have no signs of their own

    def unsigned(self) -> str:
        return "*".join(part.unsigned() for part in self.parts)

    def plain_terms(self) -> Iterator[Term]:
        return _plain_terms(self.parts)

    def most(self) -> int:
        return math.prod(max(1, part.most()) for part in self.parts)

    def throw(self, dice: Dice, thrown: list[Thrown]) -> int:
        return math.prod(part.throw(dice, thrown) for part in self.parts)


Part = Term | Brackets | Product


@dataclass(frozen=True)
class Target:
    comparison: str
    number: int

    def is_met_by(self, total: int) -> bool:
        return bool(COMPARISONS[self.comparison](total, self.number))


@dataclass(frozen=True)
class Formula:
    terms: tuple[Part, ...]
    comment: str = ""
    target: Target | None = None

    def __str__(self) -> str:
        written = _written(self.terms)
        if self.target is None:
            return written
        if written.endswith("!"):  # other tools read `!>5` as the faces that explode, so we never write it
            written = f"({written})"
        return f"{written}{self.target.comparison}{self.target.number}"

    @property
    def sides(self) -> list[int]:
        """Each die's size is listed in the order of rolling, before any explodes."""
        return [term.sides for term in _plain_terms(self.terms) if term.sides for _die in range(term.count)]

    def roll(self, dice: Dice) -> list[int]:
        thrown: list[Thrown] = []
        Brackets(1, self.terms).throw(dice, thrown)
        return [die.face for die in thrown]

    def total(self, faces: Sequence[int]) -> int:
        return Brackets(1, self.terms).throw(TypedDice(faces), [])

    def dice_in(self, faces: Sequence[int]) -> list[Thrown]:
        """Each face is matched with the die that showed it, and with whether it counts."""
        thrown: list[Thrown] = []
        Brackets(1, self.terms).throw(TypedDice(faces), thrown)
        return thrown


def _sign(part: Part) -> str:
    return "-" if part.sign < 0 else "+"


def _written(parts: Sequence[Part]) -> str:
    return "".join(_sign(part) + part.unsigned() for part in parts).removeprefix("+")


def _plain_terms(parts: Sequence[Part]) -> Iterator[Term]:
    for part in parts:
        yield from part.plain_terms()

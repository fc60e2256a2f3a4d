"""A move rolls 2d6, a stat and modifiers."""

from __future__ import annotations

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.moves import OUTCOMES, USUAL_STARTS, Part, band_odds, band_of

HELP = 1
HINDRANCE = -2


class MoveRoll(Struct, frozen=True):
    dice: tuple[int, ...]  # none, for one that succeeds without a roll
    parts: tuple[Part, ...] = ()
    earlier: tuple[int, ...] = ()
    ruled: str | None = None  # the GM's word, in place of the dice's

    @property
    def modifier(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def total(self) -> int:
        return sum(self.dice) + self.modifier

    @property
    def outcome(self) -> str:
        return self.ruled or (outcome(self.total) if self.dice else "full")


def outcome(total: int) -> str:
    return [*OUTCOMES][band_of(total, USUAL_STARTS)]


def odds(modifier: int) -> dict[str, Fraction]:
    return dict(zip(OUTCOMES, band_odds("2d6", modifier, USUAL_STARTS), strict=True))


def throw(dice: Dice) -> tuple[int, int]:
    return dice.roll(6), dice.roll(6)


def reroll(roll: MoveRoll, dice: Dice) -> MoveRoll:
    return replace(roll, dice=throw(dice), earlier=(*roll.earlier, roll.total), ruled=None)


def add(roll: MoveRoll, part: Part) -> MoveRoll:
    return replace(roll, parts=(*roll.parts, part))

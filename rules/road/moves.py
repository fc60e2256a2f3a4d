"""A move rolls 2d6, a stat and modifiers."""

from __future__ import annotations

from fractions import Fraction

from msgspec import Struct, field
from msgspec.structs import replace

from rules.dice.odds import at_least
from rules.dice.source import Dice
from rules.refusal import Phrase
from rules.road.rows import Words

PARTIAL_FROM = 7
FULL_FROM = 10
HELP = 1
HINDRANCE = -2
OUTCOMES = {"miss": Phrase("Miss"), "partial": Phrase("Partial success"), "full": Phrase("Full success")}


class Part(Struct, frozen=True, omit_defaults=True):
    """A part is one thing added to the dice."""

    source: str
    value: int
    name: Words = field(default_factory=dict)  # of the perk, bonus or helper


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
    return "full" if total >= FULL_FROM else "partial" if total >= PARTIAL_FROM else "miss"


def odds(modifier: int) -> dict[str, Fraction]:
    hit, full = (at_least(needed - modifier, 2, 6) for needed in (PARTIAL_FROM, FULL_FROM))
    return {"miss": 1 - hit, "partial": hit - full, "full": full}


def throw(dice: Dice) -> tuple[int, int]:
    return dice.roll(6), dice.roll(6)


def reroll(roll: MoveRoll, dice: Dice) -> MoveRoll:
    return replace(roll, dice=throw(dice), earlier=(*roll.earlier, roll.total), ruled=None)


def add(roll: MoveRoll, part: Part) -> MoveRoll:
    return replace(roll, parts=(*roll.parts, part))

"""Rolling a move: 2d6, a stat and modifiers."""

from __future__ import annotations

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.odds import at_least
from rules.dice.source import Dice
from rules.refusal import Phrase as _

PARTIAL_FROM = 7
FULL_FROM = 10
OUTCOMES = {"miss": _("Miss"), "partial": _("Partial success"), "full": _("Full success")}


class Part(Struct, frozen=True):
    """One thing added to the dice."""

    source: str
    value: int


class MoveRoll(Struct, frozen=True):
    dice: tuple[int, int]
    parts: tuple[Part, ...] = ()
    earlier: tuple[tuple[int, int], ...] = ()

    @property
    def modifier(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def total(self) -> int:
        return sum(self.dice) + self.modifier

    @property
    def outcome(self) -> str:
        return outcome(self.total)


def outcome(total: int) -> str:
    return "full" if total >= FULL_FROM else "partial" if total >= PARTIAL_FROM else "miss"


def odds(modifier: int) -> dict[str, Fraction]:
    hit, full = (at_least(needed - modifier, 2, 6) for needed in (PARTIAL_FROM, FULL_FROM))
    return {"miss": 1 - hit, "partial": hit - full, "full": full}


def roll_move(parts: tuple[Part, ...], dice: Dice) -> MoveRoll:
    return MoveRoll((dice.roll(6), dice.roll(6)), parts)


def reroll(roll: MoveRoll, dice: Dice) -> MoveRoll:
    return replace(roll, dice=(dice.roll(6), dice.roll(6)), earlier=(*roll.earlier, roll.dice))

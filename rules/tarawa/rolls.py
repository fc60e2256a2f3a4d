from __future__ import annotations

from fractions import Fraction
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.odds import at_least
from rules.dice.source import Dice
from rules.refusal import Phrase, Refusal
from rules.tarawa import modifiers
from rules.tarawa.modifiers import Part

STAKES = {"low": Phrase("Low stake"), "high": Phrase("High stake")}
NEEDED = {"low": 40, "high": 60}
PURPOSES = {"effect": Phrase("Luck for effect"), "consequences": Phrase("Luck for consequences")}
BANDS = {"unlucky": Phrase("Unlucky"), "so-so": Phrase("So-so"), "lucky": Phrase("Lucky")}
SO_SO_FROM = 40
LUCKY_FROM = 60


class ActionRoll(Struct, frozen=True):
    attribute: str
    stake: str
    die: int
    parts: tuple[Part, ...] = ()
    earlier: tuple[int, ...] = ()
    ruled: bool | None = None  # the GM's word, in place of the die's
    rewarded: bool = False  # The squad has had what this Leadership roll earns.

    @property
    def modifier(self) -> int:
        return modifiers.total(self.parts)

    @property
    def total(self) -> int:
        return self.die + self.modifier

    @property
    def success(self) -> bool:
        return self.total >= NEEDED[self.stake] if self.ruled is None else self.ruled


class LuckRoll(Struct, frozen=True):
    purpose: str
    die: int
    earlier: tuple[int, ...] = ()
    task: str = ""  # a tank commander rolls for the effect of each of his two

    @property
    def band(self) -> str:
        return band(self.die)


AnyRoll = TypeVar("AnyRoll", ActionRoll, LuckRoll)


def band(total: int) -> str:
    return "lucky" if total >= LUCKY_FROM else "so-so" if total >= SO_SO_FROM else "unlucky"


def chance(stake: str, modifier: int) -> Fraction:
    return at_least(NEEDED[stake] - modifier, 1, 100)


def luck_odds() -> dict[str, Fraction]:
    so_so, lucky = at_least(SO_SO_FROM, 1, 100), at_least(LUCKY_FROM, 1, 100)
    return {"unlucky": 1 - so_so, "so-so": so_so - lucky, "lucky": lucky}


def reroll(roll: AnyRoll, dice: Dice) -> AnyRoll:
    """The last die stands, even if it is worse."""
    again = replace(roll, die=dice.roll(100), earlier=(*roll.earlier, roll.die))
    return replace(again, ruled=None) if isinstance(again, ActionRoll) else again


def rule_band(roll: LuckRoll, ruled: str) -> LuckRoll:
    """The GM's ruling moves the die to the nearest face of that band, since groups compare their average dice."""
    low, high = {"unlucky": (1, SO_SO_FROM - 1), "so-so": (SO_SO_FROM, LUCKY_FROM - 1), "lucky": (LUCKY_FROM, 100)}[
        ruled
    ]
    return replace(roll, die=max(low, min(roll.die, high)), earlier=(*roll.earlier, roll.die))


def lift(roll: LuckRoll) -> LuckRoll:
    if roll.band == "lucky":
        raise Refusal("already_lucky", Phrase("This roll is already lucky."))
    return replace(roll, die=SO_SO_FROM if roll.band == "unlucky" else LUCKY_FROM, earlier=(*roll.earlier, roll.die))

"""Free rolls."""

from __future__ import annotations

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from campaign.core.games import Game
from campaign.engine.actions import Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play
from campaign.engine.rolls import RollKind, RollValues
from campaign.log.cards import Card, Die
from rules.dice.notation import MAX_LENGTH, parse, read
from rules.dice.source import Dice
from rules.text import minus
from sheets.fields import Text
from sheets.models import Sheet

MAX_DRAWN = 30


class FreeRoll(Struct, frozen=True):
    formula: str
    dice: tuple[int, ...]
    earlier: tuple[int, ...] = ()  # totals

    @property
    def total(self) -> int:
        return read(self.formula).total(self.dice)


class FreeRollValues(RollValues):
    formula: str
    dice: Sequence[int]
    total: int
    earlier: Sequence[int]


FREE_ROLL = Message[FreeRollValues]("dice.roll")


class FreeRolls(RollKind[FreeRoll]):
    id = FREE_ROLL.id
    state_type = FreeRoll

    def dice(self, state: FreeRoll) -> str:
        return state.formula

    def reroll(self, state: FreeRoll, dice: Dice) -> FreeRoll:
        return FreeRoll(state.formula, tuple(read(state.formula).roll(dice)), (*state.earlier, state.total))

    def public(self, state: FreeRoll) -> FreeRollValues:
        return {"formula": state.formula, "dice": state.dice, "total": state.total, "earlier": state.earlier}


@action("dice.roll", {"formula": Text(gettext_lazy("Formula"), MAX_LENGTH)}, sheet="optional", audience=True, dice=True)
def roll(play: Play, sheet: Sheet | None, formula: str) -> Report:
    understood = parse(formula)
    play.add_comment(understood.comment)
    return FreeRolls().start(play, sheet, FreeRoll(str(understood), tuple(understood.roll(play.dice))))


@FREE_ROLL.card
def roll_card(values: FreeRollValues, game: Game) -> Card:
    faces = values["dice"]
    written = Card(values["formula"], sum=f"= {minus(values['total'])}")
    if len(faces) <= MAX_DRAWN:
        written.dice = [Die(sides, face) for sides, face in zip(read(values["formula"]).sides, faces, strict=True)]
    else:
        written.add(" ".join(map(str, faces)))
    written.add(earlier_line(values["earlier"]))
    return written


def earlier_line(results: Sequence[int]) -> str:
    return _("Before: {results}").format(results=", ".join(map(minus, results))) if results else ""

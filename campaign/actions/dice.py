"""Free rolls are dice with no rule behind them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.groups import ADDRESSED, addressed
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.engine.actions import Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play
from campaign.engine.rolls import Control, RollKind, RollValues
from campaign.log.cards import BAD, GOOD, Card, Die
from campaign.models import Roll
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
    rerolled: bool = False  # for one of the game's own points

    @property
    def total(self) -> int:
        return read(self.formula).total(self.dice)


class FreeRollValues(RollValues):
    formula: str
    dice: Sequence[int]
    total: int
    earlier: Sequence[int]
    success: NotRequired[bool]  # if the formula has a target


FREE_ROLL = Message[FreeRollValues]("dice.roll")


class FreeRolls(RollKind[FreeRoll]):
    id = FREE_ROLL.id
    state_type = FreeRoll

    def dice(self, state: FreeRoll) -> str:
        return state.formula

    def reroll(self, state: FreeRoll, dice: Dice) -> FreeRoll:
        return replace(state, dice=tuple(read(state.formula).roll(dice)), earlier=(*state.earlier, state.total))

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        yield from table.game.free_roll_controls(table, sheet, roll)
        yield from super().controls(table, sheet, roll)

    def public(self, state: FreeRoll) -> FreeRollValues:
        formula = read(state.formula)
        total = formula.total(state.dice)
        values: FreeRollValues = {
            "formula": state.formula,
            "dice": state.dice,
            "total": total,
            "earlier": state.earlier,
        }
        if formula.target:
            values["success"] = formula.target.is_met_by(total)
        return values


@action(
    "dice.roll",
    {"formula": Text(gettext_lazy("Formula"), MAX_LENGTH), "group": ADDRESSED},
    sheet="optional",
    audience=True,
    dice=True,
)
def roll(play: Play, sheet: Sheet | None, formula: str, group: int | None = None) -> Report:
    understood, where = parse(formula), addressed(play, group, sheet)
    play.add_comment(understood.comment)
    rolled = FreeRoll(str(understood), tuple(understood.roll(play.dice)))
    return FreeRolls().start(play, sheet, rolled, group=where)


def add_dice(written: Card, formula: str, faces: Sequence[int]) -> None:
    dice = read(formula).dice_in(faces)
    drawn = [Die("F" if die.fudge else die.sides, die.face, low_is_good="<" in formula) for die in dice]
    if len(dice) <= MAX_DRAWN:
        written.dice = drawn
    else:
        written.undrawn = drawn
        written.add(" ".join(minus(die.face) for die in dice))
    if dropped := [minus(die.face) for die in dice if die.dropped]:
        written.add(_("Dropped: {faces}").format(faces=", ".join(dropped)))


@FREE_ROLL.card
def roll_card(values: FreeRollValues, game: Game) -> Card:
    written = Card(values["formula"], sum=f"= {minus(values['total'])}")
    add_dice(written, values["formula"], values["dice"])
    if "success" in values:
        written.verdict, written.tone = (_("Passed"), GOOD) if values["success"] else (_("Failed"), BAD)
    written.add(earlier_line(values["earlier"]))
    return written


def earlier_line(results: Sequence[int]) -> str:
    return _("Before: {results}").format(results=", ".join(map(minus, results))) if results else ""

"""A file's sheets and rolls must be ones that play could have made. Values are read whatever they hold."""

from __future__ import annotations

from collections.abc import Iterator

from campaign.core.state import TableState
from campaign.models import Roll
from campaign.own.actions.effects import MOST_HELD
from campaign.own.actions.rolled import MoveRolls
from rules.dice.notation import read
from rules.dice.source import TypedDice
from rules.lists import MAX_ITEMS
from rules.own.game_rules import MOST_BANDS
from rules.own.sheets import LASTING, NEXT, Hero
from rules.own.values import MAX_MODIFIER
from rules.refusal import Phrase, Refusal


def _wrong_fields(body: object) -> Iterator[str]:
    for name in ("gear", "bonuses", "holds"):
        ids = [one.id for one in getattr(body, name, ())]
        if len(ids) > MAX_ITEMS or ids != sorted(set(ids)):
            yield name
    if isinstance(body, Hero):
        if any(abs(one.value) > MAX_MODIFIER or one.lasts not in (NEXT, LASTING) for one in body.bonuses):
            yield "bonuses"
        if any(not 0 < one.left <= MOST_HELD for one in body.holds):
            yield "holds"


def invariants(state: TableState) -> Iterator[Refusal]:
    for sheet in state.sheets:
        for field in _wrong_fields(state.kind_of(sheet).read(sheet)):
            cause = Phrase("Sheet “{name}” has an impossible value in {field}.")
            yield Refusal("out_of_range", cause, name=sheet.name, field=field)


def check_imported(state: TableState) -> None:
    for fault in invariants(state):
        raise fault
    for roll in state.each(Roll, kind=MoveRolls.id):
        made = MoveRolls().read(roll)
        dice = TypedDice(list(made.dice))
        if made.formula:
            read(made.formula).roll(dice)
        dice.check_all_used()
        if len(made.bands) > MOST_BANDS or (made.bands and not made.formula):
            raise Refusal("out_of_range", Phrase("A roll has {least} to {most} outcomes."), least=2, most=MOST_BANDS)

"""Rolls that the GM has asked for. One waits until it is made, by whichever button, or until its scene or day ends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from campaign.engine.records import RecordKind
from campaign.models import Record
from campaign.named_rolls import NamedRoll
from campaign.state import TableState
from rules.refusal import Phrase
from sheets.fields import slug
from sheets.models import Sheet


class Ask(Struct, frozen=True):
    day: int
    scene: int
    roll: str = ""
    formula: str = ""
    modifier: int = 0
    private: bool = False
    comment: str = ""


ASKS = RecordKind("ask", Ask, Phrase("The GM is no longer asking for that roll."))


def free_roll(formula: str) -> NamedRoll:
    return NamedRoll(formula, {"": formula}, "dice.roll", {"formula": formula}, dice=formula)


def asked_of(state: TableState, sheet: Sheet) -> Iterator[tuple[Record, Ask, NamedRoll]]:
    for record in ASKS.all(state, open=True, sheet=sheet.number):
        ask = ASKS.read(record)
        if sheet.retired or (ask.day, ask.scene) != (state.table.day, state.group_of(sheet).scene.id):
            continue
        offered = [free_roll(ask.formula)] if ask.formula else state.game.named_rolls(state)
        yield from ((record, ask, one) for one in offered if one.id == (ask.formula or ask.roll))


def _is_made_by(asked: NamedRoll, action: str, *told: Mapping[str, Any]) -> bool:
    def has(name: str, value: Any) -> bool:
        return any(slug(str(values.get(name))) == slug(str(value)) for values in told)

    return any(way.action == action and all(has(*one) for one in way.arguments.items()) for way in asked.ways)


def answer(state: TableState, sheet: Sheet, action: str, *told: Mapping[str, Any]) -> None:
    """`told` describe the roll that was made: its arguments as given, and as its card has them."""
    for record, _ask, asked in asked_of(state, sheet):
        record.open = not _is_made_by(asked, action, *told)


def asked_modifier(state: TableState, sheet: Sheet, action: str, arguments: Mapping[str, Any]) -> int:
    """What the GM has set for such a roll."""
    return next((ask.modifier for _, ask, asked in asked_of(state, sheet) if _is_made_by(asked, action, arguments)), 0)

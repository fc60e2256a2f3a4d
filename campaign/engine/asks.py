"""The GM asks for a roll, and whichever button then makes it, it is made on the GM's terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.records import RecordKind
from campaign.models import Record
from rules.dice.notation import parse
from rules.refusal import Phrase
from sheets.fields import slug
from sheets.models import Sheet


class Ask(Struct, frozen=True):
    day: int
    scene: int
    roll: str = ""
    formula: str = ""
    modifier: int = 0
    difficulty: int | None = None
    hidden: bool = False  # the difficulty
    private: bool = False
    comment: str = ""


ASKS = RecordKind("ask", Ask, Phrase("The GM is no longer asking for that roll."), one_at_a_time=True)


def free_roll(formula: str) -> NamedRoll:
    return NamedRoll(formula, {"": formula}, ("dice.roll",), {"formula": formula}, dice=formula)


def asked_of(state: TableState, sheet: Sheet) -> Iterator[tuple[Record, Ask, NamedRoll]]:
    """A request waits until the roll is made, or its scene or day ends."""
    for record in (one for one in ASKS.open(state) if one.sheet == sheet.number):
        ask = ASKS.read(record)
        if sheet.retired or (ask.day, ask.scene) != state.moment_of(sheet):
            continue
        offered = [free_roll(ask.formula)] if ask.formula else state.game.named_rolls(state)
        wanted = (one for one in offered if one.id == (ask.formula or ask.roll))
        yield from ((record, ask, one) for one in wanted if one.is_open_to(state, sheet))


def _same(name: str, wanted: Any, given: Any) -> bool:
    if wanted is None or given is None:
        return wanted is given
    return bool(str(parse(given)) == wanted if name == "formula" else slug(str(given)) == slug(str(wanted)))


def answered_by(state: TableState, sheet: Sheet, action: str, arguments: Mapping[str, Any]) -> Record | None:
    """A blind roll answers nothing: its player would see the request go."""
    if getattr(state, "audience", None) == BLIND:
        return None
    for record, _ask, asked in asked_of(state, sheet):
        if action in asked.actions and all(_same(*one, arguments.get(one[0])) for one in asked.arguments.items()):
            return record
    return None


def terms_for(state: TableState, sheet: Sheet, action: str, arguments: Mapping[str, Any]) -> Ask | None:
    record = answered_by(state, sheet, action, arguments)
    return ASKS.read(record) if record else None

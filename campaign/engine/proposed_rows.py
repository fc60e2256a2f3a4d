"""A catalog row that a player has proposed waits for the GM."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from msgspec import Struct

from campaign.core.awaited import Awaited
from campaign.core.state import TableState
from campaign.engine.records import RecordKind
from rules.catalog.rows import KINDS
from rules.refusal import Phrase


class Proposed(Struct, frozen=True):
    kind: str
    values: dict[str, Any]
    seat: int
    by: str  # the seat's name


PROPOSED = RecordKind("proposed-row", Proposed, Phrase("That proposal no longer waits."))


def waiting_proposals(state: TableState) -> Iterator[Awaited]:
    for record in PROPOSED.open(state):
        proposed = PROPOSED.read(record)
        row = KINDS[proposed.kind].build(proposed.values)
        told = _("{name} proposes for the catalog: {row} ({kind})")
        yield Awaited(
            "row",
            record.number,
            told.format(name=proposed.by, row=row, kind=row._meta.verbose_name),
            buttons="panels/needs/proposed_row.html",
            context={"description": row.words("text")}.copy,
            piece=record,
        )

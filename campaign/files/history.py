"""The earlier values that a file's entries hold. An undo would bring them back, so they are checked as well."""

from __future__ import annotations

from typing import Any

import msgspec
from msgspec.structs import asdict

from campaign.core.games import Game
from campaign.engine.undo import PIECES, with_value
from campaign.files import format as shapes
from campaign.files.checks import (
    alone_at_a_table,
    check_entry,
    check_piece,
    check_sheet,
    checked_settings,
    checking,
    require,
)
from campaign.log.search import index
from campaign.models import Entry, Group, Record, Roll, Table
from sheets.models import Sheet
from sheets.settings import Settings


def check_history(file: shapes.TableFile, game: Game, settings: Settings) -> None:
    """Takes the log back in memory, from its end to its start, and checks each piece as it then was."""
    rows: dict[tuple[str, int], Any] = {(kind, row.number): row for kind in PIECES for row in getattr(file, f"{kind}s")}
    rows["table", 0] = file.table
    reworded = {number for entry in file.entries for kind, number, *_change in entry.changes if kind == "entry"}
    rows |= {("entry", entry.seq): entry for entry in file.entries if entry.seq in reworded}
    groups = {group.number for group in file.groups}
    for entry in reversed(file.entries):
        with checking(f"entries {entry.seq}: changes"):
            touched = set()
            for kind, number, (field, *inside), before, _after in reversed(entry.changes):
                require((kind, number) in rows, f"{kind} {number}")
                require(field in (PIECES.get(kind) or (Entry if kind == "entry" else Table)).tracked, str(field))
                values = asdict(rows[kind, number])
                values[str(field)] = with_value(values[str(field)], inside, before)
                rows[kind, number] = msgspec.convert(values, type(rows[kind, number]))
                if field == "group":
                    require(before is None or before in groups, "group")
                elif field not in ("removed", "open"):
                    touched.add((kind, number))
            for kind, number in touched:
                _check(kind, rows[kind, number], game, settings)


def _check(kind: str, row: Any, game: Game, settings: Settings) -> None:
    if kind == "table":
        checked_settings(row, game)
        return
    if kind == "entry":
        check_entry(earlier := Entry(**asdict(row)))
        index(earlier, game)
        return
    piece = PIECES[kind](**asdict(row))
    if isinstance(piece, Sheet):
        check_sheet(piece, game, settings, overfull=True)
        game.check_imported(alone_at_a_table(piece, game, settings))
    elif isinstance(piece, Group | Roll | Record):
        check_piece(piece)

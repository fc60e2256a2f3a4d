"""A file's entries hold earlier values. An undo would bring them back, so they are checked as well."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from campaign.core.differences import with_value
from campaign.core.games import Game
from campaign.engine.undo import PIECES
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


class _Rows:
    """These are the file's rows at some moment. A long log has too many rolls to hold, so they stay as text."""

    def __init__(self, file: shapes.TableFile) -> None:
        self.lists: dict[str, Sequence[Any]] = {kind: getattr(file, f"{kind}s") for kind in PIECES}
        self.lists |= {"table": [file.table], "entry": file.entries}
        few = {kind: self.lists[kind] for kind in PIECES if kind != "roll"}
        self.places = {kind: {row.number: place for place, row in enumerate(rows)} for kind, rows in few.items()}
        self.places["table"] = {0: 0}
        self.roll_places = array("i", [-1]) * (len(file.entries) + 1)  # a roll has the number of its first entry
        for place, roll in enumerate(file.rolls):
            self.roll_places[roll.number] = place
        self.earlier: dict[tuple[str, int], tuple[type, bytes]] = {}

    def place_of(self, kind: str, number: int) -> int | None:
        if kind not in ("entry", "roll"):
            return self.places.get(kind, {}).get(number)
        if number >= len(self.roll_places):
            return None
        place = number - 1 if kind == "entry" else self.roll_places[number]
        return place if place >= 0 else None

    def get(self, kind: str, number: int) -> Any:
        if (kind, number) in self.earlier:
            shape, text = self.earlier[kind, number]
            return msgspec.json.decode(text, type=shape)
        return self.lists[kind][self.place_of(kind, number) or 0]

    def take_back(self, kind: str, number: int, path: list[Any], before: Any) -> None:
        row, (field, *inside) = self.get(kind, number), path
        values = asdict(row) | {field: with_value(getattr(row, field), inside, before)}
        self.earlier[kind, number] = type(row), msgspec.json.encode(msgspec.convert(values, type(row)))


def check_history(file: shapes.TableFile, game: Game, settings: Settings) -> None:
    """The log is taken back in memory, from its end to its start, and each piece is checked as it then was."""
    rows, groups = _Rows(file), {group.number for group in file.groups}
    for entry in reversed(file.entries):
        with checking(f"entries {entry.seq}: changes"):
            touched = set()
            for kind, number, path, before, _after in reversed(entry.changes):
                require(rows.place_of(kind, number) is not None, f"{kind} {number}")
                require(path[0] in (PIECES.get(kind) or (Entry if kind == "entry" else Table)).tracked, str(path[0]))
                if path[0] in ("removed", "open"):  # no other check depends on these
                    require(len(path) == 1 and isinstance(before, bool), str(path[0]))
                    continue
                rows.take_back(kind, number, path, before)
                if path[0] == "group":
                    require(before is None or before in groups, "group")
                else:
                    touched.add((kind, number))
            for kind, number in touched:
                _check(kind, rows.get(kind, number), game, settings)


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

"""A table, a character or the log is written to a file. No token, key or account ever goes into one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

import msgspec
from django.db import connection, models
from django.utils.translation import gettext as _

from campaign.catalog.rows import with_what_they_name
from campaign.core.games import GAMES, Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL, AUDIENCES, Viewer
from campaign.files import format as shapes
from campaign.files.catalog_rows import as_a_catalog, without_secrets
from campaign.log.cards import values_for, write
from campaign.log.entries import entries, entry_json
from campaign.models import Entry, Group, Picture, Record, Roll, Seat, Table
from campaign.prose.forums import Markdown, escape_markdown
from rules.catalog.files.spreadsheets import csv_lines
from rules.catalog.rows import KINDS
from rules.statuses import REMOVED
from sheets.models import Sheet, stored

Progress = Callable[[int, int], None]
BATCH = 500
PARTS: dict[str, tuple[type[models.Model], Any, str]] = {
    "groups": (Group, shapes.GroupRow, "number"),
    "seats": (Seat, shapes.SeatRow, "number"),
    "sheets": (Sheet, shapes.SheetRow, "number"),
    "records": (Record, shapes.RecordRow, "number"),
    "rolls": (Roll, shapes.RollRow, "number"),
    "entries": (Entry, shapes.EntryRow, "seq"),
}


def quietly(done: int, total: int) -> None:
    pass


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads see the table as it was at the start, and play goes on: `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _catalog(game: Game) -> shapes.Catalog:
    return {kind: [row for row in KINDS[kind].all() if game.owns(row)] for kind in game.catalog}


def export_table(table_id: int, file: IO[bytes], progress: Progress = quietly) -> None:
    """The file is written row by row, so that memory does not grow with the log."""
    with _one_moment():
        table = Table.objects.values(*shapes.TableRow.__struct_fields__).get(pk=table_id)
        head = {
            "format": shapes.TABLE,
            "version": shapes.VERSION,
            "table": table,
            "catalog": _catalog(GAMES[table["game"]]),
        }
        file.write(msgspec.json.encode(head).removesuffix(b"}"))
        done, total = 0, sum(part[0]._default_manager.filter(table_id=table_id).count() for part in PARTS.values())
        for name, (model, shape, order) in PARTS.items():
            file.write(f',\n"{name}":['.encode())
            rows = model._default_manager.filter(table_id=table_id).order_by(order).values(*shape.__struct_fields__)
            for place, row in enumerate(rows.iterator(BATCH)):
                file.write((b",\n" if place else b"\n") + msgspec.json.encode(row))
                done += 1
                if done % BATCH == 0:
                    progress(done, total)
            file.write(b"]")
        file.write(b',\n"pictures":[')
        pictures = Picture.objects.filter(table_id=table_id).order_by("number")
        for place, row in enumerate(pictures.values(*shapes.PictureRow.__struct_fields__).iterator(1)):
            file.write((b",\n" if place else b"\n") + msgspec.json.encode(row))
        file.write(b"]}\n")
        progress(total, total)


def export_character(state: TableState, sheet: Sheet, *, for_a_gm: bool) -> bytes:
    """The file also has the catalog rows that the sheet uses, and its portrait at the size of a thumbnail."""
    portrait = Picture.objects.filter(table_id=sheet.table_id, number=sheet.portrait or 0)
    rows = with_what_they_name(state, held := state.kind_of(sheet).rows_used(sheet.body))
    file = shapes.CharacterFile(
        format=shapes.CHARACTER,
        version=shapes.VERSION,
        game=state.game.id,
        name=sheet.name,
        notes=sheet.notes,
        kind=sheet.kind,
        body=sheet.body,
        hidden=sheet.hidden,
        bio=sheet.bio,
        portrait=bytes(portrait.values_list("thumbnail", flat=True).first() or b""),
        statuses=stored([one for one in sheet.statuses if one.until == REMOVED]),
        catalog=as_a_catalog(rows if for_a_gm else without_secrets(rows, held)),
    )
    return msgspec.json.format(msgspec.json.encode(file))


def _lines(table: Table, viewer: Viewer) -> Iterator[tuple[int, str, str, str, str]]:
    """A line ends with the entry's text, and the part of it that is prose."""
    for entry in entries(table).filter(viewer.heard()).order_by("seq").iterator(BATCH):
        notes = [] if entry.audience == ALL else [str(AUDIENCES[entry.audience])]
        if entry.undone_by:
            notes.append(_("undone"))
        if entry.abandoned_by:
            notes.append(_("abandoned"))
        text = entry_json(entry, viewer, GAMES[table.game])["text"]
        prose = write(entry.message, values_for(entry, viewer), GAMES[table.game]).prose if entry.view else ""
        yield entry.seq, f"{entry.time:%Y-%m-%d %H:%M:%S} UTC", ", ".join(notes), text, prose


def log_as_csv(table: Table, viewer: Viewer) -> Iterator[bytes]:
    return csv_lines(chain([("seq", "time", "notes", "text")], (line[:-1] for line in _lines(table, viewer))))


def log_as_markdown(table: Table, viewer: Viewer) -> Iterator[bytes]:
    yield f"# {escape_markdown(table.name)}\n\n".encode()
    for seq, time, notes, text, prose in _lines(table, viewer):
        heading = f"- **{seq}** {time} *({notes})*" if notes else f"- **{seq}** {time}"
        before, found, after = text.partition(prose) if prose else (text, "", "")
        parts = (Markdown().words(before.strip()), Markdown().prose(found), Markdown().words(after.strip()))
        indented = "\n\n".join(filter(None, parts)).replace("\n", "\n  ")
        yield f"{heading} {indented}\n".encode()

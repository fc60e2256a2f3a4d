"""A new table is made from a file, all or nothing."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.catalog.rows import StoredRow
from campaign.core import queries
from campaign.core.games import GAMES, Game
from campaign.core.own_rows import ROW, new_stamp
from campaign.core.state import TableState
from campaign.engine.deletion import delete_table
from campaign.engine.perform import writing
from campaign.files import format as shapes
from campaign.files.catalog_rows import check_kinds, own_rows_among
from campaign.files.checks import (
    check_entry,
    check_kept_for_later,
    check_own_rows,
    check_piece,
    check_sheet,
    checked_settings,
    checking,
    require,
)
from campaign.files.exports import PARTS, Progress, quietly
from campaign.files.history_checks import check_history
from campaign.files.lazy_rows import open_table_file
from campaign.log.search import index, index_all
from campaign.models import Entry, Group, Picture, Record, Roll, Seat, Table
from campaign.panels.layout import panels_of
from campaign.panels.open_page import OpenPage
from campaign.panels.updates import update_for
from campaign.pictures.decoding import Encoded, as_exported
from campaign.pictures.store import MAX_PICTURES, TABLE_MEGABYTES
from campaign.upgrades.rewinding import Conversion
from campaign.upgrades.version_3 import conversion_for
from rules.catalog.rows import KINDS
from rules.files import MEGABYTE, check_size, damaged_at
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet, stored
from sheets.settings import Settings, secret_rows_offered

STORED_AT_ONCE = 200
MOST_DRAWN = 30  # of the sheets, and of the seats


def import_table(data: bytes, user: User | None = None, progress: Progress = quietly) -> Seat:
    """Rows go in short batches, so that play goes on, and nobody gets in until the end. The GM's seat is returned."""
    check_size(len(data), shapes.MAX_TABLE_MEGABYTES)
    file = open_table_file(data)
    game = GAMES.get(file.table.game)
    if game is None:
        raise Refusal("no_such_game", Phrase("This Shirma does not know the game “{game}”."), game=file.table.game)
    with checking("table"):
        file.table.settings = checked_settings(file.table, game)
    _check_numbers(file)
    if file.version < 3:
        _convert(file, conversion_for(game.id))
    settings = _with_own_rows(file, game)

    for left_behind in Table.objects.filter(importing=True, created__lt=timezone.now() - timedelta(days=1)):
        delete_table(left_behind)
    with writing():
        has_rows = any(row.kind == ROW for row in file.records)
        stamps = {"rows_stamp": new_stamp() if has_rows else "", "notes_stamp": new_stamp()}
        table = Table.objects.create(**msgspec.structs.asdict(file.table), importing=True, **stamps)
    try:
        done, total = 0, sum(len(getattr(file, name)) for name in PARTS)
        for name in PARTS:
            rows = getattr(file, name)
            for start in range(0, len(rows), STORED_AT_ONCE):
                done += _store(table, game, settings, name, rows[start : start + STORED_AT_ONCE])
                if done < total:
                    progress(done, total)
        _store_pictures(table, file.pictures)
        _check_play(table)
        check_history(file, game, settings)
        gm = Seat.objects.get(table=table, owner=True)
        gm.table, gm.user, table.importing = table, user, False
        with writing():
            gm.save()
            table.save()
    except BaseException:
        delete_table(table)
        raise
    progress(total, total)
    return gm


def _check_numbers(file: shapes.TableFile) -> None:
    table = file.table
    if len(file.entries) != table.seq or any(entry.seq != seq for seq, entry in enumerate(file.entries, 1)):
        raise damaged_at("entries: seq", _("an entry is missing, or is out of order."))
    pieces = [row.number for part in (file.groups, file.seats, file.sheets, file.records) for row in part]
    for place, numbers, last in (
        ("groups, seats, sheets, records: number", pieces, table.last_number),
        ("rolls: number", [roll.number for roll in file.rolls], table.seq),
    ):
        if len(set(numbers)) < len(numbers) or max(numbers, default=0) > last:
            raise damaged_at(place, _("a number is used twice, or is too large."))
    if [(seat.role, seat.removed) for seat in file.seats if seat.owner] != [(Seat.GM, False)]:
        raise damaged_at("seats: owner", _("a table needs exactly one GM who owns it."))
    groups = {group.number for group in file.groups if not group.removed}
    if not groups or any(sheet.group not in groups for sheet in file.sheets if not sheet.removed):
        raise damaged_at("groups", _("a group that is in use is missing."))
    known = {name: {None, *(row.number for row in getattr(file, f"{name}s"))} for name in ("group", "seat", "sheet")}
    for part, column in (("sheets", "seat"), ("rolls", "sheet"), ("records", "sheet"), ("records", "group")):
        for row in getattr(file, part):
            require(getattr(row, column) in known[column], f"{part} {row.number}: {column}")


def _convert(file: Any, conversion: type[Conversion]) -> None:
    rows = {"table": [file.table], "group": file.groups, "sheet": file.sheets, "record": file.records}
    with checking("groups, sheets, records, entries"):
        for row in conversion(rows).run(file.entries, reversed(file.entries)):
            if isinstance(row, shapes.EntryRow):
                file.entries.put(row.seq - 1, row)


def _store(table: Table, game: Game, settings: Settings, name: str, rows: Sequence[Any]) -> int:
    model, _shape, order = PARTS[name]
    made = [model(table_id=table.pk, **msgspec.structs.asdict(row)) for row in rows]
    for one in made:
        with checking(f"{name} {getattr(one, order)}" + (f" ({one.name})" if isinstance(one, Sheet) else "")):
            if isinstance(one, Entry):
                check_entry(one)
            elif isinstance(one, Sheet):
                check_sheet(one, game, settings, overfull=True)
            elif isinstance(one, Group | Roll | Record):
                check_piece(one)
    if model is Entry:
        _index(made, game)
    with writing():
        queries.insert(made)
    return len(made)


def _index(entries: list[Any], game: Game) -> None:
    """Indexing also proves that the card of each entry can be written."""
    try:
        with checking("entries"):
            index_all(entries, game)
    except Refusal:
        for entry in entries:  # to name the one at fault
            with checking(f"entries {entry.seq}"):
                index(entry, game)
        raise


def _store_pictures(table: Table, rows: Sequence[shapes.PictureRow]) -> None:
    sizes = {row.number: len(row.image) for row in rows}
    require(len(sizes) == len(rows), "pictures: number")
    require(sum(sizes.values()) <= TABLE_MEGABYTES * MEGABYTE, "pictures")
    require(sum(map(bool, sizes.values())) <= MAX_PICTURES, "pictures")
    for row in rows:
        with checking(f"pictures {row.number}"):
            encoded = as_exported(row.image) if row.image else Encoded(b"", b"")
        with writing():
            size = len(encoded.image) + len(encoded.thumbnail)
            Picture.objects.create(table=table, number=row.number, seat=row.seat, size=size, **encoded._asdict())


def _with_own_rows(file: shapes.TableFile, game: Game) -> Settings:
    """The rows of the old server that this one lacks, or has differently, join the table's own records."""
    state = TableState(Table(pk=0, game=game.id, settings=file.table.settings))
    for row in (row for row in file.records if row.kind == ROW and row.open and not row.removed):
        with checking(f"records {row.number}"):
            check_piece(record := Record(**msgspec.structs.asdict(row)))
        state.hold(record)
    require(not state.settings.catalog.doubled, "records")
    check_kinds(file.catalog)
    for name in (name for name in KINDS if name in file.catalog and name in game.catalog):
        with secret_rows_offered(True):
            found = own_rows_among(state, KINDS[name], file.catalog[name])
        for one in found:
            file.table.last_number += 1
            record = state.hold(Record(number=file.table.last_number, kind=ROW, state=stored(StoredRow(*one))))
            columns = {column: getattr(record, column) for column in shapes.RecordRow.__struct_fields__}
            file.records.append(shapes.RecordRow(**columns))
        state.forget_catalog()
    return state.settings


def _check_play(table: Table) -> None:
    """The game passes the table, and its pages can be drawn."""
    state = TableState(table)
    with checking("table"):
        state.game.check_imported(state)
        check_kept_for_later(state)
        check_own_rows(state)
    gm = next(seat for seat in state.seats if seat.owner)
    pages: list[tuple[str, Seat, int | None]] = [(f"groups {one.number}", gm, one.number) for one in state.groups]
    others = [seat for seat in state.seats if seat.role in (Seat.PLAYER, Seat.SCREEN)][:MOST_DRAWN]
    for place, seat, focus in [*pages, *((f"seats {seat.number} ({seat.name})", seat, None) for seat in others)]:
        with checking(place):
            update_for(OpenPage(state, seat, state.viewer(seat), focus), table.seq, [], redraw=True)
    for sheet in state.sheets[:MOST_DRAWN]:
        page = OpenPage(state, gm, state.viewer(gm), sheet.number)
        with checking(f"sheets {sheet.number} ({sheet.name})"), secret_rows_offered(True):
            for panel in panels_of(page):
                if "focus" in panel.follows:  # The others have drawn this sheet already.
                    panel.draw(page)

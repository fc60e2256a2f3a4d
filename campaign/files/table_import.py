"""Making a new table from a file, all or nothing."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.utils import timezone

from campaign.core.games import GAMES, Game
from campaign.core.state import TableState
from campaign.core.table_settings import table_fields
from campaign.engine.deletion import delete_table
from campaign.engine.perform import writing
from campaign.engine.records import RECORD_KINDS
from campaign.engine.rolls import ROLL_KINDS
from campaign.engine.undo import PIECES
from campaign.files import format as shapes
from campaign.files.checks import add_missing_rows, check_sheet, checking
from campaign.files.exports import BATCH, PARTS, Progress, quietly
from campaign.log.search import index
from campaign.models import Entry, Group, Record, Roll, Seat, Table
from campaign.panels.open_page import OpenPage
from campaign.panels.updates import update_for
from rules.catalog.rows import KINDS
from rules.files import check_size, damaged
from rules.refusal import Phrase, Refusal
from sheets.fields import clean
from sheets.models import Sheet
from sheets.settings import Settings


def import_table(data: bytes, user: User | None = None, progress: Progress = quietly) -> Seat:
    """Returns the GM's seat. Rows go in short batches, so that play goes on. Until the seats come, nobody gets in."""
    check_size(len(data), shapes.MAX_TABLE_MEGABYTES)
    file: shapes.TableFile = shapes.open_file(data, shapes.TABLE, shapes.TableFile)
    game = GAMES.get(file.table.game)
    if game is None:
        raise Refusal("no_such_game", Phrase("This Shirma does not know the game “{game}”."), game=file.table.game)
    _check_whole(file, game)

    for left_behind in Table.objects.filter(importing=True, created__lt=timezone.now() - timedelta(days=1)):
        delete_table(left_behind)
    with writing():
        table = Table.objects.create(**msgspec.structs.asdict(file.table), importing=True)
    try:
        done, total = 0, sum(len(getattr(file, name)) for name in PARTS)
        for name in (name for name in PARTS if name != "seats"):
            rows = getattr(file, name)
            for start in range(0, len(rows), BATCH):
                done += _store(table, game, name, rows[start : start + BATCH])
                progress(done, total)
        gm = _open_for_play(table, game, file, user)
    except BaseException:
        delete_table(table)
        raise
    progress(total, total)
    return gm


def _check_whole(file: shapes.TableFile, game: Game) -> None:
    table = file.table
    with checking("table"):
        settings = {name: value for name, value in table.settings.items() if name != "switched_off"}
        cleaned = clean(table_fields(game), settings | {"name": table.name, "day": table.day}, partial=True)
        table.settings |= {name: cleaned[name] for name in settings}
        msgspec.convert(table.settings.get("switched_off", []), list[str])
    if [entry.seq for entry in file.entries] != list(range(1, min(table.seq, len(file.entries) + 1) + 1)):
        raise damaged("entries: seq")
    numbers = [row.number for part in (file.groups, file.seats, file.sheets, file.records) for row in part]
    if len(set(numbers)) < len(numbers) or max(numbers, default=0) > table.last_number:
        raise damaged("number")
    if any(roll.number > table.seq for roll in file.rolls):
        raise damaged("rolls: number")
    if [(seat.role, seat.removed) for seat in file.seats if seat.owner] != [(Seat.GM, False)]:
        raise damaged("seats: owner")
    groups = {group.number for group in file.groups if not group.removed}
    if not groups or any(sheet.group not in groups for sheet in file.sheets if not sheet.removed):
        raise damaged("groups")
    known = {(kind, row.number) for kind in PIECES for row in getattr(file, f"{kind}s")} | {("table", 0)}
    for entry in file.entries:
        for kind, number, path, _before, _after in entry.changes:
            if (kind, number) not in known or path[0] not in (Table if kind == "table" else PIECES[kind]).tracked:
                raise damaged(f"entry {entry.seq}: changes")


def _store(table: Table, game: Game, name: str, rows: Sequence[Any]) -> int:
    model, _shape, order = PARTS[name]
    made = [model(table=table, **msgspec.structs.asdict(row)) for row in rows]
    for one in made:
        with checking(f"{name} {getattr(one, order)}"):
            if isinstance(one, Entry):
                index(one, game)  # which also proves that each of its cards can be written
            elif isinstance(one, Roll):
                ROLL_KINDS[one.kind].read(one)
            elif isinstance(one, Record):
                RECORD_KINDS[one.kind].read(one)
            elif isinstance(one, Group):
                one.scene = one.scene
    with checking(name), writing():
        model._default_manager.bulk_create(made)
    return len(made)


def _may_add_rows(user: User, catalog: shapes.Catalog) -> bool:
    models = (kind.model._meta for name, kind in KINDS.items() if name in catalog)
    return user.has_perms([f"{model.app_label}.add_{model.model_name}" for model in models])


def _open_for_play(table: Table, game: Game, file: shapes.TableFile, user: User | None) -> Seat:
    with writing():
        add_missing_rows(file.catalog, in_use=user is None or _may_add_rows(user, file.catalog))
        settings = Settings(game.defaults | table.settings)
        for sheet in Sheet.objects.filter(table=table):
            check_sheet(sheet, game, settings)
        seats = [
            Seat(table=table, user=user if row.owner else None, **msgspec.structs.asdict(row)) for row in file.seats
        ]
        Seat.objects.bulk_create(seats)
        gm, state = next(seat for seat in seats if seat.owner), TableState(table)
        with checking("table"):
            for focus in (*(group.number for group in state.groups), *(sheet.number for sheet in state.sheets[:30])):
                update_for(OpenPage(state, gm, state.viewer(gm), focus), table.seq, [], redraw=True)
        table.importing = False
        table.save()
    return gm

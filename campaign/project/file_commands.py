"""These commands read and write files."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import django
from django.conf import settings
from django.db import connection

from campaign.backups.archives import back_up, remember_backup
from campaign.project.database import prepare, require_data
from rules.files import check_size
from rules.refusal import Refusal

if TYPE_CHECKING:
    from campaign.models import Table


def _bar(done: int, total: int) -> None:
    filled = 30 * done // max(1, total)
    if sys.stderr.isatty() or total > 5000:
        print(f"\r[{'#' * filled:30}] {done}/{total}", end="\n" if done == total else "", file=sys.stderr, flush=True)


def read_file(path: Path, megabytes: int) -> bytes:
    check_size(path.stat().st_size, megabytes)
    return path.read_bytes()


def target_of(path: Path) -> Path:
    target, data = path.resolve(), Path(settings.SHIRMA_DATA).resolve()
    if target.is_dir():
        raise Refusal("bad_file", "{file} is a folder. Name a file in it.", file=path)
    if not target.parent.is_dir():
        raise Refusal("bad_file", "There is no folder {folder}.", folder=path.parent)
    own = (Path(settings.DATABASES["default"]["NAME"]).resolve(), data / "secret-key")
    if any(str(target) in (str(one), f"{one}-wal", f"{one}-shm") for one in own):
        raise Refusal("bad_file", "{file} is Shirma's own data. Name another file.", file=path)
    return target


def table_named(typed: str) -> Table:
    require_data()
    prepare()
    from campaign.models import Table
    from sheets.fields import number_in

    if (found := Table.objects.filter(pk=number_in(typed) or 0, importing=False).first()) is None:
        known = ", ".join(f"{table.pk} ({table.name})" for table in Table.objects.filter(importing=False)[:30])
        raise Refusal(
            "no_such_table",
            "There is no table {table}. There are: {known}.",
            table=typed,
            known=known or "none",
        )
    return found


def export(options: argparse.Namespace) -> None:
    table = table_named(options.table)
    from campaign.files.exports import export_table

    target = target_of(options.file)
    draft = target.with_name(f".{target.name}.part")  # a failure must not spoil an earlier export
    try:
        with draft.open("wb") as file:
            export_table(table.pk, file, _bar)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def bring_in(options: argparse.Namespace) -> Any:
    prepare()
    from campaign.files.format import MAX_TABLE_MEGABYTES
    from campaign.files.table_import import import_table

    return import_table(read_file(options.file, MAX_TABLE_MEGABYTES), progress=_bar)


def backup(options: argparse.Namespace) -> None:
    require_data()
    if connection.vendor != "sqlite":  # its rows are copied through this version's models
        prepare()
    target = target_of(options.file)
    contents = back_up(target)
    remember_backup(target)
    print(f"Backed up and checked: {target} ({contents}).")


def restore(options: argparse.Namespace) -> None:
    django.setup()
    from campaign.backups.restore import restore as restore_from

    kept = restore_from(options.file)
    print("Restored." + (f" What it replaced is kept in {kept}." if kept else ""))

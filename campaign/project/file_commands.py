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
from campaign.project.database import prepare, prepare_catalogs, require_data
from rules.encodings import TwoReadings
from rules.files import check_size
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.catalog.rows import Kind


def _bar(done: int, total: int) -> None:
    filled = 30 * done // max(1, total)
    if sys.stderr.isatty() or total > 5000:
        print(f"\r[{'#' * filled:30}] {done}/{total}", end="\n" if done == total else "", file=sys.stderr, flush=True)


def _read(path: Path, megabytes: int) -> bytes:
    check_size(path.stat().st_size, megabytes)
    return path.read_bytes()


def _target(path: Path) -> Path:
    target, data = path.resolve(), Path(settings.SHIRMA_DATA).resolve()
    if target.is_dir():
        raise Refusal("bad_file", "{file} is a folder. Name a file in it.", file=path)
    if not target.parent.is_dir():
        raise Refusal("bad_file", "There is no folder {folder}.", folder=path.parent)
    own = (Path(settings.DATABASES["default"]["NAME"]).resolve(), data / "secret-key")
    if any(str(target) in (str(one), f"{one}-wal", f"{one}-shm") for one in own):
        raise Refusal("bad_file", "{file} is Shirma's own data. Name another file.", file=path)
    return target


def export(options: argparse.Namespace) -> None:
    require_data()
    prepare()
    from campaign.files.exports import export_table
    from campaign.models import Table
    from sheets.fields import number_in

    if not Table.objects.filter(pk=number_in(options.table) or 0, importing=False).exists():
        known = ", ".join(f"{table.pk} ({table.name})" for table in Table.objects.filter(importing=False)[:30])
        raise Refusal(
            "no_such_table",
            "There is no table {table}. There are: {known}.",
            table=options.table,
            known=known or "none",
        )
    target = _target(options.file)
    draft = target.with_name(f".{target.name}.part")  # a failure must not spoil an earlier export
    try:
        with draft.open("wb") as file:
            export_table(int(options.table), file, _bar)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def bring_in(options: argparse.Namespace) -> Any:
    prepare()
    from campaign.files.format import MAX_TABLE_MEGABYTES
    from campaign.files.table_import import import_table

    return import_table(_read(options.file, MAX_TABLE_MEGABYTES), progress=_bar)


def backup(options: argparse.Namespace) -> None:
    require_data()
    if connection.vendor != "sqlite":  # its rows are copied through this version's models
        prepare()
    target = _target(options.file)
    contents = back_up(target)
    remember_backup(target)
    print(f"Backed up and checked: {target} ({contents}).")


def restore(options: argparse.Namespace) -> None:
    django.setup()
    from campaign.backups.restore import restore as restore_from

    kept = restore_from(options.file)
    print("Restored." + (f" What it replaced is kept in {kept}." if kept else ""))


def _catalog(name: str) -> Kind:
    from rules.catalog.rows import KINDS

    if name not in KINDS:
        raise Refusal(
            "no_such_catalog", "There is no catalog “{name}”. There are: {known}.", name=name, known=", ".join(KINDS)
        )
    return KINDS[name]


def export_catalog(options: argparse.Namespace) -> None:
    prepare_catalogs()
    kind = _catalog(options.kind)
    from rules.catalog.files import importer

    _target(options.file).write_bytes(importer.export(kind, importer.format_of(options.file.name)))


def import_catalog(options: argparse.Namespace) -> None:
    (prepare_catalogs if options.dry_run else prepare)()
    kind = _catalog(options.kind)
    from rules.catalog.files import importer

    data = _read(options.file, importer.MAX_MEGABYTES)
    try:
        rows = importer.read(kind, options.file.name, data, getattr(options, "encoding", ""))
    except TwoReadings as question:
        ways = "".join(f"\n  --encoding {name}   {line}" for name, line in question.samples.items())
        cause = "This file is not in Unicode, and can be read in two ways. Add the option whose line looks right:{ways}"
        raise Refusal(question.code, cause, ways=ways) from None
    planned = importer.load(kind, rows, dry_run=options.dry_run)
    for row in planned:
        print(f"{row.id}: {'new' if row.is_new else ', '.join(row.changed)}")
        for column, old, new in row.edits() if options.dry_run else ():
            change = new if row.is_new else f"{old} → {new}"
            print(f"  {column}: {change}".replace("\n", "\n    "))
    print(f"{len(planned)} of {len(rows)} rows {'would change' if options.dry_run else 'changed'}.")

"""These commands write and read catalogs and packs."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from campaign.project.database import prepare, prepare_catalogs
from campaign.project.file_commands import read_file, table_named, target_of
from rules.encodings import TwoReadings
from rules.files import check_size
from rules.refusal import Refusal

if TYPE_CHECKING:
    from campaign.packs.reading import Reader
    from rules.catalog.rows import Kind


def _catalog(name: str) -> Kind:
    from rules.catalog.rows import KINDS

    if name not in KINDS:
        raise Refusal(
            "no_such_catalog", "There is no catalog “{name}”. There are: {known}.", name=name, known=", ".join(KINDS)
        )
    return KINDS[name]


@contextmanager
def _asking_for_an_encoding() -> Iterator[None]:
    try:
        yield
    except TwoReadings as question:
        ways = "".join(f"\n  --encoding {name}   {line}" for name, line in question.samples.items())
        cause = "This file is not in Unicode, and can be read in two ways. Add the option whose line looks right:{ways}"
        raise Refusal(question.code, cause, ways=ways) from None


def _print_edits(edits: Sequence[tuple[str, str, str]], *, is_new: bool = False) -> None:
    for column, old, new in edits:
        print(f"  {column}: {new if is_new else f'{old} → {new}'}".replace("\n", "\n    "))


@contextmanager
def _importing_to(table_id: str, *, dry_run: bool) -> Iterator[Reader]:
    """All that the reader has read by the end goes in as one entry of the table's GM."""
    table = table_named(table_id)
    from campaign.core.dialects import in_dialect_of
    from campaign.core.games import GAMES
    from campaign.models import Seat
    from campaign.packs.importing import CHANGED, LEFT_OUT, LOST, NEW, SAME, import_contents, preview
    from campaign.packs.reading import Reader

    gm = Seat.objects.get(table=table, owner=True)
    with in_dialect_of(GAMES[table.game]), _asking_for_an_encoding():
        yield (reader := Reader(gm))
        lines = preview(gm, reader.contents)
        if not dry_run:
            import_contents(gm, reader.contents)
    words = {NEW: "new", CHANGED: "changed", LOST: "lost", SAME: "already there", LEFT_OUT: "left out"}
    for line in (line for line in lines if line.state != SAME or dry_run):
        print(f"{words[line.state]}: {line.name}" + (f" ({line.what})" if line.what else ""))
        _print_edits(line.edits if dry_run else ())
    counts = Counter(line.state for line in lines)
    totals = ", ".join(f"{counts[state]} {word}" for state, word in words.items() if counts[state] or state == NEW)
    print(f"{totals}.{' Nothing was saved.' if dry_run else ''}")


def export_catalog(options: argparse.Namespace) -> None:
    table = table_named(options.table) if options.table else None
    if table is None:
        prepare_catalogs()
    from campaign.catalog.rows import kind_at, rows_for_a_file
    from campaign.core.state import TableState
    from rules.catalog.files import importer
    from sheets.settings import secret_rows_offered

    kind, rows = _catalog(options.kind), None
    if table:
        with secret_rows_offered(True):
            rows = rows_for_a_file(state := TableState(table), kind_at(state, kind.name).name)
    target_of(options.file).write_bytes(importer.export(kind, importer.format_of(options.file.name), rows))


def import_catalog(options: argparse.Namespace) -> None:
    (prepare_catalogs if options.dry_run and not options.table else prepare)()
    from rules.catalog.files import importer

    kind, data = _catalog(options.kind), read_file(options.file, importer.MAX_MEGABYTES)
    if options.table:
        with _importing_to(options.table, dry_run=options.dry_run) as reader:
            reader.spreadsheet(kind, options.file.name, data, options.encoding)
        return
    with _asking_for_an_encoding():
        rows = importer.read(kind, options.file.name, data, options.encoding)
    planned = importer.load(kind, rows, dry_run=options.dry_run)
    for row in planned:
        print(f"{row.id}: {'new' if row.is_new else ', '.join(row.changed)}")
        _print_edits(row.edits() if options.dry_run else (), is_new=row.is_new)
    print(f"{len(planned)} of {len(rows)} rows {'would change' if options.dry_run else 'changed'}.")


def export_pack(options: argparse.Namespace) -> None:
    table = table_named(options.table)
    from campaign.core.state import TableState
    from campaign.packs import exporting

    chosen = options.only.replace(",", " ").split() if options.only else exporting.USUAL
    target_of(options.file).write_bytes(exporting.export_pack(TableState(table), chosen))


def import_packs(options: argparse.Namespace) -> None:
    with _importing_to(options.table, dry_run=options.dry_run) as reader:
        from campaign.packs.format import MAX_MEGABYTES

        check_size(sum(file.stat().st_size for file in options.files), MAX_MEGABYTES)
        reader.files([(file.name, read_file(file, MAX_MEGABYTES)) for file in options.files], options.encoding)

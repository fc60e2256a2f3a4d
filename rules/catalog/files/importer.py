"""One importer serves the admin, the command line and tables' files. Rows pass the admin's own forms."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext

from rules.catalog.batches import Batch
from rules.catalog.files import spreadsheets
from rules.catalog.files.checks import checked_rows
from rules.catalog.files.columns import Located, from_grids, to_grid
from rules.catalog.rows import Kind, Values, links
from rules.files import check_size, damaged_at, json_bytes, read_json
from rules.refusal import Phrase, Refusal

MAX_MEGABYTES = 5
FORMATS = ("csv", "xlsx", "json")
VERSION = 1


@dataclass(frozen=True)
class Planned:
    id: str
    is_new: bool
    changed: list[str]  # the fields
    before: Values
    after: Values

    def differences(self) -> list[tuple[str, Any, Any]]:
        """Each column that changes is named as in a spreadsheet, with its old value and its new one."""
        old, new = _by_column(self.before), _by_column(self.after)
        columns = [name for name in new | old if name != "id"]
        return [(name, old.get(name), new.get(name)) for name in columns if not _is_same(old.get(name), new.get(name))]

    def edits(self) -> list[tuple[str, str, str]]:
        return [(column, _in_words(old), _in_words(new)) for column, old, new in self.differences()]


def compared(before: Values, after: Values) -> Planned:
    changed = [name for name in after if _plain(after[name]) != _plain(before.get(name))]
    return Planned(after["id"], not before, changed, before, after)


def _by_column(row: Values) -> Values:
    cells: Values = {}
    for name, value in row.items():
        if isinstance(value, list):
            for place, line in enumerate(value, 1):
                cells |= {f"{name}.{place}.{inner}": cell for inner, cell in line.items()}
        else:
            cells[name] = value
    return cells


def _is_same(old: Any, new: Any) -> bool:
    """An empty text or a “no” that comes or goes with its line is not worth showing. A zero is."""
    return all(one is None or one is False or one == "" for one in (old, new)) or _plain(old) == _plain(new)


def _plain(value: Any) -> Any:
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    return "—" if value in (None, "") else str(value)


def digest(planned: Sequence[Planned]) -> str:
    """The digest covers what a preview shows, and is the same in any language."""
    shown = [(row.id, row.is_new, row.differences()) for row in planned]
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def format_of(file_name: str) -> str:
    extension = PurePath(file_name).suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise Refusal("bad_extension", Phrase("A catalog file's name ends in .csv, .xlsx or .json."))
    return extension


def export(kind: Kind, file_format: str, rows: Sequence[Values] | None = None) -> bytes:
    """With no `rows`, the server's are written."""
    rows = kind.all() if rows is None else rows
    if file_format == "json":
        whole = {"format": "shirma-catalog", "version": VERSION, "kind": kind.name, "rows": rows}
        return json.dumps(whole, ensure_ascii=False, indent=2).encode()
    return (spreadsheets.write_csv if file_format == "csv" else spreadsheets.write_xlsx)(to_grid(kind, rows))


def read(kind: Kind, file_name: str, data: bytes, encoding: str = "") -> list[Located]:
    check_size(len(data), MAX_MEGABYTES)
    file_format = format_of(file_name)
    if file_format == "csv":
        rows = from_grids(kind, spreadsheets.read_csv(data, encoding))
    elif file_format == "xlsx":
        rows = from_grids(kind, spreadsheets.read_xlsx(data))
    else:
        rows = _from_json(kind, read_json(json_bytes(data, encoding)))
    if len(rows) > spreadsheets.MAX_ROWS:
        raise spreadsheets.too_many_rows()
    return rows


def _from_json(kind: Kind, whole: Any) -> list[Located]:
    if isinstance(whole, dict):
        if (whole.get("format"), whole.get("kind")) != ("shirma-catalog", kind.name):
            raise Refusal("foreign_file", Phrase("This is not a Shirma catalog of “{kind}”."), kind=kind.name)
        if whole.get("version") != VERSION:
            raise Refusal("newer_file", Phrase("This file comes from a newer Shirma. Upgrade this one to open it."))
        whole = whole.get("rows")
    if not isinstance(whole, list):
        raise damaged_at("rows", gettext("a list is needed here."))
    return list(enumerate(whole, 1))


def plan(kind: Kind, rows: Sequence[Located], batch: Batch) -> list[Planned]:
    """The rows are checked, and those that change go into the batch. They may name rows that the batch already has."""
    needed = {kind, *(linked for _field, linked in (*links(kind.model), *links(kind.detail_model)))}
    catalog = {one.name: one.by_id() | batch.rows.get(one.name, {}) for one in needed}
    planned = []
    for after in checked_rows(kind, rows, catalog):
        before = catalog[kind.name].get(after["id"], {})
        if (row := compared(before, after)).changed:
            planned.append(row)
    batch.add(kind, [row.after for row in planned], catalog[kind.name])
    return planned


def load(kind: Kind, rows: Sequence[Located], *, dry_run: bool = False) -> list[Planned]:
    """A load is all or nothing. Rows match by id, and a column that the file lacks keeps its values."""
    batch = Batch()
    planned = plan(kind, rows, batch)
    if not dry_run:
        batch.save()
    return planned

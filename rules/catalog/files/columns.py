"""Catalog rows go to and from a grid. A row's details take numbered columns, such as `effects.1.kind`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.catalog.files.spreadsheets import Grid, Unreadable
from rules.catalog.rows import Kind, Values, own_fields
from rules.catalog.snapshot import SECRET
from rules.refusal import Phrase, Refusal
from rules.text import fold

MAX_DETAILS = 30
Located = tuple[int, Values]  # with the number of its row in the file


def _names(model: Any) -> list[str]:
    return [field.name for field in own_fields(model)] if model else []


def to_grid(kind: Kind, rows: Sequence[Values]) -> Grid:
    own, inner = _names(kind.model), _names(kind.detail_model)
    own += [SECRET] if any(SECRET in row for row in rows) else []
    count = max(1, *(len(row[kind.details]) for row in rows)) if kind.details and rows else int(bool(kind.details))
    grid: Grid = [[*own, *(f"{kind.details}.{place}.{name}" for place in range(1, count + 1) for name in inner)]]
    for row in rows:
        details: list[Values] = [*row.get(kind.details, ()), *[{}] * count][:count]
        cells = [*(row.get(name) for name in own), *(detail.get(name) for detail in details for name in inner)]
        grid.append(["yes" if cell is True else "no" if cell is False else cell for cell in cells])
    return grid


def key(name: object) -> str:
    return re.sub(r"[\s_.-]+", "_", fold(str(name or ""))).strip("_")


def row_id(text: object) -> str:
    return key(text).replace("_", "-")


def _column(kind: Kind, heading: object) -> tuple[int, str] | None:
    """A heading is 0 and a field of the row, or a detail's number and a field of that."""
    if key(heading) in (*_names(kind.model), SECRET):
        return 0, key(heading)
    found = re.fullmatch(rf"{kind.details}_([0-9]{{1,2}})_(\w+)", key(heading))
    known = found and found[2] in _names(kind.detail_model) and 1 <= int(found[1]) <= MAX_DETAILS
    return (int(found[1]), found[2]) if found and known else None


def _is_blank(cell: Any) -> bool:
    return cell is None or not str(cell).strip()


def _header(kind: Kind, grid: Grid) -> int | None:
    for place, row in enumerate(grid[:50]):
        columns = [_column(kind, cell) for cell in row]
        if (0, "id") in columns and sum(map(bool, columns)) > 1:
            return place
    return None


def from_grids(kind: Kind, grids: Sequence[Grid]) -> list[Located]:
    found = [list(_rows(kind, grid, top)) for grid in grids if (top := _header(kind, grid)) is not None]
    if not found:
        cause = Phrase("No header row was found. It needs the column “id” and at least one more, as in an export.")
        raise Refusal("no_header", cause)
    if sum(map(bool, found)) > 1:
        raise Refusal("several_sheets", Phrase("Several worksheets hold catalog rows. Put them all on one."))
    return max(found, key=len)


def at(row: int, column: object, cause: object) -> Refusal:
    return Refusal(
        "bad_row", Phrase("Row {row}, column “{column}”: {cause}"), row=row, column=str(column)[:60], cause=cause
    )


def _rows(kind: Kind, grid: Grid, top: int) -> Iterator[Located]:
    header = grid[top]
    columns = [_column(kind, cell) for cell in header]
    for number, row in enumerate(grid[top:], top + 1):
        for place, cell in enumerate(row):
            if isinstance(cell, Unreadable):
                raise at(number, header[place] if place < len(columns) and columns[place] else place + 1, cell.cause)
    for heading, column in zip(header, columns, strict=True):
        if column is None and not _is_blank(heading):
            raise at(top + 1, heading, Phrase("there is no such column."))
        if column and columns.count(column) > 1:
            raise at(top + 1, heading, Phrase("this column appears twice."))
    width = max(place for place, column in enumerate(columns, 1) if column)
    for number, row in enumerate(grid[top + 1 :], top + 2):
        if all(map(_is_blank, row)):
            continue
        if len(row) < width:
            raise at(number, header[len(row)], Phrase("the row ends here. The file may be cut off."))
        parts: dict[int, Values] = {}
        for place, cell in enumerate(row):
            column = columns[place] if place < len(columns) else None
            if column:
                parts.setdefault(column[0], {})[column[1]] = cell
            elif not _is_blank(cell):
                raise at(number, place + 1, Phrase("this cell has no column above it."))
        values = parts.pop(0)
        if parts:
            values[kind.details] = [
                parts[place] for place in sorted(parts) if not all(map(_is_blank, parts[place].values()))
            ]
        yield number, values

"""Grids of cells to and from files, as people really save them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from rules.encodings import read_text
from rules.files import check_zip, damaged
from rules.refusal import Phrase, Refusal

MAX_ROWS = 5000
MAX_COLUMNS = 400
MAX_UNPACKED = 50
Grid = list[list[Any]]
# A spreadsheet would take these for a formula. An apostrophe before one is doubled, so that it too comes back.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_END = "\uffff"  # a last line of our own: if it does not come out as one, the file ended inside quotes


@dataclass(frozen=True)
class Unreadable:
    """In place of a cell. It is refused only if it turns out to be among the rows."""

    cause: str


def _guarded(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Iterable[Sequence[Any]]) -> bytes:
    import openpyxl  # slow to load, and seldom needed

    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = book.active.cell(number, column, _CONTROL.sub("", value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.quotePrefix = "s", bool(_FORMULA.match(value))
    book.active.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()


def _limited(rows: Iterable[Sequence[Any]]) -> Grid:
    grid = [list(row) for row in islice(rows, 4 * MAX_ROWS + 1)]  # empty ones count only this loosely
    if len(grid) > 4 * MAX_ROWS or sum(any(cell not in (None, "") for cell in row) for row in grid) > MAX_ROWS + 20:
        raise Refusal("too_many_rows", Phrase("A catalog file may have {limit} rows at most."), limit=MAX_ROWS)
    return grid


def read_csv(data: bytes, encoding: str = "") -> list[Grid]:
    """One reading for each separator. The right one is that in which a header can be found."""
    text, grids, failure = read_text(data, encoding).text, [], None
    for separator in ",;\t|":
        try:
            lines = io.StringIO(f"{text}\n{_END}", newline="")
            rows = _limited(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            failure = error
        else:
            grid: Grid = [[_unguarded(cell.strip(" \u00a0")) for cell in row] for row in rows]
            if grid[-1] == [_END]:
                grid.pop()
            else:
                grid[-1][-1] = Unreadable(Phrase("a quote opens here and never closes. The file may be cut off."))
            grids.append(grid)
    if not grids:
        raise damaged(failure)
    return grids


def read_xlsx(data: bytes) -> list[Grid]:
    import openpyxl

    check_zip(data, MAX_UNPACKED)
    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        return [_limited(map(_values, sheet.iter_rows(max_col=MAX_COLUMNS))) for sheet in book.worksheets[:10]]
    except Refusal:
        raise
    except Exception as error:  # a broken workbook fails in as many ways as it has parts
        raise damaged(repr(error)) from None


def _values(row: Sequence[Any]) -> list[Any]:
    formula = Unreadable(Phrase("this cell holds a formula. Put its value there, or an apostrophe before it."))
    return [formula if cell.data_type == "f" else cell.value for cell in row]

"""Grids of cells go to and from files, as people really save them."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from rules.encodings import read_text
from rules.files import check_zip
from rules.refusal import Phrase, Refusal

MAX_ROWS = 5000
MAX_COLUMNS = 400
MAX_UNPACKED = 50
_LAST_ROW = 2**20  # of any worksheet
Grid = list[list[Any]]
# A spreadsheet would take these for a formula. An apostrophe before one is doubled, so that it too comes back.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_END = "\uffff"  # a last line of our own: if it does not come out as one, the file ended inside quotes


@dataclass(frozen=True)
class Unreadable:
    """This stands in place of a cell, which is refused only if it turns out to be among the rows."""

    cause: str


def _guarded(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_lines(rows: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8
    for row in rows:
        csv.writer(line := io.StringIO()).writerow([_guarded(cell) for cell in row])
        yield line.getvalue().encode()


def write_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    return b"".join(csv_lines(rows))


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


def too_many_rows() -> Refusal:
    return Refusal("too_many_rows", Phrase("A catalog file may have {limit} rows at most."), limit=MAX_ROWS)


def _limited(rows: Iterable[Sequence[Any]]) -> Grid:
    grid = [list(row) for row in islice(rows, 4 * MAX_ROWS + 1)]  # empty ones count only this loosely
    if len(grid) > 4 * MAX_ROWS or sum(any(cell not in (None, "") for cell in row) for row in grid) > MAX_ROWS + 20:
        raise too_many_rows()
    return grid


def read_csv(data: bytes, encoding: str = "") -> list[Grid]:
    """Each separator gives one reading. The right one is that in which a header can be found."""
    text, grids, line = read_text(data, encoding).text, [], 0
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(f"{text}\n{_END}", newline=""), delimiter=separator, skipinitialspace=True)
        try:
            rows = _limited(reader)
        except csv.Error:
            line = reader.line_num
        else:
            grid: Grid = [[_unguarded(cell.strip(" \u00a0")) for cell in row] for row in rows]
            if grid[-1] == [_END]:
                grid.pop()
            else:
                grid[-1][-1] = Unreadable(Phrase("a quote opens here and never closes. The file may be cut off."))
            grids.append(grid)
    if not grids:
        cause = Phrase("A cell that reaches line {line} is too long. Look for a quote that opens and never closes.")
        raise Refusal("damaged_file", cause, line=line)
    return grids


def read_xlsx(data: bytes) -> list[Grid]:
    import openpyxl

    check_zip(data, MAX_UNPACKED)
    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        return [_grid(sheet) for sheet in book.worksheets[:10]]
    except Refusal:
        raise
    except Exception:  # a broken workbook fails in as many ways as it has parts
        raise Refusal("damaged_file", Phrase("This file is not an XLSX workbook, or it is cut off.")) from None


def _grid(sheet: Any) -> Grid:
    sheet.reset_dimensions()  # a file may misstate its size, and whatever lay outside that would be lost
    grid = _limited(_rows(sheet))
    width = max(map(len, grid), default=0)
    return [row + [None] * (width - len(row)) for row in grid]


def _rows(sheet: Any) -> Iterator[list[Any]]:
    """The empty cells and rows at the end are dropped, since mere formatting can leave a million of them."""
    empty = 0
    for cells in islice(sheet.iter_rows(), _LAST_ROW):
        width = max((cell.column for cell in cells if cell.value is not None), default=0)
        if not width:
            empty += 1
            continue
        yield from ([] for _row in range(empty))
        empty, row = 0, [_value(cell) for cell in cells[: min(width, MAX_COLUMNS)]]
        yield row if width <= MAX_COLUMNS else [*row, Unreadable(Phrase("this row has too many columns."))]


def _value(cell: Any) -> Any:
    value = cell.value
    if cell.data_type == "f":
        if value in ("=TRUE()", "=FALSE()"):  # as LibreOffice saves a plain yes or no
            return value == "=TRUE()"
        return Unreadable(Phrase("this cell holds a formula. Put its value there, or an apostrophe before it."))
    if cell.data_type == "e":
        return Unreadable(Phrase("this cell holds a spreadsheet's error. Put a value there."))
    if isinstance(value, date | time | timedelta):
        return Unreadable(
            Phrase("the spreadsheet has turned this cell into a date or a time. Format it as text, and type it again.")
        )
    if isinstance(value, int | float) and "%" in cell.number_format:
        return Unreadable(
            Phrase("the spreadsheet has turned this cell into a percentage. Format it as text, and type it again.")
        )
    return value.replace("_x000D_", "\r") if isinstance(value, str) else value  # as Excel saves a carriage return

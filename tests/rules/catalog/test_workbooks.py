"""Workbooks that misstate their size, and ones that LibreOffice really saved.

`saved_by_libreoffice/` has two CSV files of our own, and what `soffice --headless --convert-to xlsx` made of them with
the detection of dates switched on, as it is when a person types into a cell.
"""

import io
import re
import zipfile
from pathlib import Path

import pytest

from rules.catalog.files import importer
from rules.catalog.rows import KINDS
from rules.refusal import Refusal
from sheets.words import explain
from tests.rules.catalog.test_files import HEADER, as_csv, as_xlsx, load

pytestmark = pytest.mark.django_db
SAVED = Path(__file__).with_name("saved_by_libreoffice")


def test_a_saved_workbook_gives_what_its_csv_does():
    from_csv = load("gear.csv", (SAVED / "gear.csv").read_bytes(), dry_run=True)
    assert [(row.id, row.after["load"], row.after["pack"]) for row in from_csv] == [
        ("rope", 2, True),
        ("flask", 0, False),
    ]
    assert load("gear.xlsx", (SAVED / "gear.xlsx").read_bytes(), dry_run=True) == from_csv


def test_a_cell_that_became_a_date_is_refused():
    with pytest.raises(Refusal) as refused:
        load("date.xlsx", (SAVED / "date.xlsx").read_bytes())
    assert re.search("2.*name_en.*into a date", explain(refused.value))


@pytest.mark.parametrize("stated", ["A1:A1", "A1:E2", "A1:XFD1048576"])
def test_no_row_is_lost_whatever_size_a_workbook_states(stated):
    rows = [HEADER, *([f"rope-{number}", "Верёвка", "tarawa", 1, "no"] for number in range(9))]
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx(rows))) as honest, zipfile.ZipFile(file, "w") as lying:
        for name in honest.namelist():
            lying.writestr(name, honest.read(name).replace(b'ref="A1:E10"', f'ref="{stated}"'.encode()))
    assert len(load("gear.xlsx", file.getvalue())) == 9


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_one_row_too_many_is_not_called_damage(extension):
    ids = [f"row-{number}" for number in range(5001)]
    data = (
        as_csv([["id", "load"], *([one, 1] for one in ids)])
        if extension == "csv"
        else str([{"id": one} for one in ids]).replace("'", '"').encode()
    )
    with pytest.raises(Refusal, match="5000 rows at most"):
        importer.read(KINDS["gear"], f"gear.{extension}", data)

import csv
import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.catalog.files import importer
from rules.catalog.models import Gear
from rules.catalog.rows import KINDS
from rules.refusal import Refusal
from sheets.road.catalog.perks import Perk
from tests import dom
from tests.factories import AdminFactory

pytestmark = pytest.mark.django_db
GEAR = KINDS["gear"]
HEADER, ROW = ["id", "name_ru", "game", "load", "pack"], ["rope", "Верёвка, 10 м", "tarawa", "2", "yes"]


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def load(name, data, kind=GEAR, **options):
    return importer.load(kind, importer.read(kind, name, data), **options)


@pytest.mark.parametrize("extension", importer.FORMATS)
@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_round_trip_keeps_effects_and_choices(kind, extension):
    rows, data = kind.all(), importer.export(kind, extension)
    assert load(f"x.{extension}", data, kind) == []
    kind.model.objects.update(name_en="Lost")
    if kind.detail_model:
        kind.detail_model.objects.all().delete()
    assert len(load(f"x.{extension}", data, kind)) == len(rows)
    assert kind.all() == rows


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("x.CSV", as_csv([HEADER, ROW], ";", "cp1251")),
        ("x.csv", as_csv([HEADER, ROW], "\t", "utf-16")),
        ("x.csv", as_csv([HEADER, ROW], ",", "utf-8-sig")),
        ("x.csv", b"sep=;\n" + as_csv([HEADER, ROW], ";")),
        ("x.csv", as_csv([["Снаряжение, 1943"], [], HEADER, [""] * 5, ROW, []])),
        ("x.csv", as_csv([HEADER[::-1], ROW[::-1]])),
        (
            "x.csv",
            as_csv([[" ID", "Name RU ", "GAME", "Load", "pack"], [" Rope ", ROW[1] + " ", "Tarawa", "2,0", "ДА"]]),
        ),
        ("x.xlsx", as_xlsx([["Title"], [], [None, *HEADER], [None, *ROW[:3], 2.0, True]])),
        ("x.json", '[{"ID": "rope", "name_ru": "Верёвка, 10 м", "game": "tarawa", "load": 2, "pack": true}]'.encode()),
    ],
)
def test_files_as_people_save_them(name, data):
    load(name, data)
    assert list(Gear.objects.filter(id="rope").values_list(*HEADER)) == [("rope", ROW[1], "tarawa", 2, True)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([HEADER, ROW, ["saw", "Пила", "tarawa", "heavy", ""]], "Row 3, column “load”"),
        ([HEADER, ROW, ["saw", "Пила", "tarawa", "1", "maybe"]], "Row 3, column “pack”: write yes or no"),
        ([HEADER, ROW, [], ["ROPE", *ROW[1:]]], "Row 4, column “id”: this id appears twice"),
        ([HEADER, ROW, ["saw", "Пила"]], "Row 3, column “game”: the row ends here"),
        ([[*HEADER, "weight"], [*ROW, "1"]], "Row 1, column “weight”"),
        ([[*HEADER, "LOAD"], [*ROW, "1"]], "appears twice"),
        ([ROW], "No header row"),
        ([HEADER, *[ROW] * 5100], "5000 rows at most"),
    ],
)
def test_one_bad_row_imports_nothing(rows, cause):
    with pytest.raises(Refusal) as refusal:
        load("x.csv", as_csv(rows))
    assert cause in str(refusal.value)
    assert not Gear.objects.filter(id="rope").exists()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("text", ["=1+1", "+1 to Aim", "-2", "@SUM(A1)", "'=already", "'plain"])
def test_a_cell_like_a_formula_stays_text_and_comes_back(extension, text):
    Perk.objects.filter(id="tough").update(text_en=text)
    data = importer.export(KINDS["perks"], extension)
    if extension == "xlsx":
        assert {cell.data_type for row in openpyxl.load_workbook(io.BytesIO(data)).active for cell in row}.isdisjoint(
            "f"
        )
    else:
        cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    Perk.objects.update(text_en="")
    load(f"x.{extension}", data, KINDS["perks"])
    assert Perk.objects.get(id="tough").text_en == text


def test_a_workbook_that_is_cut_off_or_unpacks_too_large():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 51 * 1024 * 1024)
    for data, code in ((as_xlsx([HEADER])[:900], "not_a_workbook"), (bomb.getvalue(), "too_large")):
        with pytest.raises(Refusal) as refusal:
            load("x.xlsx", data)
        assert refusal.value.code == code


def test_the_admin_shows_what_will_change_before_it_does(stranger):
    stranger.force_login(AdminFactory(), "campaign.accounts.backend.AnyCaseBackend")
    path, data = "/admin/catalog/gear/file/", as_csv([HEADER, ROW, ["shovel", "Заступ", "tarawa", "1", ""]])
    preview = stranger.post(f"{path}import", {"file": SimpleUploadedFile("x.csv", data)}).text
    rows = {dom.text(row[0]): dom.text(row[1]) for row in dom.select(preview, ".planned tr") if row[0].tag == "th"}
    assert {name: change == "new row" for name, change in rows.items()} == {"id": False, "rope": True, "shovel": False}
    assert not Gear.objects.filter(id="rope").exists()
    stranger.post(
        f"{path}import", {name: dom.values(preview, f"[name={name}]", "value")[0] for name in ("name", "data")}
    )
    assert "Заступ" in stranger.get(f"{path}export.csv").content.decode("utf-8-sig")


def test_the_admin_asks_which_of_two_readings_is_right(stranger):
    def send(form, **changes):
        fields = {field.name: field.value for field in dom.select(form, "[type=hidden]")}
        return stranger.post(path, fields | changes).text

    stranger.force_login(AdminFactory(), "campaign.accounts.backend.AnyCaseBackend")
    path, rows = "/admin/catalog/gear/file/import", [["id", "game", "name_en"], ["diner", "road", "Café"]]
    assert not dom.select(stranger.post(path, {"file": SimpleUploadedFile("x.csv", as_csv(rows))}).text, "samp")
    asked = stranger.post(path, {"file": SimpleUploadedFile("x.csv", as_csv(rows, encoding="cp1252"))}).text
    assert (dom.texts(asked, "samp"), dom.select(asked, ".planned")) == (["diner,road,Cafй", "diner,road,Café"], [])
    named = send(dom.only(asked, "#encoding-form"), encoding="windows-1252", preview="1")
    assert ("Café" in dom.text(named), Gear.objects.filter(id="diner").exists()) == (True, False)
    send(dom.select(named, "#content form")[-1])
    assert Gear.objects.get(id="diner").name_en == "Café"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('id,game,name_en\nx,road,"Open quote\ny,road,Y\n', "Row 2, column “name_en”: a quote opens here"),
        ('id;game;name_en\nx;road;X\ny;road;"Cut o', "Row 3, column “name_en”: a quote opens here"),
        ("id,game,name_en,load\nx,road,X,1 2", "Row 2, column “load”"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        load("x.csv", text.encode())


def test_other_worksheets_may_hold_anything_but_more_rows():
    def workbook(*others):
        book, file = openpyxl.load_workbook(io.BytesIO(as_xlsx([HEADER, ROW]))), io.BytesIO()
        second = book.create_sheet(index=0)
        for row in others:
            second.append(row)
        book.save(file)
        return file.getvalue()

    with pytest.raises(Refusal, match="Several worksheets"):
        load("x.xlsx", workbook(HEADER, ["net", *ROW[1:]]))
    with pytest.raises(Refusal, match="Row 2, column “load”: this cell holds a formula"):
        load("x.xlsx", as_xlsx([HEADER, [*ROW[:3], "=1+1", "no"]]))
    assert [row.id for row in load("x.xlsx", workbook(["Total", "=1+1"]))] == ["rope"]


def test_a_preview_names_each_column_and_its_confirmation_overwrites_no_later_edit(stranger):
    stranger.force_login(AdminFactory(), "campaign.accounts.backend.AnyCaseBackend")
    rows = [
        ["id", "name_en", "effects.1.kind", "effects.1.amount", "effects.1.track"],
        ["tough", "Tougher", "box", 3, "health"],
    ]
    path = "/admin/catalog/perk/file/import"
    preview = stranger.post(path, {"file": SimpleUploadedFile("perks.csv", as_csv(rows))}).text
    assert [dom.texts(row, "td") for row in dom.select(preview, ".planned tr")][-1] == ["effects.1.amount", "1", "3"]
    form = {field.get("name"): field.get("value") for field in dom.select(preview, "#content [type=hidden]")}
    load("perks.csv", as_csv([["id", "name_en"], ["tough", "Edited since"]]), KINDS["perks"])
    assert "edited after your preview" in stranger.post(path, form).text
    assert Perk.objects.get(id="tough").name_en == "Edited since"

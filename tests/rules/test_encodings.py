import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.catalog.files import importer
from rules.catalog.rows import KINDS
from rules.encodings import TwoReadings, read_text
from rules.refusal import Refusal

CELLS = ["Верёвка, 10 м", "АК-47", "ПП", "Ё", "±5 №3", "M1 «Гаранд»", "BARпулемёт", "Rope", "!!!???", "charset=cp1251"]
BEYOND_CYRILLIC = ["Épée", "2к6", "▼▼", "Café", "🎲🎲", "日本刀"]


def tables(cells):
    rows = st.lists(st.sampled_from(cells), min_size=1, max_size=6)
    return st.builds(
        lambda names, gap: f"id{gap}name\r\n" + "".join(f"r{gap}{one}\r\n" for one in names),
        rows,
        st.sampled_from(",;\t"),
    )


@given(tables(CELLS + BEYOND_CYRILLIC), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_read_however_short_or_odd(text, encoding):
    assert read_text(text.encode(encoding)).text == text


def read_or_asked(text, encoding):
    try:
        return read_text(text.encode(encoding)).text
    except TwoReadings as question:
        assert question.samples.keys() == {"windows-1251", "windows-1252"}
        assert question.samples[f"windows-{encoding[2:]}"] in text
    return read_text(text.encode(encoding), encoding).text


@given(tables([*CELLS, "1к6"]))
def test_windows_1251_is_read_or_asked_about(text):
    assert read_or_asked(text, "cp1251") == text


@given(tables(["Café", "Crème brûlée", "Größe", "naïve – “quoted”", "£5", "Rope"]))
def test_so_is_windows_1252(text):
    assert read_or_asked(text, "cp1252") == text


@pytest.mark.parametrize(("line", "encoding"), [("saw,Пила", "cp1251"), ("cup,Café", "cp1252")])
def test_one_foreign_word_in_a_long_english_file(line, encoding):
    text = "rope,A coil of rope that is ten metres long\n" * 3000 + line
    assert read_or_asked(text, encoding) == text


@pytest.mark.parametrize("kind", KINDS)
def test_a_catalog_saved_by_russian_excel_or_as_json_is_no_question(db, kind):
    for file_format in ("csv", "json"):
        saved = importer.export(KINDS[kind], file_format).decode("utf-8-sig").encode("cp1251", "replace")
        assert read_text(saved, is_our_own=file_format == "json").text == saved.decode("cp1251")


def test_a_nul_is_named_with_its_line():
    with pytest.raises(Refusal, match="NUL") as refusal:
        read_text(b"id,name_en\nrope,A coil of rope\nsaw,A rusty\0 saw\n")
    assert refusal.value.values == {"line": 3}


@pytest.mark.parametrize("name", ["cp1252", "Windows-1252", "LATIN 1"])
def test_a_named_encoding_is_not_second_guessed(name):
    assert read_text("Café".encode("cp1252"), name).text == "Café"


@pytest.mark.parametrize(
    ("data", "encoding", "code"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", "", "not_text"),
        (b"Caf\xe9", "utf-8", "wrong_encoding"),
        (b"Cafe", "klingon", "unknown_encoding"),
        (b"Cafe", "hex", "unknown_encoding"),
    ],
)
def test_refusals(data, encoding, code):
    with pytest.raises(Refusal) as refusal:
        read_text(data, encoding)
    assert refusal.value.code == code

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.encodings import read_text
from rules.refusal import Refusal

CELLS = ["Верёвка, 10 м", "АК-47", "ПП", "Ё", "±5 №3", "M1 «Гаранд»", "BARпулемёт", "Rope", "!!!???", "charset=cp1251"]
BEYOND_CYRILLIC = ["▼▼", "Café", "🎲🎲", "日本刀"]


def tables(cells):
    rows = st.lists(st.sampled_from(cells), min_size=1, max_size=6)
    return st.builds(
        lambda names, gap: f"id{gap}name\r\n" + "".join(f"r{gap}{one}\r\n" for one in names),
        rows,
        st.sampled_from(",;\t"),
    )


@given(tables(CELLS + BEYOND_CYRILLIC), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]))
def test_unicode_is_read_however_short_or_odd(text, encoding):
    assert read_text(text.encode(encoding)).text == text


@given(tables(CELLS))
def test_so_is_windows_1251(text):
    assert read_text(text.encode("cp1251")).text == text


def test_one_russian_word_in_a_long_english_file():
    text = "rope,A coil of rope that is ten metres long\n" * 3000 + "saw,Пила\n"
    assert read_text(text.encode("cp1251")) == (text, "cp1251")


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

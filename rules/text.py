"""Text is read as people type it, and numbers are written as people read them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Meta

DASHES = "‐‑‒–—―−﹘﹣－"
_PLAIN_SIGNS = str.maketrans(dict.fromkeys(DASHES, "-") | {"＋": "+"})
_USUAL_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)}
_LOOSE_LETTERS = str.maketrans(dict.fromkeys("’‘ʼ′`", "'") | {"ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# An accent, but not the breve that makes й a letter of its own; and the marks that only steer the direction of text.
_UNSEEN = re.compile("(?!(?<=и)\u0306)[\u0300-\u036f]|[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[ .!?'\"\u200c\u200d-]*[{_RIGHT_TO_LEFT}])*")


def plain_signs(text: str) -> str:
    """Every kind of dash becomes a hyphen. The length stays, so positions still point into the original."""
    return text.translate(_PLAIN_SIGNS)


def usual_width(text: str) -> str:
    """Full-width digits, letters and signs, as East Asian keyboards type them, become plain ones. The length stays."""
    return text.translate(_USUAL_WIDTH)


def fold(text: str) -> str:
    """Text is compared in this form: no case, ё as е, one kind of dash and of space."""
    return " ".join(plain_signs(unicodedata.normalize("NFKC", text)).casefold().replace("ё", "е").split())


def loosely(text: str) -> str:
    """Text is searched in this form: folded, and with no accents and one kind of apostrophe."""
    if text.isascii():
        return fold(text).replace("`", "'")
    bare = _UNSEEN.sub("", unicodedata.normalize("NFD", fold(text.replace("´", "'"))))
    return unicodedata.normalize("NFC", bare).translate(_LOOSE_LETTERS)


def isolated(text: str) -> str:
    """In this form a Hebrew or Arabic name, or an override that hides in one, cannot reorder the numbers beside it."""
    return _RIGHT_TO_LEFT_RUN.sub("\u2068\\g<0>\u2069", _OVERRIDES.sub("", text))


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def addition(base: int, modifier: int) -> str:
    """The result is `47 − 5 = 42`, or just the number when nothing is added."""
    if not modifier:
        return minus(base)
    return f"{minus(base)} {'−' if modifier < 0 else '+'} {abs(modifier)} = {minus(base + modifier)}"


def one_of(words: Iterable[str]) -> Meta:
    """A stored word must be among these, even in a file that was edited by hand."""
    return Meta(pattern=rf"\A(?:{'|'.join(words)})\Z")

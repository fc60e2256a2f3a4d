"""Text as people type it, and numbers as people read them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from msgspec import Meta

DASHES = "‐‑‒–—―−﹘﹣－"
_PLAIN_SIGNS = str.maketrans(dict.fromkeys(DASHES, "-") | {"＋": "+"})
_USUAL_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)}


def plain_signs(text: str) -> str:
    """Every kind of dash as a hyphen. The length stays, so positions still point into the original."""
    return text.translate(_PLAIN_SIGNS)


def usual_width(text: str) -> str:
    """Full-width digits, letters and signs, as East Asian keyboards type them, as plain ones. The length stays."""
    return text.translate(_USUAL_WIDTH)


def fold(text: str) -> str:
    """The form in which text is compared and searched: no case, ё as е, one kind of dash and of space."""
    return " ".join(plain_signs(unicodedata.normalize("NFKC", text)).casefold().replace("ё", "е").split())


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def addition(base: int, modifier: int) -> str:
    """`47 − 5 = 42`, or just the number when nothing is added."""
    if not modifier:
        return minus(base)
    return f"{minus(base)} {'−' if modifier < 0 else '+'} {abs(modifier)} = {minus(base + modifier)}"


def one_of(words: Iterable[str]) -> Meta:
    """For a stored word that must be among these, as in a file edited by hand."""
    return Meta(pattern=rf"\A(?:{'|'.join(words)})\Z")

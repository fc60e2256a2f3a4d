"""A `::: gm` block is cut out of a text before any Markdown is read, so no mistake in the markup can show it."""

from __future__ import annotations

import re
from typing import NamedTuple

_START = re.compile(r"(?<!:)(?P<colons>:{3,}+)[^\S\n]*+(?:gm|гм|мастер|ведущий)\b", re.I)
_MARK = re.compile(
    r"^[^\S\n]*+(?P<fence>```|~~~)|(?<!:)(?P<colons>:{3,}+)(?:[^\S\n]*+(?P<word>\w)|(?=[^\S\n]*+$))", re.M
)


class Part(NamedTuple):
    text: str
    is_for_the_gm: bool


def _end_of_block(text: str, opening: re.Match[str]) -> tuple[int, int]:
    """The result is where its words end, and where its last mark does. One that never closes runs to the end."""
    opened, fence = [opening["colons"]], None
    for mark in _MARK.finditer(text, opening.end()):
        if mark["fence"] and fence in (None, mark["fence"]):
            fence = None if fence else mark["fence"]
        elif fence:
            continue
        elif mark["word"]:
            opened.append(mark["colons"])
        elif len(mark["colons"]) >= len(opened[-1]):
            opened.pop()
            if not opened:
                return mark.span()
    return len(text), len(text)


def parts_of(text: str) -> list[Part]:
    parts, place = [], 0
    while opening := _START.search(text, place):
        end, after = _end_of_block(text, opening)
        parts += [Part(text[place : opening.start()].strip(), False), Part(text[opening.end() : end].strip(), True)]
        place = after
    return [part for part in (*parts, Part(text[place:].strip(), False)) if part.text]


def has_gm_blocks(text: str) -> bool:
    return bool(_START.search(text))


def without_gm_blocks(text: str) -> str:
    return "\n\n".join(part.text for part in parts_of(text) if not part.is_for_the_gm) if has_gm_blocks(text) else text


def with_gm_blocks_of(earlier: str, text: str) -> str:
    """Someone who has never seen the blocks has written `text`. They follow it."""
    blocks = [part.text for part in parts_of(earlier) if part.is_for_the_gm]
    return "\n\n".join(filter(None, (text, *(f"::: gm\n{block}\n:::" for block in blocks))))

"""Bytes become text by one call of a library. Where it finds more than one reading, a person is asked."""

from __future__ import annotations

import math
from typing import NamedTuple

from charset_normalizer import from_bytes

from rules.refusal import Phrase, Refusal

UNICODE = ["utf_8", "utf_16"]
# Russian Excel saves CSV in the first of these, and a Western one in the second.
CYRILLIC, WESTERN = "cp1251", "cp1252"
NAMES = {CYRILLIC: "windows-1251", WESTERN: "windows-1252"}
CLEAN = 0.1  # Below this much chaos, the library itself looks for no better reading.
SAMPLE = 120


class Decoded(NamedTuple):
    text: str
    encoding: str


class TwoReadings(Refusal):
    def __init__(self, readings: list[Decoded]) -> None:
        cause = Phrase("This file is not in Unicode, and can be read in two ways. Choose its encoding.")
        super().__init__("which_encoding", cause)
        # Both encodings have one letter for each byte, so the readings first differ at the same place.
        place = next(at for at, letter in enumerate(readings[0].text) if letter != readings[1].text[at])
        start = max(place - SAMPLE // 4, readings[0].text.rfind("\n", 0, place) + 1)
        lines = {NAMES[one.encoding]: one.text[start : start + SAMPLE].partition("\n")[0].strip() for one in readings}
        self.samples = dict(sorted(lines.items()))


def read_text(data: bytes, encoding: str = "", *, is_our_own: bool = False) -> Decoded:
    """An `encoding` is one that a person has named. A file of Shirma's own is never a question."""
    found = Decoded(_in_named_encoding(data, encoding), encoding) if encoding else _recognised(data, is_our_own)
    if "\0" in found.text:
        line = found.text.count("\n", 0, found.text.index("\0")) + 1
        cause = Phrase("This file is not text: line {line} has the character NUL. Save it again as UTF-8.")
        raise Refusal("not_text", cause, line=line)
    return found


def _recognised(data: bytes, is_our_own: bool) -> Decoded:
    """The library is asked for every reading, since it would find sound UTF-8 implausible for a word like 2к6."""
    allowed = [*UNICODE, CYRILLIC, *(() if is_our_own else [WESTERN])]
    matches = list(from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False))
    in_unicode = [one for one in matches if set(UNICODE).intersection(one.could_be_from_charset)]
    # An English sheet whose dice are written 2к6 looks Western, so a Western reading is always put to a person.
    is_russian = [one.encoding for one in matches if one.chaos < CLEAN] == [CYRILLIC]
    plausible = [one for one in matches if one.encoding == CYRILLIC or not is_russian]
    readings = [Decoded(str(one), one.encoding) for one in in_unicode[:1] or plausible]
    if not readings:
        raise Refusal("not_text", Phrase("This file is not text, or it is cut off."))
    if len(readings) > 1 and 0 not in data:
        raise TwoReadings(readings)
    return readings[0]


def _in_named_encoding(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Refusal("wrong_encoding", Phrase("This file is not in the encoding {name}."), name=encoding) from None
    except (LookupError, ValueError):
        cause = Phrase("There is no encoding “{name}”. Usual ones are utf-8, windows-1251 and windows-1252.")
        raise Refusal("unknown_encoding", cause, name=encoding[:40]) from None

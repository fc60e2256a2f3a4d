from __future__ import annotations

import math
from typing import NamedTuple

from charset_normalizer import from_bytes

from rules.refusal import Phrase, Refusal

# As Russian Excel saves CSV. Allowing Windows-1252 too would misread a long English file with one Russian word.
WINDOWS_1251 = "cp1251"
_ENCODINGS = ["utf_8", WINDOWS_1251, "utf_16", "utf_16_le", "utf_16_be"]


class Decoded(NamedTuple):
    text: str
    encoding: str


def read_text(data: bytes, encoding: str = "") -> Decoded:
    """The bytes are read in the encoding that a person has named, or else in the likeliest one that fits."""
    if encoding:
        return Decoded(_in_named_encoding(data, encoding), encoding)
    # Left to judge what looks like prose, the library refuses or misreads short files full of signs and ids.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    texts = [Decoded(str(match), match.encoding) for match in fitting if "\0" not in str(match)]
    if not texts:
        raise Refusal("not_text", Phrase("This file is not text, or it is cut off."))
    return min(texts, key=lambda found: (found.encoding != "utf_8", found.encoding != WINDOWS_1251))


def _in_named_encoding(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Refusal("wrong_encoding", Phrase("This file is not in the encoding {name}."), name=encoding) from None
    except (LookupError, ValueError):
        cause = Phrase("There is no encoding “{name}”. Usual ones are utf-8, windows-1251 and windows-1252.")
        raise Refusal("unknown_encoding", cause, name=encoding[:40]) from None


def decode(data: bytes) -> str:
    return read_text(data).text

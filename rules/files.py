"""The JSON and ZIP files that people bring are read within limits."""

from __future__ import annotations

import io
import re
import zipfile
from typing import Any

import msgspec
from django.utils.translation import gettext

from rules.encodings import read_text
from rules.refusal import Phrase, Refusal

MEGABYTE = 1024 * 1024
MAX_DEPTH = 40
_STRING = re.compile(rb'"[^"]*"')
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_SQUARE = bytes.maketrans(b"{}", b"[]")


class FileTooLarge(Refusal):
    status = 413


def check_size(size: int, megabytes: int) -> None:
    if size > megabytes * MEGABYTE:
        raise FileTooLarge("too_large", Phrase("This file is larger than {limit} MB."), limit=megabytes)


def json_bytes(data: bytes, encoding: str = "") -> bytes:
    """The JSON is returned as UTF-8 with no BOM, once it is known not to be nested too deeply."""
    if not data or data.isspace():
        raise Refusal("empty_file", Phrase("This file is empty."))
    return checked_json(read_text(data, encoding, is_our_own=True).text.encode())


def checked_json(data: bytes) -> bytes:
    if b"\\u0000" in data and _NUL.search(data):  # no database column takes it
        raise damaged(gettext("it holds the character NUL."))
    # Most strings hold no bracket and go by plain replacing: a pattern's matches would take ten times the memory.
    structure = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_SQUARE, _NOT_STRUCTURE)
    brackets = _STRING.sub(b"", structure.replace(b'""', b""))
    for _level in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or b"[" * MAX_DEPTH in brackets:
        raise _too_deep()
    return data


def _too_deep() -> Refusal:
    return Refusal("too_deep", Phrase("This file is nested more than {limit} levels deep."), limit=MAX_DEPTH)


def read_json(data: bytes, shape: Any = Any) -> Any:
    """`data` is in UTF-8."""
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise damaged_at(*misfit(error)) from None
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError:
        raise Refusal("wrong_encoding", Phrase("This file is not in the encoding {name}."), name="UTF-8") from None
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte ([0-9]+)\)", str(error))
        line = data.count(b"\n", 0, int(byte[1]) if byte else len(data)) + 1
        cause = Phrase("This file is not JSON, or it is cut off. Reading stopped at line {line}.")
        raise Refusal("bad_json", cause, line=line) from None


def misfit(error: msgspec.ValidationError) -> tuple[str, str]:
    """The result is the path to a value that does not fit its type, and the cause in the reader's language."""
    said, _separator, where = str(error).partition(" - at ")
    path = where.rpartition("`$")[2].strip(".`").replace("[...]", "")
    if field := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", said, re.S):
        cause = gettext("it is missing.") if field[1] == "missing required" else gettext("there is no such field.")
        return f"{path}.{field[2][:60]}".lstrip("."), cause
    if ", got `" in said:
        return path, gettext("this is the wrong kind of value.")
    if said.endswith("of length >= 1"):
        return path, gettext("it is empty.")
    if longest := re.search(r"of length <= ([0-9]+)", said):
        return path, gettext("it is longer than {limit}.").format(limit=longest[1])
    return path, gettext("this value is out of range.")


def damaged_at(place: str, cause: str) -> Refusal:
    """`place` is in the file's own names, so that a person can find it there."""
    return Refusal(
        "damaged_file", Phrase("This file is damaged at “{place}”: {cause}"), place=place[:200], cause=cause[:400]
    )


def damaged(cause: object) -> Refusal:
    return Refusal("damaged_file", Phrase("This file is damaged: {cause}"), cause=str(cause)[:300])


def check_zip(data: bytes, megabytes: int) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:
        raise Refusal("not_a_workbook", Phrase("This file is not an XLSX workbook, or it is cut off.")) from None
    if unpacked > megabytes * MEGABYTE:
        raise FileTooLarge("too_large", Phrase("Unpacked, this file is larger than {limit} MB."), limit=megabytes)

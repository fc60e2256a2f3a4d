"""Reading the JSON and ZIP files that people bring, within limits."""

from __future__ import annotations

import io
import re
import zipfile
from typing import Any

import msgspec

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
    """The same JSON as UTF-8 with no BOM, once it is known not to be nested too deeply."""
    if not data.strip():
        raise Refusal("empty_file", Phrase("This file is empty."))
    data = read_text(data, encoding).text.encode()
    if b"\\u0000" in data and _NUL.search(data):  # no database column takes it
        raise damaged("NUL")
    # Most strings hold no bracket and go by plain replacing: a pattern's matches would take ten times the memory.
    structure = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_SQUARE, _NOT_STRUCTURE)
    brackets = _STRING.sub(b"", structure.replace(b'""', b""))
    for _level in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or b"[" * MAX_DEPTH in brackets:
        raise Refusal("too_deep", Phrase("This file is nested more than {limit} levels deep."), limit=MAX_DEPTH)
    return data


def read_json(data: bytes, shape: Any = Any) -> Any:
    """`data` comes from `json_bytes`."""
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise damaged(error) from None
    except msgspec.DecodeError as error:
        raise Refusal(
            "bad_json", Phrase("This file is not JSON, or it is cut off: {cause}"), cause=str(error)[:200]
        ) from None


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

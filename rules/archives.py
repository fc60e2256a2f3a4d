"""A zip is read within limits, and without the litter that systems and editors leave in a folder."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from rules.files import MEGABYTE, FileTooLarge, damaged
from rules.refusal import Phrase


def is_a_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def _is_litter(path: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in PurePosixPath(path).parts)


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    """Russian Windows writes names in its old code page, which agrees with the format's own on plain letters."""
    try:
        with zipfile.ZipFile(io.BytesIO(data), metadata_encoding=_names_encoding(data)) as archive:
            yield archive, [one for one in archive.infolist() if not one.is_dir() and not _is_litter(one.filename)]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise damaged(error) from None


def _names_encoding(data: bytes) -> str:
    """macOS writes names in UTF-8 without saying so."""
    try:
        zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8").close()
    except UnicodeDecodeError:
        return "cp866"
    return "utf-8"


def names_in_zip(data: bytes) -> list[str]:
    with _opened(data) as (_archive, members):
        return [one.filename for one in members]


def members_of(data: bytes, extensions: Collection[str], megabytes: int, most: int) -> list[tuple[str, bytes]]:
    """A file with any other extension comes empty."""
    with _opened(data) as (archive, members):
        wanted = {one for one in members if PurePosixPath(one.filename).suffix.lower() in extensions}
        if len(members) > most or sum(one.file_size for one in wanted) > megabytes * MEGABYTE:
            cause = Phrase("This zip may hold {count} files at most, and {limit} MB once it is unpacked.")
            raise FileTooLarge("too_large", cause, limit=megabytes, count=most)
        return [(one.filename, archive.read(one) if one in wanted else b"") for one in members]

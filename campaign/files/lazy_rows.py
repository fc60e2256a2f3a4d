"""A file's log, rolls and pictures are left as text, since reading them all at once takes five times the room."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, overload

import msgspec

from campaign.files import format as shapes
from rules.encodings import read_text
from rules.files import MEGABYTE, checked_json, damaged_at, json_bytes, misfit, read_json
from rules.refusal import Phrase, Refusal

LONG_PARTS = {"rolls": shapes.RollRow, "entries": shapes.EntryRow, "pictures": shapes.PictureRow}
LARGEST_TO_GUESS = 20 * MEGABYTE  # guessing an encoding takes several copies of the file
OPENING = 32  # These bytes hold only the name of the format, which tells UTF-8 from UTF-16.
CHECKED_AT_ONCE = 100
Row = TypeVar("Row")


class Rows(Sequence[Row]):
    """Each row is read anew whenever it is asked for."""

    def __init__(self, name: str, texts: list[msgspec.Raw], shape: type[Row]) -> None:
        self.name, self.texts, self.decoder = name, texts, msgspec.json.Decoder(shape)

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Row]:
        return map(self._read, range(len(self)))

    @overload
    def __getitem__(self, place: int) -> Row: ...
    @overload
    def __getitem__(self, place: slice) -> list[Row]: ...
    def __getitem__(self, place: int | slice) -> Row | list[Row]:
        return list(map(self._read, range(len(self))[place])) if isinstance(place, slice) else self._read(place)

    def put(self, place: int, row: Row) -> None:
        self.texts[place] = msgspec.Raw(msgspec.json.encode(row))

    def _read(self, place: int) -> Row:
        try:
            return self.decoder.decode(self.texts[place])
        except msgspec.ValidationError as error:
            path, cause = misfit(error)
            raise damaged_at(f"{self.name}[{place}].{path}".rstrip("."), cause) from None
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise Refusal("wrong_encoding", Phrase("This file is not in the encoding {name}."), name="UTF-8") from None


def _in_utf8(data: bytes) -> bytes:
    if len(data) <= LARGEST_TO_GUESS:
        return json_bytes(data)
    opening = read_text(data[:OPENING], is_our_own=True)
    return data if opening.text.encode() == data[:OPENING] else json_bytes(data, opening.encoding)


def open_table_file(data: bytes) -> shapes.TableFile:
    data = _in_utf8(data)
    shapes.check_header(data, shapes.TABLE)
    parts: dict[str, Any] = read_json(data, dict[str, msgspec.Raw])
    texts = {name: _texts(name, parts[name]) for name in LONG_PARTS if name in parts}
    the_rest = checked_json(msgspec.json.encode(parts | {name: [] for name in texts}))
    file: shapes.TableFile = read_json(the_rest, shapes.TableFile)
    for name, found in texts.items():
        setattr(file, name, Rows(name, found, LONG_PARTS[name]))
    return file


def _texts(name: str, part: msgspec.Raw) -> list[msgspec.Raw]:
    try:
        texts = msgspec.json.decode(part, type=list[msgspec.Raw])
    except msgspec.ValidationError as error:
        raise damaged_at(name, misfit(error)[1]) from None
    for start in range(0, len(texts), CHECKED_AT_ONCE):
        checked_json(b",".join(texts[start : start + CHECKED_AT_ONCE]))
    return texts

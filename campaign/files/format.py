"""Exported files have these shapes. A change that older files do not fit needs a new version."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated, Any, Literal

from django.utils.translation import gettext
from msgspec import Meta, Struct

from rules.files import damaged_at, json_bytes, read_json
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_ID, MAX_NAME, MAX_PROSE

VERSION = 3
TABLE, CHARACTER, SCENES, PACK = "shirma-table", "shirma-character", "shirma-scenes", "shirma-pack"
MAX_TABLE_MEGABYTES = 300
MAX_CHARACTER_MEGABYTES = 2
MAX_SCENES_MEGABYTES = 25
_FOREIGN = {
    TABLE: Phrase("This is not a table exported from Shirma."),
    CHARACTER: Phrase("This is not a character exported from Shirma."),
    PACK: Phrase("This is not a pack exported from Shirma."),
    SCENES: Phrase("These are not scenes exported from Shirma."),
}

Number = Annotated[int, Meta(ge=0, le=MAX_ID - 1_000_000)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Word = Annotated[str, Meta(max_length=40)]
Audience = Literal["all", "group", "private", "blind"]
Values = dict[str, Any]
Catalog = dict[str, list[Values]]


class Strict(Struct, forbid_unknown_fields=True, kw_only=True, gc=False):
    pass


class TableRow(Strict):
    game: Word
    name: Name
    day: Number
    settings: Values
    seq: Number
    last_number: Number
    archived: bool


class PieceRow(Strict):
    number: Number
    removed: bool


class GroupRow(PieceRow):
    name: Name
    scene_state: Values
    state: Values


class SeatRow(PieceRow):
    name: Name
    role: Literal["gm", "player", "screen", "waiting"]
    owner: bool
    links: Number


class SheetRow(PieceRow, kw_only=True):
    kind: Word
    name: Name
    notes: Annotated[str, Meta(max_length=MAX_PROSE)]
    group: Number
    seat: Number | None
    locked: bool
    retired: bool
    hidden: bool
    style_state: Values
    body: Values
    bio: Annotated[str, Meta(max_length=MAX_PROSE)] = ""
    portrait: Number | None = None
    farewell_state: Values = {}
    status_state: list[Values] = []
    withheld: list[Values] = []


class RollRow(PieceRow):
    kind: Word
    sheet: Number | None
    slot: Word
    day: Number
    scene: Number
    audience: Audience
    readers: str
    open: bool
    parent: Number | None
    state: Values


class RecordRow(PieceRow):
    kind: Word
    group: Number | None
    sheet: Number | None
    parent: Number | None
    open: bool
    state: Values
    made_by: Number = 0


class EntryRow(Strict):
    seq: Number
    time: Annotated[datetime, Meta(tz=True)]
    action: Word
    seat: Number
    sheet: Number | None
    roll: Number | None
    audience: Audience
    readers: str
    message: Word
    public: Values
    personal: dict[Annotated[str, Meta(pattern=r"^[0-9]{1,9}$")], Values]
    secret: Values
    changes: list[tuple[Word, Number, Annotated[list[str | int], Meta(min_length=1)], Any, Any]]
    topics: Annotated[str, Meta(pattern=r"^(?: |[a-z-]+(?::[0-9]{1,9})? )*$")]
    refers: list[Number]
    amends: list[Number]
    revealed: bool
    abandoned_by: Number | None
    undone_by: Number | None


class PictureRow(Strict):
    number: Number
    seat: Number
    image: bytes  # WebP in base64; empty once freed


class Header(Struct):
    format: Any = None
    version: Any = None


class TableFile(Strict):
    format: str
    version: int
    table: TableRow
    catalog: Catalog
    groups: list[GroupRow]
    seats: list[SeatRow]
    sheets: list[SheetRow]
    records: list[RecordRow]
    rolls: list[RollRow]
    entries: list[EntryRow]
    pictures: list[PictureRow] = []


class CharacterFile(Strict):
    format: str
    version: int
    game: Word
    name: Name
    notes: Annotated[str, Meta(max_length=MAX_PROSE)]
    kind: Word
    body: Values
    catalog: Catalog
    hidden: bool = False
    bio: Annotated[str, Meta(max_length=MAX_PROSE)] = ""
    portrait: bytes = b""
    statuses: list[Values] = []  # those that last until the GM lifts them


class ScenesFile(Strict):
    format: str
    version: int
    game: Word
    scenes: list[Values]
    pictures: dict[Number, bytes] = {}  # WebP in base64, by the ids that the scenes use


def open_file(data: bytes, wanted: str, shape: Any) -> Any:
    data = json_bytes(data)
    check_header(data, wanted)
    return read_json(data, shape)


def _header(data: bytes) -> Header:
    found = read_json(data, Header | list[Any] | str | float | bool | None)
    return found if isinstance(found, Header) else Header()


def format_of(data: bytes) -> Any:
    return _header(data).format


def check_header(data: bytes, wanted: str) -> None:
    header = _header(data)
    if header.format != wanted:
        raise Refusal("foreign_file", _FOREIGN[wanted])
    if isinstance(header.version, int) and header.version > VERSION:
        raise Refusal("newer_file", Phrase("This file comes from a newer Shirma. Upgrade this one to open it."))
    if header.version not in range(1, VERSION + 1):
        raise damaged_at("version", gettext("this value is out of range."))

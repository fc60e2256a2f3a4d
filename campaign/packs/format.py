"""A pack has this shape, whether it was exported as JSON or written as an adventure in TOML."""

from __future__ import annotations

import tomllib
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from campaign.actions.notes import MOST_PAGES
from campaign.actions.preparations import PREPARED, Extra, Prepared
from campaign.engine.records import MAX_KEPT
from campaign.files import format as shapes
from campaign.files.scenes import prepared_in
from rules.encodings import read_text
from rules.files import check_size, damaged, damaged_at, json_bytes, misfit
from rules.refusal import Phrase, Refusal
from sheets.models import stored

MAX_MEGABYTES = shapes.MAX_SCENES_MEGABYTES
MAX_TOML_MEGABYTES = 1  # It is written by hand, and reading it is slow.
MAX_PICTURES = 300
Kept = Annotated[list[shapes.Values], Meta(max_length=MAX_KEPT)]


class OfferedSheet(shapes.Strict):
    """The GM has built this character on the table, and offers it to newcomers."""

    sheet: Extra
    line: Annotated[str, Meta(max_length=200)] = ""


class Pack(shapes.Strict, omit_defaults=True):
    format: str = ""
    version: int = 0
    game: shapes.Word = ""  # An adventure names none.
    settings: shapes.Values = {}
    rows: shapes.Catalog = {}
    off: list[str] = []  # the rows that are switched off, each as `kind:id`
    characters: Annotated[list[str], Meta(max_length=MAX_KEPT)] = []  # the ids of rows, to be put on offer
    sheets: Annotated[list[OfferedSheet], Meta(max_length=MAX_KEPT)] = []
    note: Any = None  # An adventure has only this one.
    notes: Annotated[list[shapes.Values], Meta(max_length=MOST_PAGES)] = []  # each with the arguments of `note.write`
    handouts: Kept = []  # each with those of `handout.add`
    # These are as in `adventures.py`, and each may also have its `cast` as it stands.
    scenes: Annotated[list[shapes.Values], Meta(max_length=PREPARED.most)] = []
    pictures: Annotated[dict[shapes.Number, bytes], Meta(max_length=MAX_PICTURES)] = {}  # WebP in base64


def from_toml(text: str) -> Pack:
    try:
        return msgspec.convert(tomllib.loads(text), Pack)
    except msgspec.ValidationError as error:
        raise damaged_at(*misfit(error)) from None
    except (ValueError, RecursionError) as error:
        raise damaged(error) from None


def open_pack(name: str, data: bytes, encoding: str = "") -> Pack:
    """A file of prepared scenes is a pack too."""
    check_size(len(data), MAX_MEGABYTES)
    if name.lower().endswith(".toml"):
        check_size(len(data), MAX_TOML_MEGABYTES)
        pack = from_toml(read_text(data, encoding).text)
    elif shapes.format_of(data := json_bytes(data, encoding)) == shapes.SCENES:
        file: shapes.ScenesFile = shapes.open_file(data, shapes.SCENES, shapes.ScenesFile)
        scenes = [as_in_an_adventure(one) for one in prepared_in(file)]
        pack = Pack(game=file.game, scenes=scenes, pictures=file.pictures)
    else:
        pack = shapes.open_file(data, shapes.PACK, Pack)
    if pack == Pack(format=pack.format, version=pack.version, game=pack.game):
        raise Refusal("empty_file", Phrase("This pack has nothing in it."))
    return pack


def as_in_an_adventure(scene: Prepared) -> shapes.Values:
    values: shapes.Values = stored(scene)
    parts = [{"do": "scene.add_handout", **one["handout"]} for one in values.pop("handouts")]
    parts += [{"do": "scene.add_clock", **one["clock"]} for one in values.pop("clocks")]
    setup: shapes.Values = values.pop("setup")
    del values["played"]
    return values | setup | {"parts": parts}

"""Foundry's files come one by one, several at once, or in a zip, and in any order."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

import yaml
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Converted, ForeignFiles
from campaign.core.state import TableState
from campaign.files import format as shapes
from rules.archives import is_a_zip, members_of
from rules.encodings import read_text
from rules.files import MAX_DEPTH, MEGABYTE, FileTooLarge, check_size, damaged, json_bytes, read_json
from rules.refusal import Phrase, Refusal
from sheets.own.settings import RULES, as_stored, rules_of
from sheets.words import naming_the_file

MAX_MEGABYTES = 10  # of all the files together, unpacked
MOST_FILES = 3000
SHEETS, ITEMS = (".toml", ".txt"), (".json", ".yml", ".yaml", ".db")
_OF_A_SHEET = {"rollFormula", "rollResults", "character", "npc"}
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _toml(data: bytes, encoding: str) -> dict[str, Any]:
    check_size(len(data), 1)
    try:
        return tomllib.loads(read_text(data, encoding).text)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_toml", Phrase("This is not TOML: {cause}"), cause=str(error)[:200]) from None


def _yaml(text: str) -> list[Any]:
    """An alias could make a small file a huge value, and the fast loader has no limit of its own on nesting."""
    try:
        depth = 0
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise Refusal("bad_yaml", Phrase("This YAML uses aliases, which Shirma does not read."))
            if depth > MAX_DEPTH:
                raise _too_deep()
        return list(yaml.load_all(text, _LOADER))
    except (yaml.YAMLError, ValueError) as error:
        raise damaged(" ".join(str(error).split())) from None


def _documents(name: str, data: bytes, encoding: str) -> list[Any]:
    if _extension(name) in (".yml", ".yaml"):
        return _yaml(read_text(data, encoding).text)
    text = json_bytes(data, encoding)
    return (
        [read_json(line) for line in text.splitlines() if line.strip()]
        if _extension(name) == ".db"
        else [read_json(text)]
    )


def _unpacked(name: str, data: bytes) -> list[tuple[str, bytes]]:
    return members_of(data, (*SHEETS, *ITEMS), MAX_MEGABYTES, MOST_FILES) if is_a_zip(data) else [(name, data)]


def _too_much() -> Refusal:
    cause = Phrase("Foundry's files may take {limit} MB together, and be {count} at most.")
    return FileTooLarge("too_large", cause, limit=MAX_MEGABYTES, count=MOST_FILES)


def _too_deep() -> Refusal:
    return Refusal("too_deep", Phrase("This file is nested more than {limit} levels deep."), limit=MAX_DEPTH)


def _entries(document: Any) -> Iterator[dict[str, Any]]:
    """A file is one item, a list of them, or a compendium's export that has such a list."""
    if isinstance(document, list):
        for one in document:
            yield from _entries(one)
    elif isinstance(document, dict) and "name" in document and document.keys() & {"system", "data"}:
        yield document
    elif isinstance(document, dict):
        yield from _entries(document.get("items") or document.get("entries") or [])


def takes(name: str, data: bytes, encoding: str) -> bool:
    if is_a_zip(data) or _extension(name) in (".txt", ".yml", ".yaml", ".db"):
        return True
    if _extension(name) == ".toml":
        return bool(_toml(data, encoding).keys() & _OF_A_SHEET)
    return not str(shapes.format_of(json_bytes(data, encoding))).startswith("shirma-")


def _sheet_in(name: str, data: bytes, encoding: str) -> dict[str, Any] | None:
    """A zip may also hold a text that is no TOML, such as a licence."""
    is_a_stray_text = _extension(name) == ".txt" and b"rollFormula" not in data.replace(b"\0", b"")
    if _extension(name) not in SHEETS or is_a_stray_text:
        return None
    return sheet if (sheet := _toml(data, encoding)).keys() & _OF_A_SHEET else None


def _converted(state: TableState, unpacked: Sequence[tuple[str, bytes]], encoding: str) -> Converted:
    # The libraries that read HTML take a tenth of a second to load, and only an import needs them.
    from campaign.own.foundry.items import Conversion, item_from
    from campaign.own.foundry.sheet import rules_from

    left_out: list[str] = []
    rules, settings, items, unread = rules_of(state.settings), {}, list[dict[str, Any]](), []
    for name, data in unpacked:
        with naming_the_file(name if len(unpacked) > 1 else ""):
            if sheet := _sheet_in(name, data, encoding):
                rules = rules_from(sheet, rules, left_out.append)
                settings[RULES] = as_stored(rules)
            elif _extension(name) in ITEMS and (found := list(_entries(_documents(name, data, encoding)))):
                items += found
            else:
                unread.append(name)
    if not (settings or items):
        raise Refusal("foreign_file", Phrase("This is neither a pack, nor a sheet or moves of Foundry's PbtA system."))
    if len(items) > MOST_FILES:
        raise _too_much()
    rows = Conversion(rules, state.settings.catalog.rows, left_out.append).run([*map(item_from, items)])
    if unread:
        left_out.append(_("Files with no sheet or item: {names}").format(names=", ".join(unread)[:500]))
    return Converted(settings, rows, left_out)


def convert(state: TableState, files: Sequence[tuple[str, bytes]], encoding: str) -> Converted:
    unpacked = sorted(one for name, data in files for one in _unpacked(name, data))
    if len(unpacked) > MOST_FILES or sum(len(data) for _name, data in unpacked) > MAX_MEGABYTES * MEGABYTE:
        raise _too_much()
    try:
        return _converted(state, unpacked, encoding)
    except RecursionError:
        raise _too_deep() from None


FOUNDRY = ForeignFiles(
    gettext_lazy(
        "This game also takes a Foundry PbtA sheet (TOML) and moves (JSON or YAML): one file, many, or a zip."
    ),
    (*SHEETS, *ITEMS, ".zip"),
    takes,
    convert,
)

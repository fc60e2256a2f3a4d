"""An entry stores names as text. For one that came from a template, it also keeps that name in every language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from campaign.models import Entry
from rules.catalog.models import in_readers_language
from sheets.models import Sheet

KEY = "translated_names"
_AS_TYPED = ("comment", "by", "edits", KEY)


def add_translations(entry: Entry, sheets: Iterable[Sheet]) -> None:
    """Each part gets only the names that it holds itself, so nobody learns of a sheet that is hidden from them."""
    known = {sheet.name: sheet.translations for sheet in sheets if sheet.translations}
    for part in (entry.public, *entry.personal.values(), entry.secret) if known else ():
        if named := {text: known[text] for text in _texts(part) if text in known}:
            part[KEY] = named


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from (text for name, inner in value.items() if name not in _AS_TYPED for text in _texts(inner))
    elif isinstance(value, list):
        yield from (text for inner in value for text in _texts(inner))


def translated(part: Mapping[str, Any]) -> Mapping[str, Any]:
    """One part of an entry gets its names in the reader's language."""
    if KEY not in part:
        return part
    names = {stored: in_readers_language(texts) for stored, texts in part[KEY].items()}
    swapped: dict[str, Any] = _swapped(dict(part), names)
    return swapped


def _swapped(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: one if name in _AS_TYPED else _swapped(one, names) for name, one in value.items() if name != KEY}
    if isinstance(value, list):
        return [_swapped(one, names) for one in value]
    return names.get(value, value) if isinstance(value, str) else value

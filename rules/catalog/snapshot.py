"""The whole catalog is held in memory, and read again only after an edit."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rules.catalog.models import Revision
from rules.catalog.models.base import LANGUAGES
from rules.catalog.rows import KINDS, Values


@dataclass(frozen=True)
class Snapshot:
    stamp: str
    rows: dict[str, dict[str, Values]]  # kind → id → row, with each text as {language: text}
    derived: dict[object, Any] = field(default_factory=dict)  # what a game makes of the rows, kept as long as they are


_latest: list[Snapshot] = []


def current() -> Snapshot:
    stamp = Revision.current()
    held = next((snapshot for snapshot in _latest if snapshot.stamp == stamp), None)
    if held is None:
        held = Snapshot(
            stamp, {name: {row["id"]: _by_language(row) for row in kind.all()} for name, kind in KINDS.items()}
        )
        _latest[:] = [held]
    return held


def with_rows(added: dict[str, dict[str, Values]]) -> Snapshot:
    """The result is the catalog as it will be once these rows are saved."""
    now = current()
    if not added:
        return now
    rows = {name: {one: _by_language(row) for one, row in added.get(name, {}).items()} for name in KINDS}
    return Snapshot(f"{now.stamp}+{secrets.token_hex(8)}", {name: now.rows[name] | rows[name] for name in KINDS})


@cache
def _texts(names: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Each column that holds a text in one language comes with its stem and that language."""
    parts = ((name, *name.rpartition("_")) for name in names)
    return [(name, stem, language) for name, stem, _separator, language in parts if language in LANGUAGES]


def _by_language(row: Values) -> Values:
    values: Values = {
        name: list(map(_by_language, value)) if type(value) is list else value for name, value in row.items()
    }
    for name, stem, language in _texts(tuple(row)):
        values.setdefault(stem, {})[language] = values.pop(name)
    return values

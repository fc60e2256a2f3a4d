"""The whole catalog in memory, read again only after an edit."""

from __future__ import annotations

from dataclasses import dataclass, field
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


def _by_language(row: Values) -> Values:
    values: Values = {}
    for name, value in row.items():
        stem, _separator, language = name.rpartition("_")
        if language in LANGUAGES:
            values.setdefault(stem, {})[language] = value
        else:
            values[name] = [_by_language(detail) for detail in value] if isinstance(value, list) else value
    return values

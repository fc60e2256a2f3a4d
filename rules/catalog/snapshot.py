"""The whole catalog is held in memory, and read again only after an edit. A table's own rows are laid over it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from rules.catalog.models import Revision
from rules.catalog.models.base import LANGUAGES
from rules.catalog.rows import KINDS, Values

SECRET = "secret"  # Only a table's own row can have this key.
Rows = dict[str, dict[str, Values]]  # kind → id → row


@dataclass(frozen=True)
class OwnRow:
    number: int  # of the record that holds it
    kind: str
    values: Values
    secret: bool

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.values["id"]

    @cached_property
    def plain(self) -> Values:
        """A column that a later release has added gets its default."""
        return KINDS[self.kind].filled(self.values)

    @cached_property
    def by_language(self) -> Values:
        return by_language(self.plain) | {SECRET: self.secret}


@dataclass(frozen=True)
class Snapshot:
    stamp: str  # of the server's catalog
    rows: Rows  # with each text as {language: text}
    plain: Rows  # as files and forms have them
    own: dict[tuple[str, str], OwnRow] = field(default_factory=dict)  # by kind and id
    doubled: frozenset[tuple[str, str]] = frozenset()  # Only an undo could bring two own rows with one id.
    derived: dict[object, Any] = field(default_factory=dict)  # what a game makes of the rows, kept as long as they are


_latest: list[Snapshot] = []


def current() -> Snapshot:
    stamp = Revision.current()
    held = next((snapshot for snapshot in _latest if snapshot.stamp == stamp), None)
    if held is None:
        plain = {name: kind.by_id() for name, kind in KINDS.items()}
        rows = {name: {one: by_language(row) for one, row in some.items()} for name, some in plain.items()}
        held = Snapshot(stamp, rows, plain)
        _latest[:] = [held]
    return held


def with_own_rows(server: Snapshot, own_rows: Sequence[OwnRow]) -> Snapshot:
    """An own row takes the place of the server's row with its id."""
    own = {row.key: row for row in own_rows}
    rows, plain = dict(server.rows), dict(server.plain)
    for kind in {kind for kind, _id in own}:
        added = {row_id: row for (its_kind, row_id), row in own.items() if its_kind == kind}
        plain[kind] = _in_order(plain[kind] | {row_id: row.plain for row_id, row in added.items()})
        rows[kind] = _in_order(rows[kind] | {row_id: row.by_language for row_id, row in added.items()})
    return Snapshot(server.stamp, rows, plain, own, frozenset(row.key for row in own_rows if own[row.key] is not row))


def _in_order(rows: dict[str, Values]) -> dict[str, Values]:
    return dict(sorted(rows.items(), key=lambda pair: pair[1]["order"]))


@cache
def _texts(names: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Each column that holds a text in one language comes with its stem and that language."""
    parts = ((name, *name.rpartition("_")) for name in names)
    return [(name, stem, language) for name, stem, _separator, language in parts if language in LANGUAGES]


def by_language(row: Values) -> Values:
    values: Values = {
        name: list(map(by_language, value)) if type(value) is list else value for name, value in row.items()
    }
    for name, stem, language in _texts(tuple(row)):
        values.setdefault(stem, {})[language] = values.pop(name)
    return values

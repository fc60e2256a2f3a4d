"""A table's settings also give the catalog as that table has it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any

from rules.catalog import snapshot
from rules.catalog.rows import Values
from rules.refusal import Phrase, Refusal
from rules.text import fold

_EVERY_ROW = ContextVar("every row", default=False)


@contextmanager
def every_row_offered() -> Iterator[None]:
    """What was written before a row was retired or switched off, such as a ready character, still gets that row."""
    token = _EVERY_ROW.set(True)
    try:
        yield
    finally:
        _EVERY_ROW.reset(token)


class Settings(dict[str, Any]):
    @cached_property
    def catalog(self) -> snapshot.Snapshot:
        return snapshot.current()

    def is_off(self, kind: str, row_id: str) -> bool:
        return f"{kind}:{row_id}" in self.get("switched_off", ())

    def offered(self, kind: str) -> list[Values]:
        """Offered rows are those that can be newly taken at this table."""
        rows = self.catalog.rows[kind].values()
        return [row for row in rows if _EVERY_ROW.get() or not (row["retired"] or self.is_off(kind, row["id"]))]

    def row(self, kind: str, typed: str, among: list[Values] | None = None) -> Values:
        wanted = fold(typed).replace("_", "-").replace(" ", "-")
        for row in self.offered(kind) if among is None else among:
            if row["id"] == wanted:
                return row
        raise Refusal("no_such_row", Phrase("This table's catalog has no “{row}”."), row=typed)

    def picked(self, kind: str, typed: Iterable[str], held: Iterable[str]) -> list[Values]:
        """Each row comes once. One that a sheet holds already may stay, though it is no longer offered."""
        every = self.catalog.rows[kind]
        allowed = [*self.offered(kind), *(every[one] for one in held if one in every)]
        return list({row["id"]: row for row in (self.row(kind, one, allowed) for one in typed)}.values())

"""A table's settings also give the catalog as that table has it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, TypeVar

from rules.catalog import snapshot
from rules.catalog.rows import Values
from rules.refusal import Phrase, Refusal
from rules.text import fold

MOST_REMEMBERED = 500
T = TypeVar("T")
_EVERY_ROW = ContextVar("every row", default=False)
_SECRET_ROWS = ContextVar("secret rows", default=False)


@contextmanager
def _set(variable: ContextVar[bool], value: bool) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def every_row_offered() -> AbstractContextManager[None]:
    """What was written before a row was retired or switched off, such as a ready character, still gets that row."""
    return _set(_EVERY_ROW, True)


def secret_rows_offered(to_a_gm: bool) -> AbstractContextManager[None]:
    """Outside this, no secret row is offered, so code that forgets to say who is asking leaks nothing."""
    return _set(_SECRET_ROWS, to_a_gm)


class Settings(dict[str, Any]):
    read_catalog: Callable[[], snapshot.Snapshot] = staticmethod(snapshot.current)  # A table has its own way.

    @cached_property
    def catalog(self) -> snapshot.Snapshot:
        return self.read_catalog()

    @cached_property
    def _off(self) -> frozenset[str]:
        return frozenset(self.get("switched_off", ()))

    def is_off(self, kind: str, row_id: str) -> bool:
        return f"{kind}:{row_id}" in self._off

    def is_hidden(self, row: Values) -> bool:
        return bool(row.get(snapshot.SECRET)) and not _SECRET_ROWS.get()

    def remembered(self, name: object, make: Callable[[], T]) -> T:
        """What is made of the offered rows is kept with the catalog, so that its length costs a roll nothing."""
        key, derived = (name, self._off, _EVERY_ROW.get(), _SECRET_ROWS.get()), self.catalog.derived
        made: T = derived[key] if key in derived else make()
        if len(derived) > MOST_REMEMBERED:
            derived.clear()
        derived[key] = made
        return made

    def offered(self, kind: str) -> list[Values]:
        """Offered rows are those that can be newly taken at this table. The list is shared, and must not be changed."""

        def is_offered(row: Values) -> bool:
            return _EVERY_ROW.get() or not (row["retired"] or self.is_off(kind, row["id"]) or self.is_hidden(row))

        return self.remembered(kind, lambda: [*filter(is_offered, self.catalog.rows[kind].values())])

    def row(self, kind: str, typed: str, among: list[Values] | None = None) -> Values:
        wanted = fold(typed).replace("_", "-").replace(" ", "-")
        rows = self.offered(kind) if among is None else among
        by_name = (row for row in rows if fold(typed) in map(fold, filter(None, row["name"].values())))
        if found := next((row for row in rows if row["id"] == wanted), None) or next(by_name, None):
            return found
        raise Refusal("no_such_row", Phrase("This table's catalog has no “{row}”."), row=typed)

    def picked(self, kind: str, typed: Iterable[str], held: Iterable[str]) -> list[Values]:
        """Each row comes once. One that a sheet holds already may stay, though it is no longer offered."""
        every = self.catalog.rows[kind]
        allowed = [*self.offered(kind), *(every[one] for one in held if one in every)]
        return list({row["id"]: row for row in (self.row(kind, one, allowed) for one in typed)}.values())

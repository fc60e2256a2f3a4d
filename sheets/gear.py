"""These functions work on whole lists of gear: a sheet's, and the catalog's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.lists import next_id
from rules.stacks import count_of
from sheets.settings import Settings


def with_its_count(item: Any) -> str:
    return in_readers_language(item.name) + (f" ×{item.count}" if count_of(item) > 1 else "")


def restock(
    held: Sequence[Any],
    rows: Sequence[dict[str, Any]],
    make: Callable[..., Any],
    finish: Callable[[Any, dict[str, Any]], Any] = lambda item, row: item,
) -> tuple[Any, ...]:
    """The rows become items. One that is already held, by name, keeps its id and what the rows leave out."""
    unclaimed, items = list(held), []
    for row in rows:
        values = {field: value for field, value in row.items() if field != "name"}
        same = next((item for item in unclaimed if row["name"] in item.name.values()), None)
        if same:
            unclaimed.remove(same)
            items.append(finish(replace(same, **values), row))
        else:
            items.append(finish(make(id=next_id([*held, *items]), name={"": row["name"]}, **values), row))
    return tuple(sorted(items, key=lambda item: item.id))


def catalog_gear(kinds: Sequence[str], settings: Settings, game: str, *, offered: bool = True) -> list[dict[str, Any]]:
    """Several catalogs make one list. A row whose id an earlier catalog has goes by that of its kind and its own."""
    return settings.remembered((tuple(kinds), game, offered), lambda: _as_one_list(kinds, settings, game, offered))


def _as_one_list(kinds: Sequence[str], settings: Settings, game: str, offered: bool) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    taken: set[str] = set()
    for kind in kinds:
        every = settings.catalog.rows[kind]
        for row in settings.offered(kind) if offered else every.values():
            if row.get("game", game) == game:
                row_id = f"{kind}-{row['id']}" if row["id"] in taken else row["id"]
                found[row_id] = row if row_id == row["id"] else row | {"id": row_id}
        taken.update(one for one, row in every.items() if row.get("game", game) == game)
    return list(found.values())

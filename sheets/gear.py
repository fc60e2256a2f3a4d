"""Writing a whole list of gear at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from rules.lists import next_id


def restock(
    held: Sequence[Any],
    rows: Sequence[dict[str, Any]],
    make: Callable[..., Any],
    finish: Callable[[Any, dict[str, Any]], Any] = lambda item, row: item,
) -> tuple[Any, ...]:
    """The items that the rows describe. One already there, by name, keeps its id and what rows leave out."""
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

"""Two stored values differ at some paths, and a value can be read or replaced at such a path."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from typing import Any

ABSENT = {"$": "absent"}  # in place of a key or an item that is not there


def differences(before: Any, after: Any, path: Sequence[Any] = ()) -> Iterator[tuple[list[Any], Any, Any]]:
    """A step of a path is a key, or the id of a list's item."""
    if before == after:
        return
    if _has_ids(before) and _has_ids(after):
        before, after = ({item["id"]: item for item in items} for items in (before, after))
    if isinstance(before, dict) and isinstance(after, dict) and ABSENT not in (before, after):
        for key in before | after:
            yield from differences(before.get(key, ABSENT), after.get(key, ABSENT), [*path, key])
    else:
        yield list(path), before, after


def _has_ids(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) and isinstance(item.get("id"), int) for item in value)


def with_value(whole: Any, path: list[Any], value: Any) -> Any:
    """The result is a copy of `whole` with `value` at the path."""
    if not path:
        return copy.deepcopy(value)
    step, *rest = path
    items = {item["id"]: item for item in whole} if isinstance(whole, list) else dict(whole)
    if not rest and value == ABSENT:
        items.pop(step, None)
    else:
        items[step] = with_value(items.get(step), rest, value)
    return [items[key] for key in sorted(items)] if isinstance(whole, list) else items


def value_at(whole: Any, path: Sequence[Any]) -> Any:
    for step in path:
        items = {item["id"]: item for item in whole} if _has_ids(whole) else whole
        whole = items.get(step, ABSENT) if isinstance(items, dict) else ABSENT
    return whole

"""The engine works out what an action changed, so that no action has to say."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from campaign.models import Entry, Table
from sheets.models import Piece

Tracked = Piece | Table | Entry
Change = list[Any]  # kind, id, path, before, after
ABSENT = {"$": "absent"}  # in place of a key or an item that is not there


def snapshot(piece: Tracked) -> bytes:
    return msgspec.json.encode({name: getattr(piece, name) for name in piece.tracked})


def kind_of(piece: Tracked) -> str:
    return type(piece).__name__.lower()


def changes(piece: Tracked, before: bytes | None) -> list[Change]:
    """A new piece has one change, that it is no longer removed: taking that back is all an undo needs."""
    if before is None:
        return [[kind_of(piece), piece.number, ["removed"], True, False]]
    after = snapshot(piece)
    if after == before:
        return []
    found = differences(msgspec.json.decode(before), msgspec.json.decode(after))
    return [[kind_of(piece), piece.number, *difference] for difference in found]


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

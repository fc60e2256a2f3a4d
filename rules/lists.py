"""The items of a sheet's lists have ids and stay in the order of those, so that a change can name one item."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol, TypeVar

from rules.refusal import Phrase, Refusal

MAX_ITEMS = 100


class Listed(Protocol):
    @property
    def id(self) -> int: ...


L = TypeVar("L", bound=Listed)


def next_id(items: Iterable[Listed]) -> int:
    return max((item.id for item in items), default=0) + 1


def item_at(items: Iterable[L], item_id: int) -> L:
    for item in items:
        if item.id == item_id:
            return item
    raise Refusal("no_such_item", Phrase("That item is not on the list, or is no longer there."))


def without(items: tuple[L, ...], item_id: int) -> tuple[L, ...]:
    item_at(items, item_id)
    return tuple(item for item in items if item.id != item_id)


def put(items: tuple[L, ...], new: L) -> tuple[L, ...]:
    """The item is added, or replaces the one with its id."""
    others = [item for item in items if item.id != new.id]
    if len(others) >= MAX_ITEMS:
        raise Refusal("list_full", Phrase("This list may have {limit} items at most."), limit=MAX_ITEMS)
    return tuple(sorted([*others, new], key=lambda item: item.id))

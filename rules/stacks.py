"""An item may be a stack of like things. Its load and its price are those of one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules import lists
from rules.refusal import Phrase, Refusal

MAX_COUNT = 9999
MAX_PRICE = 9_999_999
MAX_MONEY = 999_999_999
Gear = tuple[Any, ...]


def can_be_stacked(item: Any) -> bool:
    """A game without trade has no stacks. If its items have a count, their load is that of them all."""
    return hasattr(item, "price")


def count_of(item: Any) -> int:
    return item.count if can_be_stacked(item) else 1


def load_of(gear: Iterable[Any]) -> int:
    return sum(item.load * count_of(item) for item in gear)


def take(gear: Gear, item_id: int, count: int | None = None) -> tuple[Any, Gear]:
    """The result is what was taken, and what is left. With no `count`, it is the whole stack."""
    item = lists.item_at(gear, item_id)
    if count is None or count == count_of(item):
        return item, lists.without(gear, item_id)
    if count > count_of(item):
        raise Refusal("too_few", Phrase("There are only {count} of these."), count=count_of(item))
    return replace(item, count=count), lists.put(gear, replace(item, count=item.count - count))


def with_one_used(gear: Gear, item_id: int) -> Gear:
    return take(gear, item_id, 1)[1]


def add(gear: Gear, item: Any, *, from_a_stack: bool = False) -> tuple[int, Gear]:
    """An item joins its very like, if either belongs to a stack. The result has the id that it is under."""
    for held in gear if can_be_stacked(item) else ():
        is_alike = replace(item, id=held.id, count=held.count) == held and held.count + item.count <= MAX_COUNT
        if is_alike and (from_a_stack or max(held.count, item.count) > 1):
            return held.id, lists.put(gear, replace(held, count=held.count + item.count))
    return lists.next_id(gear), lists.put(gear, replace(item, id=lists.next_id(gear)))

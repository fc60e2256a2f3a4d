"""A sheet stores only what has been set on it. The table's rules say what that means."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.moves import Bonus, Hold
from rules.own.values import COUNTED, MOST, Held, Option, Value

MAX_STAT = 99
NEXT, LASTING = "next", "lasting"


class Item(Struct, frozen=True):
    id: int
    name: dict[str, str]
    load: int = 0
    count: int = 1
    price: int = 0


class Body(Struct, frozen=True):
    values: dict[str, Any] = {}
    limits: dict[str, Annotated[int, Meta(ge=0, le=MOST)]] = {}  # the sheet's own maximum of a resource
    gear: tuple[Item, ...] = ()
    money: int = 0

    def value(self, declared: Value) -> Held:
        return declared.held(self.values.get(declared.id), self.limits.get(declared.id, 0))

    def most(self, declared: Value) -> int:
        """A value with no maximum gives 0."""
        return declared.bounds(self.limits.get(declared.id, 0))[1] % MOST


class Hero(Body, frozen=True):
    stats: dict[str, Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)]] = {}
    playbook: str = ""
    moves: tuple[str, ...] = ()  # taken later
    bonuses: tuple[Bonus, ...] = ()
    holds: tuple[Hold, ...] = ()
    marked_for: int = 0  # the roll whose miss has marked experience, which a better outcome takes back


class Npc(Body, frozen=True):
    revealed: bool = False  # players see all of the values
    names: dict[str, str] = {}


B = TypeVar("B", bound=Body)


def with_value(body: B, declared: Value, value: Held) -> B:
    return replace(body, values=body.values | {declared.id: value})


def moved(body: B, declared: Value, by: int, option: str = "") -> B:
    """A count moves, and stops at its bounds. A tick or an option is set, or cleared if `by` is negative."""
    now = body.value(declared)
    if declared.kind in COUNTED and isinstance(now, int):
        return with_value(body, declared, declared.held(now + by, body.limits.get(declared.id, 0)))
    if declared.kind == "tick":
        return with_value(body, declared, by >= 0)
    if isinstance(now, list):
        return with_value(
            body, declared, declared.held([*now, option] if by >= 0 else [one for one in now if one != option])
        )
    if declared.kind == "one" and (by >= 0 or now == option):
        return with_value(body, declared, declared.held(option if by >= 0 else ""))
    return body


def ticked(body: Body, values: Sequence[Value]) -> Iterator[tuple[str, Option]]:
    """Each tick and each picked option comes with a key of its own."""
    for declared in values:
        now = body.value(declared) if declared.options or declared.kind == "tick" else None
        if now is True:
            yield declared.id, declared
        picked = now if isinstance(now, list) else [now]
        yield from ((f"{declared.id}:{option.id}", option) for option in declared.options if option.id in picked)

"""Items may cross between the saved party and those whom a load leaves alone. Each must exist once afterwards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from rules import stacks
from rules.fallout.dweller import Item

Gear = tuple[Item, ...]


class Held(NamedTuple):
    sheet: int
    item: Item


class Step(NamedTuple):
    """A step is what one entry of the log took from sheets, and put on them. An item's count is how many it moved."""

    gone: Sequence[Held]
    came: Sequence[Held]


class Origin(NamedTuple):
    sheet: int
    item: int | None  # its id there at the save, or None if it has been got since


Origins = Counter[Origin]  # of so many things in one stack


def _take(origins: dict[tuple[int, int], Origins], held: Held) -> Origins:
    """What a stack has got since the save leaves it first."""
    stack = origins.setdefault((held.sheet, held.item.id), Counter())
    taken = Counter(islice(stack.elements(), held.item.count))
    stack -= taken
    return taken + Counter({Origin(held.sheet, held.item.id): held.item.count - taken.total()})


def _follow(steps: Iterable[Step]) -> tuple[dict[tuple[int, int], Origins], list[tuple[Origin, Held]]]:
    """Moved items are traced to where they came from, by their sheet and id now. Those parted with are listed too."""
    origins: dict[tuple[int, int], Origins] = {}
    parted_with = []
    for step in steps:
        in_transit = [(held, _take(origins, held)) for held in step.gone]
        for arrival in step.came:
            stack, wanted = origins.setdefault((arrival.sheet, arrival.item.id), Counter()), arrival.item.count
            for _held, things in (one for one in in_transit if one[0].item.name == arrival.item.name):
                these = Counter(islice(things.elements(), wanted))
                things -= these
                stack += these
                wanted -= these.total()
            stack += Counter({Origin(arrival.sheet, None): wanted})
        for held, things in in_transit:
            parted_with += [(one, Held(held.sheet, replace(held.item, count=count))) for one, count in things.items()]
    return origins, parted_with


def _with_fewer(gear: Gear, item_id: int | None, by: int) -> Gear:
    fewer = (replace(item, count=item.count - by) if item.id == item_id else item for item in gear)
    return tuple(item for item in fewer if item.count > 0)


def after_a_load(
    saved: Mapping[int, Gear], now: Mapping[int, Gear], outsiders: Collection[int], steps: Iterable[Step]
) -> dict[int, Gear]:
    """A gift between a saved sheet and an outsider stands, whichever way it went."""
    origins, parted_with = _follow(steps)
    gear = {**saved, **{sheet: now[sheet] for sheet in outsiders}}
    from_outside = [held for origin, held in parted_with if origin.sheet in outsiders and held.sheet not in outsiders]
    for (sheet, item_id), stack in origins.items():
        for origin, count in stack.items():
            if origin.sheet in saved and sheet in outsiders:
                gear[origin.sheet] = _with_fewer(gear[origin.sheet], origin.item, count)
            elif origin.sheet in outsiders and sheet not in outsiders:
                holder = sheet if sheet in saved else origin.sheet  # the load removes an enemy who came since
                there = (item for item in now.get(sheet, ()) if item.id == item_id)
                from_outside += [Held(holder, replace(item, count=min(count, item.count))) for item in there]
    for sheet, item in from_outside:
        if sheet in gear:
            gear[sheet] = stacks.add(gear[sheet], item)[1]
    return gear


def money_after_a_load(
    saved: Mapping[int, int],
    outsiders: Mapping[int, int],
    paid: Mapping[int, int],
    deposits: Mapping[tuple[int, int], int],
) -> dict[int, int]:
    """Each sheet has `paid` so much to outsiders, less what it has got from them, and that stands.

    What it never had at the save is taken back: from the outsiders, and if they have spent it, from the others.
    `deposits` are by outsider and stash. What is left of them in a stash that the load removes goes back.
    """
    money = {sheet: saved.get(sheet, 0) - paid.get(sheet, 0) for sheet in {*saved, *paid}}
    owed = -sum(min(0, amount) for amount in money.values())
    settled = {**outsiders, **{sheet: max(0, money[sheet]) for sheet in saved}}
    for (outsider, stash), amount in deposits.items():
        back = 0 if stash in saved else max(0, min(amount, money.get(stash, 0)))
        settled[outsider], money[stash] = settled[outsider] + back, money.get(stash, 0) - back
    for sheet, amount in settled.items():
        settled[sheet], owed = max(0, amount - owed), max(0, owed - amount)
    return settled

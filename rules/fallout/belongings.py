"""Items may cross between the saved party and those whom a load leaves alone. Each must exist once afterwards."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules import lists
from rules.fallout.dweller import Item

Gear = tuple[Item, ...]


class Held(NamedTuple):
    sheet: int
    item: Item


class Step(NamedTuple):
    """A step is what one entry of the log took from sheets, and put on them."""

    gone: Sequence[Held]
    came: Sequence[Held]


class Origin(NamedTuple):
    sheet: int
    item: int | None  # its id there at the save, or None if it has been got since


def _follow(steps: Iterable[Step]) -> tuple[dict[tuple[int, int], Origin], list[tuple[Origin, Held]]]:
    """Moved items are traced to where they came from, by their sheet and id now. Those parted with are listed too."""
    origins: dict[tuple[int, int], Origin] = {}
    parted_with = []
    for step in steps:
        arrivals = list(step.came)
        for held in step.gone:
            origin = origins.pop((held.sheet, held.item.id), Origin(held.sheet, held.item.id))
            same = next((one for one in arrivals if one.item.name == held.item.name), None)
            if same:
                arrivals.remove(same)
                origins[same.sheet, same.item.id] = origin
            else:
                parted_with.append((origin, held))
        origins |= {(one.sheet, one.item.id): Origin(one.sheet, None) for one in arrivals}
    return origins, parted_with


def after_a_load(
    saved: Mapping[int, Gear], now: Mapping[int, Gear], outsiders: Collection[int], steps: Iterable[Step]
) -> dict[int, Gear]:
    """A gift between a saved sheet and an outsider stands, whichever way it went."""
    origins, parted_with = _follow(steps)
    gear = {**saved, **{sheet: now[sheet] for sheet in outsiders}}
    from_outside = [held for origin, held in parted_with if origin.sheet in outsiders and held.sheet not in outsiders]
    for (sheet, item_id), origin in origins.items():
        if origin.sheet in saved and sheet in outsiders:
            gear[origin.sheet] = tuple(item for item in gear[origin.sheet] if item.id != origin.item)
        elif origin.sheet in outsiders and sheet not in outsiders:
            holder = sheet if sheet in saved else origin.sheet  # the load removes an enemy who came since
            from_outside += [Held(holder, item) for item in now.get(sheet, ()) if item.id == item_id]
    for sheet, item in from_outside:
        if sheet in gear:
            gear[sheet] = lists.put(gear[sheet], replace(item, id=lists.next_id(gear[sheet])))
    return gear

"""A load goes back over a stretch of the log. Some of its entries stand, and some things in it changed hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import Q
from msgspec.structs import replace

from campaign.core.differences import ABSENT
from campaign.engine.changes import Change
from campaign.engine.play import Play
from campaign.fallout.actions.saves import SAVED_FIELDS, Save
from campaign.log.entries import UNDOING
from campaign.log.passages import SPEECH
from campaign.models import Entry
from rules.fallout.belongings import Gear, Held, Step
from rules.fallout.dweller import Item

_TRANSFERS = ("gear.give", "gear.take", "gear.buy", "gear.sell", "money.", "style.give")
_OUTLASTS_A_LOAD = (["body", "fate"], ["body", "aftermath"])  # a new game session ends the second


def stretch_since(play: Play, save: Save, outsiders: Collection[int]) -> list[Entry]:
    """The stretch begins at the save or its last load. The saved party's many rolls are abandoned, and left out."""
    later = Entry.objects.filter(table=play.table, seq__gt=save.seq).order_by("seq")
    last_load = later.filter(action="fallout.load", undone_by=None).values_list("seq", flat=True).last()
    read = ("seq", "action", "message", "sheet", "roll", "changes", "refers", "undone_by", "abandoned_by", "public")
    matters = Q(roll=None) | Q(sheet__in=outsiders)
    return list(later.filter(matters, seq__gte=last_load or 0).only(*read))


def standing_entries(play: Play, save: Save, stretch: Sequence[Entry], outsiders: Collection[int]) -> list[int]:
    """Awards, joins, notes and settings stand, as does all that concerns only those who were not saved."""
    earlier_load = stretch[0].seq if stretch and stretch[0].action == "fallout.load" else 0
    unmarked = Entry.objects.filter(table=play.table, seq__gt=save.seq, seq__lt=earlier_load, abandoned_by=None)
    in_earlier_stretches = unmarked.values_list("seq", flat=True)
    return [*in_earlier_stretches, *(entry.seq for entry in stretch if _stands(entry, outsiders))]


def _stands(entry: Entry, outsiders: Collection[int]) -> bool:
    if entry.action.startswith("session."):  # Its experience goes back with the sheets, and its recap stays.
        return True
    if entry.action.startswith(_TRANSFERS) and any(number in outsiders for _kind, number, *_rest in entry.changes):
        return True
    if entry.action.startswith("clock.") or any(_is_taken_back(change, outsiders) for change in entry.changes):
        return False
    is_story = entry.roll is not None or entry.message == SPEECH
    return entry.sheet in outsiders or not is_story


def _is_taken_back(change: Change, outsiders: Collection[int]) -> bool:
    kind, number, path, _before, _after = change
    if kind == "sheet":
        is_saved = path[0] in (*SAVED_FIELDS, "status_state", "removed") and path[:2] not in _OUTLASTS_A_LOAD
        return number not in outsiders and is_saved
    return bool(kind == "group" or (kind == "table" and path == ["day"]))


def _uncancelled(stretch: Sequence[Entry]) -> Iterator[Entry]:
    """An entry and its undo cancel out, if both are in the stretch."""
    inside = {entry.seq for entry in stretch}
    for entry in stretch:
        cancels_out = entry.undone_by or (entry.action in UNDOING and inside.issuperset(entry.refers))
        if not cancels_out and entry.action != "fallout.load":
            yield entry


def gear_steps(stretch: Sequence[Entry], *holdings: Mapping[int, Gear]) -> Iterator[Step]:
    """A change to a stack's count does not say what it is a stack of. The last of the `holdings` to have it does."""
    known = {(sheet, item.id): item for gear in holdings for sheet, items in gear.items() for item in items}
    for entry in _uncancelled(stretch):
        gone, came = list[Held](), list[Held]()
        for kind, sheet, path, before, after in entry.changes:
            if kind != "sheet" or path[:2] != ["body", "gear"]:
                continue
            if len(path) == 3 and ABSENT in (before, after):
                item = known[sheet, path[2]] = msgspec.convert(before if after == ABSENT else after, Item)
                (gone if after == ABSENT else came).append(Held(sheet, item))
            elif path[3:] == ["count"] and (by := _number(after, 1) - _number(before, 1)):
                stack = known.get((sheet, path[2]), Item(path[2], {}))
                (came if by > 0 else gone).append(Held(sheet, replace(stack, count=abs(by))))
        yield Step(gone, came)


def _number(value: Any, usual: int) -> int:
    return usual if value == ABSENT else int(value)


def paid_to_outsiders(stretch: Sequence[Entry], outsiders: Collection[int]) -> Counter[int]:
    """Each sheet counts what it has paid to outsiders, less what they have paid to it."""
    paid: Counter[int] = Counter()
    for entry in _uncancelled(stretch):
        purses = (change for change in entry.changes if change[0] == "sheet" and change[2] == ["body", "money"])
        gains = {sheet: _number(after, 0) - _number(before, 0) for _kind, sheet, _path, before, after in purses}
        theirs = sum(gain for sheet, gain in gains.items() if sheet in outsiders)
        for sheet, gain in gains.items():
            if sheet not in outsiders and gain * theirs < 0:  # One payer may have several payees, some of them inside.
                share = min(abs(gain), abs(theirs)) * (1 if theirs > 0 else -1)
                paid[sheet] += share
                theirs -= share
    return paid


def deposits_of(stretch: Sequence[Entry], outsiders: Collection[int]) -> Counter[tuple[int, int]]:
    """Each outsider counts the money that they have handed to each other sheet, and not what they have paid."""
    deposits: Counter[tuple[int, int]] = Counter()
    for entry in (one for one in _uncancelled(stretch) if one.action == "money.give" and one.sheet in outsiders):
        for _kind, sheet, path, before, after in entry.changes:
            if path == ["body", "money"] and sheet not in outsiders:
                deposits[entry.sheet or 0, sheet] += _number(after, 0) - _number(before, 0)
    return deposits


def in_transfers(stretch: Sequence[Entry]) -> set[int]:
    """These sheets have given or got a thing or money."""
    transfers = (entry for entry in stretch if entry.action.startswith(_TRANSFERS))
    return {number for entry in transfers for kind, number, *_rest in entry.changes if kind == "sheet"}


def style_from_outside(stretch: Sequence[Entry], outsiders: Collection[int]) -> Counter[int]:
    """Each saved sheet counts the style dice that outsiders have given it, less those that it has given them."""
    gained: Counter[int] = Counter()
    for entry in (one for one in stretch if one.action == "style.give" and not one.undone_by):
        giver, taker = entry.sheet or 0, entry.public["to"]
        if (giver in outsiders) != (taker in outsiders):
            gained.update({giver: -1, taker: 1})
    return gained


def scenes_played(stretch: Sequence[Entry]) -> list[int]:
    """The result is the records of the prepared scenes that were played."""
    played = (entry for entry in stretch if entry.action == "scene.play" and not entry.undone_by)
    return [number for entry in played for kind, number, *_rest in entry.changes if kind == "record"]

"""What a sheet pays in private stays off the other players' pages until it is revealed, or the scene or day ends.

The sheet keeps each such change beside its real values, and others are shown a copy with those changes taken back.
"""

from __future__ import annotations

import copy
from collections.abc import Collection, Hashable, Sequence
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from campaign.core.differences import ABSENT, value_at, with_value
from sheets.models import Sheet, stored

Field = Literal["body", "style_state", "status_state"]
Moment = tuple[int, int]  # the day, and the id of the sheet's scene


class Withheld(Struct, frozen=True):
    id: int  # the `seq` of the entry
    roll: int | None
    moment: Moment
    changes: list[tuple[Field, list[str | int], Any, Any]]  # with a path, before and after


def _withheld(sheet: Sheet) -> list[Withheld]:
    return msgspec.convert(sheet.withheld, list[Withheld])


def can_be_withheld(path: Sequence[Any], before: Any, after: Any) -> bool:
    """A status of the game's rules, such as being pinned down, is plain to see. So is the end of any status."""
    if path[0] == "status_state":
        return len(path) == 2 and before == ABSENT and not after.get("kind")
    return path[0] in get_args(Field)


def withhold(sheet: Sheet, new: Withheld) -> None:
    sheet.withheld = stored([*(one for one in _withheld(sheet) if one.moment == new.moment), new])


def show_roll(sheet: Sheet, roll: int) -> None:
    sheet.withheld = stored([one for one in _withheld(sheet) if one.roll != roll])


def show_fields(sheet: Sheet, paths: Collection[list[str]]) -> None:
    """A value that is set outright no longer shows what was taken from it."""

    def stays(field: str, path: list[Any], *_values: Any) -> bool:
        return field != "body" or (path[:1] not in paths and path[:2] not in paths)

    sheet.withheld = [
        one | {"changes": [change for change in one["changes"] if stays(*change)]} for one in sheet.withheld
    ]


def show_what_has_changed(sheet: Sheet, earlier: Sheet) -> None:
    """A value that has been put back, as by a load, has nothing more to withhold."""

    def is_as_it_was(field: str, path: Sequence[Any], *_values: Any) -> bool:
        return bool(value_at(getattr(sheet, field), path) == value_at(getattr(earlier, field), path))

    sheet.withheld = [
        one | {"changes": [change for change in one["changes"] if is_as_it_was(*change)]} for one in sheet.withheld
    ]


def forget_what_is_made_up(sheet: Sheet, earlier: Sheet) -> None:
    """Others saw a rest fill a counter that they thought full. From then on, that much less of its cost is withheld."""
    values: dict[Hashable, tuple[Any, Any]] = {}
    withheld = _withheld(sheet)
    for one in reversed(withheld):
        for place, (field, path, before, after) in enumerate(one.changes):
            stored_values = (value_at(getattr(whose, field), path) for whose in (earlier, sheet))
            was, now = values.get((field, *path)) or stored_values
            if was != now and all(type(value) is int for value in (now, before, after)):
                one.changes[place] = field, path, before, sorted((after, now, before))[1]
            values[field, *path] = _taken_back(was, before, after), _taken_back(now, before, after)
    sheet.withheld = stored(withheld)


def without_withheld(sheet: Sheet, now: Moment) -> Sheet:
    if not sheet.withheld:
        return sheet
    shown = copy.copy(sheet)
    for one in reversed(_withheld(sheet)):
        for field, path, before, after in one.changes if one.moment == now else ():
            whole = getattr(shown, field)
            if value_at(whole, path[:-1]) != ABSENT:
                setattr(shown, field, with_value(whole, path, _taken_back(value_at(whole, path), before, after)))
    return shown


def _taken_back(value: Any, before: Any, after: Any) -> Any:
    """A number may have moved since. It moves back by as much, but never past what it was or is."""
    if value == after:
        return before
    if all(type(one) is int for one in (value, before, after)):
        return sorted((value, value + before - after, before))[1]
    if all(isinstance(one, list) for one in (value, before, after)):
        kept = [one for one in value if one in before or one not in after]
        return kept + [one for one in before if one not in after and one not in value]
    return value

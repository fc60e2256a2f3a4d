"""An action's changes decide what pages must draw again."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

import msgspec

from campaign.core.state import TableState
from campaign.engine.changes import Change, Tracked
from campaign.engine.records import RECORD_KINDS
from campaign.models import Entry, Record, Roll
from sheets.models import Sheet

EVERYTHING = "everything"
FOR_THE_GM = "for-the-gm"  # everything, but on no player's page
HOLDINGS = "holdings"  # a seat has gained or lost a sheet, and with it that sheet's private cards
ON_SHOW = "on-show"  # a record that everyone sees has changed
# What a panel may follow, besides the kinds of record.
OF_A_SHEET = (
    "sheet",
    "roll",
    "counted-roll",  # a roll that counts for a record, such as a turn
    "marks",  # the GM's, in a record of the sheet
    "tracks",  # what the shared screen shows of the sheet
)
OF_THE_TABLE = (
    "build",  # some sheet's build has changed
    Entry.STORY,  # the reader's chronicle has changed
    ON_SHOW,
)
_INSIDE_A_SHEET = {"body", "style_state", "notes", "locked"}


def topics(state: TableState, changed: Sequence[tuple[Tracked, bytes | None, list[Change]]], told: str) -> str:
    """`told` are the topics that the action named itself."""
    found = set(told.split())
    for piece, before, changes in changed:
        if isinstance(piece, Roll):
            found.add(f"roll:{piece.sheet or 0}")
            if piece.parent:
                found.add(f"counted-roll:{piece.sheet}")
        elif isinstance(piece, Record):
            found.add(f"{piece.kind}:{piece.sheet}" if piece.sheet else piece.kind)
            if _is_or_was_on_show(piece, before):
                found.add(ON_SHOW)
            if piece.sheet and _marks_have_changed(piece, before):
                found.add(f"marks:{piece.sheet}")
        elif isinstance(piece, Sheet):
            found.add(f"sheet:{piece.number}")
            if any(
                path[0] == "body" and path[1] in state.kind_of(piece).build
                for _kind, _number, path, *_values in changes
            ):
                found.add("build")
            if before is None or _shows_from_outside(state, piece, before, changes):
                found.add(EVERYTHING)
            elif state.settings["screen_tracks"] and _shows_on_screen(state, piece, before):
                found.add(f"tracks:{piece.number}")
            if before is not None:
                found.update(f"{HOLDINGS}:{seat}" for seat in _seats_that_gain_or_lose(piece, changes))
        elif not isinstance(piece, Entry):
            is_secret = all(path == ["scene_state", "secret_danger"] for _kind, _number, path, *_values in changes)
            found.add(FOR_THE_GM if is_secret else EVERYTHING)
    return f" {' '.join(sorted(found))} "


def _is_or_was_on_show(record: Record, before: bytes | None) -> bool:
    kind = RECORD_KINDS[record.kind]
    if kind.is_on_show is None:
        return False
    states = [record.state, *([msgspec.json.decode(before)["state"]] if before else [])]
    return any(kind.is_on_show(msgspec.convert(state, kind.state_type)) for state in states)


def _marks_have_changed(record: Record, before: bytes | None) -> bool:
    names = RECORD_KINDS[record.kind].marks
    was: dict[str, Any] = msgspec.json.decode(before) if before and names else {"removed": True}
    earlier, now = {} if was["removed"] else was["state"], {} if record.removed else record.state
    return any((earlier.get(name) or None) != (now.get(name) or None) for name in names)


def _seats_that_gain_or_lose(sheet: Sheet, changes: list[Change]) -> set[int]:
    seats = set()
    for _kind, _number, path, before, after in changes:
        if path == ["seat"]:
            seats |= {before, after}
        elif path == ["removed"]:
            seats.add(sheet.seat)
    return seats - {None}


def _shows_from_outside(state: TableState, sheet: Sheet, before: bytes, changes: list[Change]) -> bool:
    if any(path[0] not in _INSIDE_A_SHEET for _kind, _number, path, *_values in changes):
        return True
    kind = state.kind_of(sheet)
    return kind.at_a_glance(kind.read(_as_it_was(sheet, before))) != kind.at_a_glance(kind.read(sheet))


def _shows_on_screen(state: TableState, sheet: Sheet, before: bytes) -> bool:
    kind = state.kind_of(sheet)
    earlier, now = kind.read(_as_it_was(sheet, before)), kind.read(sheet)
    return kind.on_screen(earlier, state.settings) != kind.on_screen(now, state.settings)


def _as_it_was(sheet: Sheet, before: bytes) -> Sheet:
    earlier = copy.copy(sheet)
    earlier.body = msgspec.json.decode(before)["body"]
    return earlier

"""Taking an entry's changes back, whatever the action or the game."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

import msgspec

from campaign.engine.changes import ABSENT, Change
from campaign.engine.play import Play
from campaign.engine.records import RECORD_KINDS
from campaign.log.entries import UNDOING
from campaign.models import Entry, Group, Record, Roll, Seat, Table
from rules.refusal import Phrase, Refusal
from sheets.models import Piece, Sheet

PIECES: dict[str, type[Piece]] = {model.__name__.lower(): model for model in (Group, Seat, Sheet, Roll, Record)}
_CREATED = [["removed"], True, False]


class Footprint:
    """What some entries changed and created, and what undoing them would bring back."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.seqs: set[int] = set()
        self.paths: dict[tuple[str, int], list[list[Any]]] = {}
        self.created: set[int] = set()
        self.groups: set[int] = set()  # that something would go back to
        self.reopened: set[tuple[object, ...]] = set()
        self.loads: set[int | None] = set()  # that have already taken their changes back

    def add(self, entry: Entry) -> None:
        self.seqs.add(entry.seq)
        for kind, number, path, before, after in entry.changes:
            self.paths.setdefault((kind, number), []).append(path)
            if kind != "roll" and [path, before, after] == _CREATED:
                self.created.add(number)
            elif path == ["group"]:
                self.groups.add(before)
            elif kind in ("sheet", "record") and (path, after) in ((["removed"], True), (["open"], False)):
                piece = _piece(self.play, kind, number)
                assert isinstance(piece, Sheet | Record)
                self.groups.add(piece.group or 0)
                if isinstance(piece, Record) and RECORD_KINDS[piece.kind].one_at_a_time:
                    self.reopened.add(_place(piece))
            if kind in ("sheet", "group"):
                self.loads.add(entry.abandoned_by)

    def is_built_on_by(self, later: Entry) -> bool:
        return bool(later.changes) and (
            bool(self.seqs.intersection(later.refers))
            or later.sheet in self.created
            or later.seq in self.loads
            or any(map(self._meets, later.changes))
        )

    def _meets(self, change: Change) -> bool:
        kind, number, path, _before, after = change
        if kind == "roll" and path == ["open"]:  # closing a roll says nothing about its result
            return False
        if any(path[: len(own)] == own[: len(path)] for own in self.paths.get((kind, number), ())):
            return True
        if kind == "group" and path == ["removed"] and number in self.groups:
            return True
        is_new_record = kind == "record" and change[2:] == _CREATED
        if self.reopened and is_new_record and _place(_piece(self.play, kind, number)) in self.reopened:
            return True
        if not self.created or kind == "table":
            return False
        if change[2:] == _CREATED:
            piece = _piece(self.play, kind, number)
            return any(getattr(piece, name, None) in self.created for name in ("parent", "sheet", "group"))
        return (kind != "roll" and number in self.created) or (path == ["group"] and after in self.created)


def resting_on(play: Play, entry: Entry) -> list[Entry]:
    """The later entries that still stand and would be wrong without this one, oldest first."""
    footprint, found = Footprint(play), []
    footprint.add(entry)
    later = Entry.objects.filter(table=play.table, seq__gt=entry.seq, undone_by=None).exclude(
        action__in=(*UNDOING, "log.reveal")
    )
    for one in later.only("seq", "sheet", "refers", "changes", "abandoned_by").order_by("seq").iterator():
        if footprint.is_built_on_by(one):
            footprint.add(one)
            found.append(one)
    return found


def reverse(play: Play, entries: Sequence[Entry]) -> None:
    touched = []
    # An imported file may have been edited by hand, and its changes are put to the proof only now.
    try:
        for entry in sorted(entries, key=lambda one: -one.seq):
            for kind, number, (field, *inside), before, _after in reversed(entry.changes):
                touched.append(piece := play.table if kind == "table" else _piece(play, kind, number))
                setattr(piece, field, _with(getattr(piece, field), inside, before))
        for piece in touched:
            _check(play, piece)
    except (AttributeError, LookupError, TypeError, ValueError, msgspec.ValidationError):
        raise Refusal("cannot_undo", Phrase("This entry came from a damaged file, and cannot be undone.")) from None
    for sheet in touched:
        if isinstance(sheet, Sheet) and play.get(Seat, sheet.seat) is None:  # its player has left since
            sheet.seat = None


def _check(play: Play, piece: Piece | Table) -> None:
    for name in piece.tracked:
        piece._meta.get_field(name).get_prep_value(getattr(piece, name))  # type: ignore[union-attr]
    if isinstance(piece, Sheet):
        play.kind_of(piece).read(piece)
    elif isinstance(piece, Record):
        RECORD_KINDS[piece.kind].read(piece)
    elif isinstance(piece, Group):
        piece.scene = piece.scene


def _place(record: Any) -> tuple[object, ...]:
    return record.kind, record.group, record.sheet


def _piece(play: Play, kind: str, number: int) -> Piece | Table:
    return play.get(PIECES[kind], number) or play.find(PIECES[kind], number=number, removed=True)[0]


def _with(whole: Any, path: list[Any], value: Any) -> Any:
    """A copy of `whole` with `value` at the path."""
    if not path:
        return copy.deepcopy(value)
    step, *rest = path
    items = {item["id"]: item for item in whole} if isinstance(whole, list) else dict(whole)
    if not rest and value == ABSENT:
        items.pop(step, None)
    else:
        items[step] = _with(items.get(step), rest, value)
    return [items[key] for key in sorted(items)] if isinstance(whole, list) else items

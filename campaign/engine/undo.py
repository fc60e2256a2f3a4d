"""Taking an entry's changes back, whatever the action or the game."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

from campaign.engine.changes import ABSENT, Change
from campaign.engine.play import Play
from campaign.models import Entry, Group, Record, Roll, Seat, Table
from sheets.models import Piece, Sheet

UNDOING = ("log.undo", "log.take_back")
PIECES: dict[str, type[Piece]] = {model.__name__.lower(): model for model in (Group, Seat, Sheet, Roll, Record)}
_CREATED = [["removed"], True, False]


def is_final(entry: Entry) -> bool:
    """What was revealed has been seen, and a link that was handed out has been used."""
    return entry.action in (*UNDOING, "log.reveal") or any(change[0] == "seat" for change in entry.changes)


class Footprint:
    """What some entries changed and created."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.seqs: set[int] = set()
        self.paths: dict[tuple[str, int], list[list[Any]]] = {}
        self.created: set[int] = set()

    def add(self, entry: Entry) -> None:
        self.seqs.add(entry.seq)
        for kind, number, path, *values in entry.changes:
            self.paths.setdefault((kind, number), []).append(path)
            if kind != "roll" and [path, *values] == _CREATED:
                self.created.add(number)

    def is_built_on_by(self, later: Entry) -> bool:
        return bool(later.changes) and (
            bool(self.seqs.intersection(later.refers))
            or later.sheet in self.created
            or any(map(self._meets, later.changes))
        )

    def _meets(self, change: Change) -> bool:
        kind, number, path, _before, after = change
        if kind == "roll" and path == ["open"]:  # closing a roll says nothing about its result
            return False
        if any(path[: len(own)] == own[: len(path)] for own in self.paths.get((kind, number), ())):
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
    for one in later.only("seq", "sheet", "refers", "changes").order_by("seq").iterator():
        if footprint.is_built_on_by(one):
            footprint.add(one)
            found.append(one)
    return found


def reverse(play: Play, entries: Sequence[Entry]) -> None:
    for entry in sorted(entries, key=lambda one: -one.seq):
        for kind, number, (field, *inside), before, _after in reversed(entry.changes):
            piece = play.table if kind == "table" else _piece(play, kind, number)
            setattr(piece, field, _with(getattr(piece, field), inside, before))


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

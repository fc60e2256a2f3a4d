"""An entry's changes are taken back in one way, whatever the action or the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from campaign.core.differences import ABSENT, value_at, with_value
from campaign.core.notebook import NOTE
from campaign.core.own_rows import ROW
from campaign.engine.changes import Change, Tracked
from campaign.engine.play import Play
from campaign.engine.records import MAX_KEPT, RECORD_KINDS
from campaign.log.entries import UNDOING
from campaign.log.passages import HANDOUT
from campaign.models import Entry, Group, Record, Roll, Seat
from rules.refusal import Phrase, Refusal
from rules.statuses import REMOVED, Status
from sheets.models import Piece, Sheet, stored
from sheets.stash import STASH

PIECES: dict[str, type[Piece]] = {model.__name__.lower(): model for model in (Group, Seat, Sheet, Roll, Record)}
MAX_TOGETHER = 500
_CREATED = [["removed"], True, False]


class TooMuchToUndo(Refusal):
    def __init__(self) -> None:
        cause = Phrase("More than {limit} later entries build on this one.")
        super().__init__("too_much_to_undo", cause, limit=MAX_TOGETHER)


class Trace(NamedTuple):
    """A trace is only what an entry changed, since an undo may read tens of thousands while the table waits."""

    seq: int
    sheet: int | None
    message: str
    abandoned_by: int | None
    refers: list[int]
    changes: list[Change]


def traces_after(play: Play, seq: int) -> Iterator[Trace]:
    """Only the later entries that still stand are traced, and the oldest comes first."""
    later = Entry.objects.filter(table=play.table, seq__gt=seq, undone_by=None)
    as_text = (Cast("refers", TextField()), Cast("changes", TextField()))  # msgspec reads it faster than Django does
    later = later.exclude(action__in=(*UNDOING, "log.reveal")).order_by("seq")
    for number, sheet, message, abandoned_by, refers, changes in later.values_list(
        *Trace._fields[:4], *as_text
    ).iterator():
        yield Trace(number, sheet, message, abandoned_by, msgspec.json.decode(refers), msgspec.json.decode(changes))


class Footprint:
    """A footprint is what some entries changed and created, and what undoing them would bring back."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.seqs: set[int] = set()
        self.paths: dict[tuple[str, int], list[list[Any]]] = {}
        self.created: set[int] = set()
        self.counted: set[int] = set()  # rolls that count for a record in `created`
        self.groups: set[int] = set()  # that something would go back to
        self.reopened: set[tuple[object, ...]] = set()
        self.loads: set[int | None] = set()  # that have already taken their changes back

    def add(self, entry: Entry | Trace) -> None:
        self.seqs.add(entry.seq)
        _fetch_records(self.play, entry)
        new_records = []
        for kind, number, path, before, after in entry.changes:
            self.paths.setdefault((kind, number), []).append(path)
            if kind == "roll" and path[0] == "state":  # Whatever names the roll later is built on this result.
                self.seqs.add(number)
            if kind != "roll" and [path, before, after] == _CREATED:
                self.created.add(number)
                new_records += [number] if kind == "record" else []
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
        if new_records:  # An entry's pieces are numbered in a row.
            rolls = Roll.objects.filter(table=self.play.table, parent__range=(min(new_records), max(new_records)))
            self.counted.update(
                number for number, parent in rolls.values_list("number", "parent") if parent in self.created
            )

    def is_built_on_by(self, later: Entry | Trace) -> bool:
        return bool(later.changes or later.message == HANDOUT) and (
            bool(self.seqs.intersection(later.refers))
            or later.sheet in self.created
            or later.seq in self.loads
            or any(map(self._meets, later.changes))
        )

    def _meets(self, change: Change) -> bool:
        kind, number, path, _before, after = change
        if kind == "roll" and path == ["open"]:  # closing a roll says nothing about its result
            return False
        if path[0] == "withheld":  # This only mirrors changes to the sheet's own values.
            return False
        if any(path[: len(own)] == own[: len(path)] for own in self.paths.get((kind, number), ())):
            return True
        is_changed_and_gone = kind == "sheet" and path == ["removed"] and (kind, number) in self.paths
        if is_changed_and_gone and getattr(_piece(self.play, kind, number), "kind", "") == STASH:
            return True  # What was taken from a stash must have one to go back to.
        if kind == "group" and path == ["removed"] and number in self.groups:
            return True
        is_new_record = kind == "record" and change[2:] == _CREATED
        if self.reopened and is_new_record and _place(_piece(self.play, kind, number)) in self.reopened:
            return True
        if not self.created or kind in ("table", "entry"):
            return False
        if kind == "roll":
            return number in self.counted and change[2:] == _CREATED
        if change[2:] == _CREATED:
            piece = _piece(self.play, kind, number)
            return any(getattr(piece, name, None) in self.created for name in ("parent", "sheet", "group"))
        return number in self.created or (path == ["group"] and after in self.created)


def resting_on(play: Play, entry: Entry) -> list[Entry]:
    """A later entry rests on this one if it still stands and would be wrong without it. The oldest comes first."""
    footprint, found = Footprint(play), []
    footprint.add(entry)
    for one in traces_after(play, entry.seq):
        if footprint.is_built_on_by(one):
            footprint.add(one)
            found.append(one.seq)
            if len(found) > MAX_TOGETHER:
                raise TooMuchToUndo
    return list(Entry.objects.filter(table=play.table, seq__in=found).order_by("seq"))


def reverse(play: Play, entries: Sequence[Entry]) -> None:
    touched, undone = [], {("entry", entry.seq) for entry in entries}
    held = {sheet.number: sheet.statuses for sheet in play.sheets}
    # An imported file may have been edited by hand, and its changes are put to the proof only now.
    try:
        for entry in sorted(entries, key=lambda one: -one.seq):
            _fetch_records(play, entry)
            for kind, number, (field, *inside), before, _after in reversed(entry.changes):
                if (kind, number) in undone:  # its card stays, struck through, and must not show what was edited out
                    continue
                touched.append(piece := play.table if kind == "table" else _piece(play, kind, number))
                if field == "withheld" and value_at(getattr(piece, field), inside[:-1]) == ABSENT:
                    continue  # It has been shown since.
                setattr(piece, field, with_value(getattr(piece, field), inside, before))
        play.forget_catalog()
        for piece in touched:
            _check(play, piece)
    except (AttributeError, LookupError, TypeError, ValueError, msgspec.ValidationError):
        raise Refusal("cannot_undo", Phrase("This entry came from a damaged file, and cannot be undone.")) from None
    for sheet in dict.fromkeys(one for one in touched if isinstance(one, Sheet)):
        if play.get(Seat, sheet.seat) is None:  # its player has left since
            sheet.seat = None
        if sheet.number in held and not sheet.removed:
            _end_stale_statuses(play, sheet, held[sheet.number], since=min(entry.seq for entry in entries))


def _end_stale_statuses(play: Play, sheet: Sheet, held: Sequence[Status], since: int) -> None:
    """An undo brings back no status that would have ended by now, or that has been put on again."""
    kept = [one for one in sheet.statuses if one in held]
    is_a_later_scene = play.group_of(sheet).scene.id > since

    def is_stale(status: Status) -> bool:
        source = play.get(Sheet, status.source)
        has_lost_its_source = status.source is not None and (source is None or source.retired)
        is_over = is_a_later_scene and status.until != REMOVED
        return has_lost_its_source or is_over or any(map(status.is_like, kept))

    sheet.end_statuses(lambda status: status not in kept and is_stale(status))


def _check(play: Play, piece: Tracked) -> None:
    for name in piece.tracked:
        piece._meta.get_field(name).get_prep_value(getattr(piece, name))  # type: ignore[union-attr]
    if isinstance(piece, Sheet):
        play.kind_of(piece).read(piece)
        piece.status_state = stored(piece.statuses)
    elif isinstance(piece, Record):
        RECORD_KINDS[piece.kind].read(piece)
    elif isinstance(piece, Group):
        piece.scene = piece.scene


def _fetch_records(play: Play, entry: Entry | Trace) -> None:
    """A pack may have brought thousands, and one query takes the place of one for each."""
    if sum(change[0] == "record" for change in entry.changes) > MAX_KEPT:
        for kind in (ROW, NOTE):
            play.find(Record, kind=kind)


def _place(record: Any) -> tuple[object, ...]:
    return record.kind, record.group, record.sheet


def _piece(play: Play, kind: str, number: int) -> Tracked:
    if kind == "entry":
        return play.reword(play.entry_at(number))
    return play.get(PIECES[kind], number) or play.find(PIECES[kind], number=number, removed=True)[0]

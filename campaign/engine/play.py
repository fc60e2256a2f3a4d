"""A `Play` is one action's hold on a table. Changes gather in memory, and are saved together or not at all."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

from campaign.core.games import CHARACTER
from campaign.core.state import P, TableState
from campaign.core.viewer import ALL, BLIND, GROUP, Viewer, readers
from campaign.engine.changes import Change, Tracked, as_it_was, changes, snapshot
from campaign.models import Entry, Group, Record, Roll, Seat, Table
from rules.dice.source import Dice, FairDice
from rules.refusal import Forbidden, Phrase, Refusal
from rules.style import Style
from sheets.models import Farewell, Piece, Sheet, stored
from sheets.stash import STASH
from sheets.words import each_language, say

MAX_SHEETS = 500


class Play(TableState):
    def __init__(self, table: Table, seat: Seat) -> None:
        super().__init__(table)
        self.seat = seat
        self.seq = table.seq + 1
        self.dice: Dice = FairDice()
        self.audience: str | None = None  # as the caller chose it
        self.comment = ""
        self.promise = ""  # a digest of what the caller was shown: see `stale_previews.py`
        self.given: Mapping[str, Any] = {}  # the arguments as they came, blank ones too
        self.ahead: Any = None  # see `Action.reads_ahead`
        self.has_foreign_pictures = False  # A pack is read with its own numbers for them, and nothing is saved.
        self.on_save: list[Callable[[], object]] = []  # marks on earlier entries, which a rehearsal must not make
        self._before: list[tuple[Tracked, bytes | None]] = [(table, snapshot(table))]
        self.reworded: dict[int, Entry] = {}
        self.fallen: list[Sheet] = []
        self.named: list[Entry | Roll | Record] = []
        self._left_behind: set[int] = set()
        self.dropped: list[str] = []  # what the acting seat may be told that it drops
        self.also_built_on: set[int] = set()  # These entries do not narrow the audience, as a named one does.
        self.warnings: list[dict[str, str]] = []  # each by language

    @classmethod
    def looking_at(cls, state: TableState, seat: Seat) -> Play:
        """A page works out here what an action would meet, from what it has already read. Nothing may be changed."""
        play = cls(state.table, seat)
        play._pieces, play._asked, play._settings = state._pieces, state._asked, (state.table.settings, state.settings)
        return play

    def hold(self, piece: P) -> P:
        held = super().hold(piece)
        if held is piece:
            self._before.append((piece, snapshot(piece) if piece.pk else None))
        return held

    def add(self, piece: P) -> P:
        piece.table = self.table
        if piece.number is None:
            self.table.last_number += 1
            piece.number = self.table.last_number
        if isinstance(piece, Record):
            piece.made_by = self.seq
        return self.hold(piece)

    def note(self, named: Entry | Roll | Record) -> None:
        self.named.append(named)

    def settle(self, roll: Roll) -> None:
        """The action is built on this roll's result, which is now final."""
        self.note(roll)
        roll.open = False

    def leave_behind(self, rolls: Iterable[Roll]) -> None:
        """These rolls close, and the action owes nothing to their results. Any other roll that closes was settled."""
        for roll in rolls:
            roll.open = False
            self._left_behind.add(roll.number)

    def built_on(self) -> list[Entry | Roll | Record]:
        closed = [
            piece
            for piece, before in self._before
            if isinstance(piece, Roll) and before and not piece.open and as_it_was(piece, before).open
        ]
        return [*self.named, *(roll for roll in closed if roll.number not in self._left_behind)]

    def earlier(self, sheet: Sheet) -> Sheet:
        """The copy is the sheet as this action found it."""
        before = next((before for piece, before in self._before if piece is sheet), None)
        return as_it_was(sheet, before) if before else sheet

    def earlier_state(self) -> TableState:
        """The whole table is given as this action found it."""
        state = self.copy()
        for piece, before, _changes in self.changed():
            if isinstance(piece, Table) and before:
                state.table = as_it_was(piece, before)
            elif isinstance(piece, Piece) and before:
                state._pieces[type(piece)][piece.number] = as_it_was(piece, before)
            elif isinstance(piece, Piece):
                del state._pieces[type(piece)][piece.number]
        return state

    def reword(self, entry: Entry, **values: Any) -> Entry:
        """An earlier entry's public values change. The result is the one object that stands for that entry here."""
        if entry.seq not in self.reworded:
            self.reworded[entry.seq] = entry
            self._before.append((entry, snapshot(entry)))
        held = self.reworded[entry.seq]
        held.public = held.public | stored(values)
        return held

    def take_out(self, sheet: Sheet, *, dead: bool = True) -> None:
        """The sheet leaves the game. If it was on the players' side and is dead, this action's card says so."""
        if sheet.retired:
            return
        sheet.retired = True
        sheet.farewell = Farewell(dead, self.table.day, self.group_of(sheet).scene.title, self.seq)
        if dead and self.kind_of(sheet).is_ally and not sheet.hidden:
            self.fallen.append(sheet)
        self.end_statuses_from(sheet)

    def remove(self, sheet: Sheet) -> None:
        if sheet.kind != STASH:
            self.game.see_off(self, sheet)
        self.end_statuses_from(sheet)
        sheet.removed = True

    def end_statuses_from(self, source: Sheet) -> None:
        for sheet in self.sheets:
            sheet.end_statuses(lambda status: status.source == source.number)

    def end_statuses(self, sheets: Iterable[Sheet], *ends: str) -> None:
        for sheet in sheets:
            sheet.end_statuses(lambda status: status.until in ends)

    def warn(self, cause: Phrase, about: Sheet) -> None:
        """The rules are against this, and the GM may do it all the same. A page asks first, and the card says so."""
        self.warnings.append(each_language(lambda: say(cause).format(name=about.shown_name)))

    def add_comment(self, text: str) -> None:
        self.comment = "\n".join(filter(None, (text, self.comment)))

    def add_sheet(self, name: str, *, seat: Seat | None, group: Group | None = None, kind: str = CHARACTER) -> Sheet:
        if len(self.sheets) >= MAX_SHEETS:
            raise Refusal("too_many_sheets", Phrase("A table holds {limit} sheets at most."), limit=MAX_SHEETS)
        sheet = Sheet(name=name, kind=kind, seat=seat.number if seat else None, group=(group or self.groups[0]).number)
        sheet.style = Style()
        self.kind_of(sheet).write(sheet, self.kind_of(sheet).new(self.settings))
        sheet = self.add(sheet)
        self.game.welcome(self, sheet)
        return sheet

    def changed(self) -> list[tuple[Tracked, bytes | None, list[Change]]]:
        return [(piece, before, found) for piece, before in self._before if (found := changes(piece, before))]

    @cached_property
    def actor(self) -> Viewer:
        return self.viewer(self.seat)

    def sheet_at(self, number: int, *, stashes: bool = False) -> Sheet:
        """A sheet that this seat does not know of gets the answer that a missing one does."""
        sheet = self.get(Sheet, number)
        if sheet is None or not self.actor.knows(sheet):
            raise Refusal("no_such_sheet", Phrase("There is no sheet {number} at this table."), number=number)
        if sheet.kind == STASH and not stashes:
            raise Refusal("not_a_character", Phrase("{name} is not a character."), name=sheet.name)
        return sheet

    def sheet_in_sight_at(self, number: int, *, stashes: bool = False) -> Sheet:
        """A seat may act only on sheets that it sees, so a refusal never shows who lives in a closed group."""
        sheet = self.sheet_at(number, stashes=stashes)
        if not self.actor.sees(sheet):
            raise Refusal("out_of_sight", Phrase("{name} is with another group."), name=sheet.shown_name)
        return check_in_play(sheet)

    def own_sheet_at(self, number: int, *, stashes: bool = False) -> Sheet:
        sheet = self.sheet_at(number, stashes=stashes)
        if not self.actor.controls(sheet):
            raise Forbidden("not_your_sheet", Phrase("{name} is not your character."), name=sheet.shown_name)
        return sheet

    def group_at(self, number: int) -> Group:
        group = self.get(Group, number)
        if group is None:
            raise Refusal("no_such_group", Phrase("There is no group {number} at this table."), number=number)
        return group

    def entry_at(self, seq: int) -> Entry:
        entry = Entry.objects.filter(table=self.table, seq=seq).first()
        if entry is None or not self.actor.hears(entry):
            raise Refusal("no_such_entry", Phrase("There is no entry {number} in your log."), number=seq)
        self.note(entry)
        return entry

    def sheets_at(self, numbers: Iterable[int]) -> list[Sheet]:
        """Each sheet comes once, and there must be at least one."""
        self.find(Sheet)
        chosen = [check_in_play(self.own_sheet_at(number)) for number in dict.fromkeys(numbers)]
        if not chosen:
            raise Refusal("nobody_chosen", Phrase("Choose at least one character."))
        return chosen

    def address(
        self, audience: str, sheet: Sheet | None, group: Group | None = None, named: list[Sheet] | None = None
    ) -> dict[str, Any]:
        """An audience is stored with those who are in it at this moment. A limited one that names nobody is the GM."""
        about = [sheet] if sheet else []
        if named is not None:
            about = named
        concerns_somebody = sheet is not None or group is not None or named is not None
        if any(one.hidden for one in about):  # its name alone would tell players that it exists
            audience = BLIND
        elif audience == ALL and concerns_somebody and self.groups_are_closed:
            audience = GROUP

        if audience in (ALL, BLIND):
            return {"audience": audience, "readers": ""}
        if audience == GROUP:
            inside = {one.group for one in about}
            if not about and named is None:
                inside = {(group or self.groups[0]).number}
            about = self._listeners(inside, sheet)
        own_seat = None if sheet else self.seat.number
        return {"audience": audience, "readers": readers((one.number for one in about), own_seat)}

    def _listeners(self, groups: set[int], subject: Sheet | None) -> list[Sheet]:
        """A fallen character's player follows his comrades, for as long as there are some and he has no new place."""
        alive = self.in_play()
        peopled, playing_on = {one.group for one in alive}, {one.seat for one in alive}

        def listens(one: Sheet) -> bool:
            if not one.retired or one is subject or not self.earlier(one).retired:
                return True
            return one.group in peopled and one.seat not in playing_on

        return [one for one in self.sheets if one.group in groups and listens(one)]


def numbered_names(name: str, count: int, taken: Collection[str]) -> list[str]:
    """Several of a kind are numbered "Raider 1", "Raider 2", going on from the names that are taken."""
    first = 2 if name in taken else 1
    numbered = (f"{name} {number}" for number in range(first, first + len(taken) + count))
    return [name] if count == 1 and name not in taken else [one for one in numbered if one not in taken][:count]


def check_in_play(sheet: Sheet) -> Sheet:
    if sheet.retired:
        raise Refusal("sheet_retired", Phrase("{name} is out of the game."), name=sheet.shown_name)
    return sheet


def check_character(sheet: Sheet) -> Sheet:
    if sheet.kind != CHARACTER:
        raise Refusal("not_a_character", Phrase("{name} is not a character."), name=sheet.shown_name)
    return sheet

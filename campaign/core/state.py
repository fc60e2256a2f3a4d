"""A table's state is read lazily: each piece is fetched once, and only if someone asks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, TypeVar

from campaign.core.games import CHARACTER, GAMES
from campaign.core.own_rows import ROW, catalog_of
from campaign.core.queries import select
from campaign.core.viewer import Viewer
from campaign.core.withheld import Moment, without_withheld
from campaign.models import Entry, Group, Record, Roll, Seat, Table
from rules.catalog.rows import CHARACTERS, KINDS
from rules.catalog.snapshot import Snapshot
from sheets.kinds import SheetKind
from sheets.models import Piece, Sheet
from sheets.settings import Settings
from sheets.stash import STASH

P = TypeVar("P", bound=Piece)
READ_AT_ONCE = 200


def _fitting(pieces: Iterable[P], conditions: dict[str, Any]) -> list[P]:
    found = list(pieces)
    for name, value in conditions.items():
        found = [piece for piece in found if getattr(piece, name) == value]
    return found


def _catalog(table: Table, pieces: dict[type[Piece], dict[int, Any]]) -> Snapshot:
    return catalog_of(table, [record for record in [*pieces.get(Record, {}).values()] if record.kind == ROW])


class TableState:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.game = GAMES[table.game]
        self._pieces: dict[type[Piece], dict[int, Any]] = {}
        self._settings: tuple[object, Settings] | None = None
        self._asked: set[tuple[object, ...]] = set()

    def copy(self) -> TableState:
        """The copy has what has been read or changed so far, and is for another thread that only reads."""
        state = TableState(self.table)
        state._pieces = {model: dict(pieces) for model, pieces in self._pieces.items()}
        state._settings, state._asked = self._settings, set(self._asked)
        return state

    def hold(self, piece: P) -> P:
        """The result is the one object that stands for this piece here."""
        held: P = self._pieces.setdefault(type(piece), {}).setdefault(piece.number, piece)
        return held

    def note(self, named: Entry | Roll | Record) -> None:
        """An action notes here what its arguments name. A state that is only read has nothing to note."""

    def find(self, model: type[P], **conditions: Any) -> list[P]:
        """Pieces are matched as they have been changed so far, and come in order of creation."""
        conditions.setdefault("removed", False)
        question = (model, *sorted(conditions.items()))
        everything_is_here = (model, ("removed", False)) in self._asked and not conditions["removed"]
        if question not in self._asked and not everything_is_here:
            self._asked.add(question)
            for piece in select(model, table_id=self.table.pk, **conditions):
                self.hold(piece)
        held = self._pieces.get(model, {})
        candidates: Iterable[P] = held.values()
        if "number" in conditions:
            candidates = [held[conditions["number"]]] if conditions["number"] in held else []
        return sorted(_fitting(candidates, conditions), key=attrgetter("number"))

    def each(self, model: type[P], **conditions: Any) -> Iterator[P]:
        """This is `find` for pieces that may be too many to hold. They come unordered, and must not be changed."""
        held = self._pieces.get(model, {})
        stored = model._default_manager.filter(table_id=self.table.pk, **conditions)
        yield from (one for one in stored.iterator(READ_AT_ONCE) if one.number not in held)
        yield from _fitting(held.values(), conditions)

    def get(self, model: type[P], number: int | None) -> P | None:
        if number is None:
            return None
        piece: P | None = self._pieces.get(model, {}).get(number)
        if piece is None:
            return next(iter(self.find(model, number=number)), None)
        return None if piece.removed else piece

    @property
    def settings(self) -> Settings:
        if self._settings is None or self._settings[0] is not self.table.settings:
            self._settings = self.table.settings, Settings(self.game.defaults | self.table.settings)
            self._settings[1].read_catalog = partial(_catalog, self.table, self._pieces)
        return self._settings[1]

    def forget_catalog(self) -> None:
        """Whatever changes the table's own rows calls this."""
        self._settings = None

    @property
    def catalog_kinds(self) -> tuple[str, ...]:
        return self.game.catalog if self.game.uses_catalog(self.settings) else ()

    def catalog_for(self, sheet: Sheet) -> str:
        """The result is empty for a sheet that this table's catalog has no place for."""
        kind = CHARACTERS.name if sheet.kind == CHARACTER else self.kind_of(sheet).template_kind
        return kind if kind in self.catalog_kinds else ""

    def has_a_row_named(self, kind: str, names: Iterable[str]) -> bool:
        def every_name() -> set[str]:
            rows = filter(self.game.owns, self.settings.catalog.rows[kind].values())
            return {name for row in rows for name in row["name"].values() if name}

        return not self.settings.remembered(("names", kind, self.game.id), every_name).isdisjoint(names)

    @property
    def kinds_to_propose(self) -> list[str]:
        return [name for name in self.catalog_kinds if KINDS[name].can_be_proposed]

    @property
    def groups(self) -> list[Group]:
        return self.find(Group)

    @property
    def groups_are_closed(self) -> bool:
        """The party has split, and its groups may not read each other."""
        return not self.settings["open_groups"] and len(self.groups) > 1

    @property
    def parted_at(self) -> int | None:
        """This is the number of the group whose split parted the party. Sheets draw theirs from the same counter."""
        return min((group.state["parted"] for group in self.groups[1:]), default=None)

    @property
    def seats(self) -> list[Seat]:
        return self.find(Seat)

    @property
    def sheets(self) -> list[Sheet]:
        """Stashes are no part of the cast, so no rule of a game has to know of them."""
        return [sheet for sheet in self.find(Sheet) if sheet.kind != STASH]

    @property
    def stashes(self) -> list[Sheet]:
        return [sheet for sheet in self.find(Sheet) if sheet.kind == STASH]

    def in_play(self, group: Group | None = None) -> list[Sheet]:
        return [sheet for sheet in self.sheets if not sheet.retired and (not group or sheet.group == group.number)]

    def group_of(self, sheet: Sheet | None) -> Group:
        groups = self.groups
        return next((group for group in groups if sheet and group.number == sheet.group), groups[0])

    def kind_of(self, sheet: Sheet) -> SheetKind[Any]:
        return self.game.kind(sheet.kind)

    def open_rolls(self, sheet: Sheet) -> list[Roll]:
        """A sheet's latest roll in each slot stays open until the scene or the day ends."""
        if sheet.retired:
            return []
        latest = {roll.slot: roll for roll in self.find(Roll, open=True, sheet=sheet.number)}
        now = self.moment_of(sheet)
        return [roll for roll in latest.values() if (roll.day, roll.scene) == now]

    def fetch_open_rolls(self) -> None:
        """One query takes the place of one for each sheet."""
        self.find(Roll, open=True)
        for sheet in self.sheets:
            self._asked.add((Roll, ("open", True), ("removed", False), ("sheet", sheet.number)))

    def viewer(self, seat: Seat) -> Viewer:
        held = [] if seat.is_gm else self.find(Sheet, seat=seat.number)
        numbers = frozenset(sheet.number for sheet in held)
        if seat.is_gm or not self.groups_are_closed:
            return Viewer(seat.number, seat.is_gm, numbers)
        present = [sheet for sheet in held if not sheet.retired] or held
        return Viewer(seat.number, False, numbers, frozenset(sheet.group for sheet in present), self.parted_at or 0)

    def onlooker(self) -> Viewer:
        """An onlooker has no seat, and gets only what was open to the whole table."""
        return self.viewer(Seat(number=0, role=Seat.SCREEN))

    def day_in(self, group: Group) -> int:
        """A group's clock may pass midnight before the GM begins the table's next day."""
        return self.table.day + self.game.days_ahead(group)

    def view_sheet(self, sheet: Sheet, viewer: Viewer) -> dict[str, Any]:
        if not viewer.sees(sheet):
            person = {"name": sheet.name, "bio": sheet.bio, "portrait": sheet.portrait}
            return {"id": sheet.number, "kind": sheet.kind, "group": sheet.group, **person}
        kind = self.kind_of(sheet)
        if viewer.controls(sheet) or not sheet.withheld:
            return kind.view(sheet, self.settings, trusted=viewer.controls(sheet))
        return kind.view(self.as_others_know(sheet), self.settings, trusted=False) | kind.at_a_glance(kind.read(sheet))

    def moment_of(self, sheet: Sheet) -> Moment:
        return self.table.day, self.group_of(sheet).scene.id

    def as_others_know(self, sheet: Sheet) -> Sheet:
        return without_withheld(sheet, self.moment_of(sheet)) if sheet.withheld else sheet

    def view_scene(self, group: Group, viewer: Viewer) -> dict[str, Any]:
        scene = group.scene
        view: dict[str, Any] = {"title": scene.title, "danger": scene.danger}
        if scene.picture:
            view["picture"] = scene.picture
        if viewer.is_gm:
            view["secret_danger"] = scene.secret_danger
        return view

    def main_sheet(self, viewer: Viewer) -> Sheet | None:
        """A seat means this sheet when it names none."""
        held = [sheet for number in sorted(viewer.sheets) if (sheet := self.get(Sheet, number))]
        return next((sheet for sheet in held if not sheet.retired), held[-1] if held else None)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """A game keeps here what it reads once and uses many times, such as its catalog."""
        return {}

"""Packs and spreadsheets are checked on a copy of the table that is never saved, while no lock is held."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.contrib.staticfiles import finders
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.handouts import HANDOUTS, Handout
from campaign.actions.notes import changed
from campaign.actions.preparations import PREPARED, Extra, Prepared
from campaign.catalog.fitting import check_fit
from campaign.catalog.rows import MAX_OWN_ROWS, Checked, as_it_is, checked, kind_at, put, too_many_rows
from campaign.core.games import CHARACTER, GAMES
from campaign.core.notebook import Note
from campaign.engine.actions import ACTIONS
from campaign.engine.arguments import bind
from campaign.engine.perform import permitted
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.files.checks import check_extra, check_scene_at, checking, require
from campaign.models import Seat, Table
from campaign.packs.format import MAX_MEGABYTES, OfferedSheet, Pack, from_toml, open_pack
from campaign.packs.markdown_files import Folder, are_pages
from campaign.pictures.decoding import Encoded, as_exported
from campaign.pictures.drawings import drawing, static_path
from campaign.pictures.store import numbers_of
from rules.catalog.files import importer
from rules.catalog.files.columns import Located, key, row_id
from rules.catalog.rows import KINDS, Kind
from rules.files import check_size, damaged_at
from rules.lists import MAX_ITEMS
from rules.refusal import Phrase, Refusal
from sheets.builds import in_one_language
from sheets.fields import clean, slug
from sheets.settings import every_row_offered, secret_rows_offered
from sheets.words import naming_the_file

MOST_PARTS = 3 * MAX_ITEMS  # of a scene: its cast, its handouts and its clocks


@dataclass
class Contents:
    """All of this has been checked. Pictures go by their places in `pictures`, counted from 1."""

    stamps: tuple[str, str]  # of the catalog that it was checked against
    settings: dict[str, Any] = field(default_factory=dict)
    rows: dict[tuple[str, str], Checked] = field(default_factory=dict)
    off: set[str] = field(default_factory=set)
    characters: list[str] = field(default_factory=list)
    sheets: list[OfferedSheet] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    handouts: list[Handout] = field(default_factory=list)
    scenes: list[Prepared] = field(default_factory=list)
    pictures: list[Encoded] = field(default_factory=list)
    known_pictures: dict[int, int] = field(default_factory=dict)  # place → the number that the table has it under
    left_out: list[str] = field(default_factory=list)


def stamps_of(play: Play) -> tuple[str, str]:
    return play.table.rows_stamp, play.settings.catalog.stamp


class Reader:
    """A later file may use what an earlier one has brought."""

    def __init__(self, gm: Seat) -> None:
        table = Table.objects.get(pk=gm.table_id)
        permitted(gm, table, "pack.import")
        self.play = Play(table, gm)
        self.play.has_foreign_pictures = True
        self.contents = Contents(stamps_of(self.play))
        for kind in (HANDOUTS, PREPARED):  # What the table has must not count against the limits here.
            for record in kind.open(self.play):
                record.open = False

    def adventure(self) -> None:
        """It comes with the game, so it may change any setting."""
        if (file := self.play.game.adventure) is None:
            raise Refusal("no_adventure", Phrase("This game has no ready adventure."))
        self.pack(from_toml(file.read_text(encoding="utf-8")), is_trusted=True)

    def spreadsheet(self, kind: Kind, name: str, data: bytes, encoding: str = "") -> None:
        """A club may keep the gear of all its games in one file."""
        ours = []
        for number, row in importer.read(kind_at(self.play, kind.name), name, data, encoding):
            cells = {key(column): cell for column, cell in row.items()} if isinstance(row, dict) else {}
            if row_id(cells.get("game")) in GAMES.keys() - {self.play.game.id}:
                self.contents.left_out.append(_("{row}: it belongs to another game.").format(row=cells.get("id")))
            else:
                ours.append((number, row))
        with secret_rows_offered(True):
            check_fit(self.play, {row.key for row in self._rows(kind, ours)})

    def files(self, files: Sequence[tuple[str, bytes]], encoding: str = "") -> None:
        """Each is a name and its bytes. Another program's files are read together, after Shirma's own."""
        check_size(sum(len(data) for _name, data in files), MAX_MEGABYTES)
        foreign, theirs, pages = self.play.game.foreign_files, [], []
        for name, data in files:
            with naming_the_file(name if len(files) > 1 else ""):
                if are_pages(name, data, among_others=foreign is not None):
                    pages.append((name, data))
                elif foreign and foreign.takes(name, data, encoding):
                    theirs.append((name, data))
                else:
                    self.pack(open_pack(name, data, encoding))
        if pages:
            self._folder(Folder(pages, self.contents.left_out.append), encoding)
        if foreign and theirs:
            with secret_rows_offered(True):
                converted = foreign.convert(self.play, theirs, encoding)
            self.pack(Pack(settings=converted.settings, rows=converted.rows))
            self.contents.left_out += converted.left_out

    def _folder(self, folder: Folder, encoding: str) -> None:
        notes = []
        for name, values in folder.pages(encoding):
            with naming_the_file(name):
                notes.append(self._note(values))
        if not notes:
            raise Refusal("empty_file", Phrase("This zip has no Markdown files in it."))
        places = self._places(set(folder.pictures), folder.pictures)
        self.contents.notes += [note.with_pictures(places) for note in notes]

    def pack(self, pack: Pack, *, is_trusted: bool = False) -> None:
        game = self.play.game
        if pack.game not in ("", game.id):
            cause = Phrase("This pack is for {theirs}, and this table plays {ours}.")
            theirs = GAMES[pack.game].name if pack.game in GAMES else pack.game
            raise Refusal("foreign_file", cause, theirs=theirs, ours=game.name)
        with secret_rows_offered(True):
            with checking("settings"):
                self._settings(clean(game.settings if is_trusted else game.own_settings, pack.settings, partial=True))
            self._catalog(pack)
            with every_row_offered():
                self._preparation(pack)

    def _settings(self, values: dict[str, Any]) -> None:
        if values:
            ACTIONS["table.set"].run(self.play, values=dict(values))
        self.contents.settings |= values

    def _rows(self, kind: Kind, located: Sequence[Located]) -> list[Checked]:
        rows = checked(self.play, kind, located)
        put(self.play, [row for row in rows if row != as_it_is(self.play, *row.key)])
        self.contents.rows |= {row.key: row for row in rows}
        return rows

    def _catalog(self, pack: Pack) -> None:
        if unknown := pack.rows.keys() - set(self.play.game.catalog):
            raise damaged_at(f"rows.{min(unknown)}", _("there is no such field."))
        if sum(map(len, pack.rows.values())) > MAX_OWN_ROWS:
            raise too_many_rows()
        rows = []
        for name in (name for name in KINDS if name in pack.rows):
            with checking(f"rows.{name}", passing="too_many"):
                rows += self._rows(KINDS[name], list(enumerate(pack.rows[name], 1)))
        check_fit(self.play, {row.key for row in rows})
        self.contents.off.update(one for one in pack.off if self._has_row(*one.partition(":")[::2]))
        self.contents.characters += pack.characters

    def _has_row(self, kind: str, row: str) -> bool:
        return kind in self.play.game.catalog and as_it_is(self.play, kind, row) is not None

    def _preparation(self, pack: Pack) -> None:
        pictures = dict(pack.pictures)
        notes = [*([{"text": pack.note}] if pack.note else []), *pack.notes]
        found: dict[str, list[Any]] = {"notes": [], "handouts": [], "scenes": []}
        for part, listed, read in (
            ("notes", notes, self._note),
            ("handouts", pack.handouts, lambda values: self._record(HANDOUTS, "handout.add", values, pictures)),
            ("scenes", pack.scenes, lambda values: self._scene(values, pictures)),
        ):
            for place, values in enumerate(listed, 1):
                with checking(f"{part} {place}"):
                    found[part].append(read(values))
        for place, one in enumerate(pack.sheets, 1):
            with checking(f"sheets {place}"):
                require(one.sheet.kind == CHARACTER, "kind")
                self._check_extra(one.sheet)
        shown = [*(one for some in found.values() for one in some), *(one.sheet for one in pack.sheets)]
        places = self._places(set().union(*(one.pictures for one in shown)), pictures)
        for part, some in found.items():
            held = getattr(self.contents, part)
            here = set(map(msgspec.json.encode, held))
            held += [one for one in (one.with_pictures(places) for one in some) if msgspec.json.encode(one) not in here]
        self.contents.sheets += [replace(one, sheet=one.sheet.with_pictures(places)) for one in pack.sheets]

    def _do(self, action: str, given: Mapping[str, Any], pictures: dict[int, Any]) -> dict[str, Any]:
        arguments = in_one_language(dict(given))
        if isinstance(name := arguments.get("picture"), str):
            require(
                name == slug(name) and name.replace("-", "").isalnum() and finders.find(static_path(name)), "picture"
            )
            arguments["picture"] = max(pictures, default=0) + 1
            pictures[arguments["picture"]] = drawing(name)
        chosen = permitted(self.play.seat, self.play.table, action)
        return chosen.run(self.play, **bind(self.play, chosen, arguments)).public

    def _note(self, values: Mapping[str, Any]) -> Note:
        said = bind(self.play, ACTIONS["note.write"], in_one_language(dict(values)))
        return changed(None, {name: value for name, value in said.items() if name in values and name != "note"})

    def _record(self, kind: RecordKind[Any], action: str, values: Mapping[str, Any], pictures: dict[int, Any]) -> Any:
        self._do(action, values, pictures)
        return self._taken_back(kind)

    def _taken_back(self, kind: RecordKind[Any]) -> Any:
        [record] = kind.open(self.play)
        record.open = False
        return kind.read(record)

    def _scene(self, given: Mapping[str, Any], pictures: dict[int, Any]) -> Prepared:
        values = dict(given)
        parts = msgspec.convert(values.pop("parts", []), list[dict[str, Any]])
        cast = msgspec.convert(values.pop("cast", []), tuple[Extra, ...])
        require(len(parts) <= MOST_PARTS, "parts")
        number = self._do("scene.prepare", values, pictures)["scene"]
        PREPARED.update(PREPARED.at(self.play, number), cast=cast)
        for place, part in enumerate(parts, 1):
            with checking(f"parts {place}"):
                action = ACTIONS[part.pop("do")]
                require("scene" in action.fields and action.id not in ("scene.play", "scene.discard"), "do")
                self._do(action.id, part | {"scene": number}, pictures)
        scene: Prepared = self._taken_back(PREPARED)
        check_scene_at(scene, self.play.game, self.play.settings)
        for extra in scene.cast:
            self._note_missing_rows(extra)
        return replace(scene, setup=self.play.game.staging.at_another_table(scene.setup))

    def _check_extra(self, extra: Extra) -> None:
        check_extra(extra, self.play.game, self.play.settings)
        self._note_missing_rows(extra)

    def _note_missing_rows(self, extra: Extra) -> None:
        for kind, row in self.play.game.kind(extra.kind).rows_used(extra.body):
            if not self._has_row(kind, row):
                cause = _("“{row}” of {name}: neither the pack nor this table's catalog has it.")
                self.contents.left_out.append(cause.format(row=row[:60], name=extra.name))

    def _places(self, shown: set[int], pictures: dict[int, Any]) -> dict[int, int]:
        places, held = {}, self.contents.pictures
        for number in sorted(shown & pictures.keys()):
            with checking(f"pictures {number}"):
                picture = pictures[number] if isinstance(pictures[number], Encoded) else as_exported(pictures[number])
            if known := numbers_of(self.play.table, picture.image):
                held.append(picture)
                self.contents.known_pictures[len(held)] = number if number in known else known[0]
            elif picture not in held:
                held.append(picture)
            places[number] = len(held) if known else held.index(picture) + 1
        return places

"""The GM chooses what goes into a pack. No seat, token, entry or player's note can."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from campaign.actions.handouts import HANDOUTS
from campaign.actions.note_links import Links
from campaign.actions.preparations import PREPARED, Extra, Prepared
from campaign.actions.ready_characters import READY, on_offer
from campaign.catalog.rows import Checked, with_what_they_name
from campaign.core.notebook import Note
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.records import RecordKind
from campaign.files import format as shapes
from campaign.files.catalog_rows import as_a_catalog
from campaign.packs.format import MAX_MEGABYTES, MAX_PICTURES, OfferedSheet, Pack, as_in_an_adventure
from campaign.pictures.store import pictures_of
from rules.catalog.models import in_readers_language
from rules.catalog.released import is_as_shipped
from rules.catalog.rows import CHARACTERS, KINDS
from rules.files import MEGABYTE, FileTooLarge
from rules.refusal import Phrase, Refusal
from sheets.fields import AnyObject
from sheets.models import Sheet, stored

USUAL = ("rules", "rows", "ready", "scenes", "handouts", "notes")
PARTS = (*USUAL, "settings")


def _check_choice(state: TableState, chosen: Collection[str]) -> None:
    known = (*PARTS, *state.game.catalog)
    if unknown := [one for one in chosen if one not in known and not one.isdecimal()]:
        cause = Phrase("A pack has no part “{name}”. There are: {known}.")
        raise Refusal("bad_argument", cause, name=unknown[0][:40], known=", ".join(known))


def _chosen(state: TableState, kind: RecordKind[Any], part: str, chosen: Collection[str]) -> list[Any]:
    return [kind.read(record) for record in kind.open(state) if part in chosen or str(record.number) in chosen]


def _pages(state: TableState, chosen: Collection[str]) -> list[Note]:
    """Only the GM's go, and their links go by titles."""
    links = Links(state, Viewer(0, True, frozenset()))
    own = (page for page in links.notebook.pages.values() if page.note.seat is None)
    pages = (page for page in own if "notes" in chosen or str(page.number) in chosen)
    return [replace(page.note, text=links.text_of(page), links={}, former=()) for page in pages]


def _offers(state: TableState, chosen: Collection[str]) -> Iterator[str | OfferedSheet]:
    """A sheet's notes stay behind, since a player may have held it once."""
    for offer in on_offer(state, reserved_too=True):
        record = READY.at(state, offer.id)
        if "ready" not in chosen and str(offer.id) not in chosen:
            continue
        if sheet := state.get(Sheet, record.sheet):
            kind = state.kind_of(sheet)
            body = stored(kind.at_another_table(kind.read(sheet)))
            extra = Extra(1, sheet.name, sheet.kind, body, bio=sheet.bio, portrait=sheet.portrait)
            yield OfferedSheet(sheet=extra, line=in_readers_language(READY.read(record).line))
        else:
            yield READY.read(record).row


def _rows(state: TableState, chosen: Collection[str], characters: list[str], extras: list[Extra]) -> list[Checked]:
    """Whatever is named goes along, unless every Shirma has it."""
    own = state.settings.catalog.own
    wanted = [(kind, row) for kind, row in own if "rows" in chosen or kind in chosen]
    wanted += [(CHARACTERS.name, row) for row in characters]
    wanted += [one for extra in extras for one in state.game.kind(extra.kind).rows_used(extra.body)]
    named = with_what_they_name(state, wanted)
    return [row for row in named if row.key in own or not is_as_shipped(KINDS[row.kind], row.values)]


def _settings(state: TableState, chosen: Collection[str]) -> dict[str, Any]:
    """The rest may not work without a new table's options, or without rules that are the table's own data."""
    needed = {name: True for name in state.game.new_table_options if state.settings[name]}
    own = {name: value for name, value in state.table.settings.items() if name in state.game.own_settings}
    are_its_rules = any(isinstance(one, AnyObject) for one in state.game.own_settings.values())
    return needed | own if "settings" in chosen or (are_its_rules and "rules" in chosen) else needed


def pack_of(state: TableState, chosen: Collection[str] = USUAL) -> Pack:
    """`chosen` has parts, kinds of rows, and the numbers of single offers, scenes, handouts and notes."""
    _check_choice(state, chosen)
    offers = list(_offers(state, chosen))
    characters = [one for one in offers if isinstance(one, str)]
    sheets = [one for one in offers if isinstance(one, OfferedSheet)]
    scenes: list[Prepared] = _chosen(state, PREPARED, "scenes", chosen)
    scenes = [replace(one, setup=state.game.staging.at_another_table(one.setup)) for one in scenes]
    handouts, notes = _chosen(state, HANDOUTS, "handouts", chosen), _pages(state, chosen)
    extras = [*(one.sheet for one in sheets), *(extra for scene in scenes for extra in scene.cast)]
    shown = set().union(*(one.pictures for one in (*scenes, *handouts, *notes, *extras)))
    pictures = pictures_of(state.table).filter(number__in=shown).order_by("number")
    if pictures.count() > MAX_PICTURES:
        raise _too_large()
    return Pack(
        format=shapes.PACK,
        version=shapes.VERSION,
        game=state.game.id,
        settings=_settings(state, chosen),
        rows=as_a_catalog(_rows(state, chosen, characters, extras)),
        off=state.settings.get("switched_off", []) if "settings" in chosen else [],
        characters=characters,
        sheets=sheets,
        notes=[stored(note) | {"pinned": note.pinned} for note in notes],
        handouts=stored(handouts),
        scenes=[*map(as_in_an_adventure, scenes)],
        pictures={number: bytes(image) for number, image in pictures.values_list("number", "image")},
    )


def export_pack(state: TableState, chosen: Collection[str] = USUAL) -> bytes:
    data = msgspec.json.format(msgspec.json.encode(pack_of(state, chosen)), indent=1)
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise _too_large()
    return data


def _too_large() -> Refusal:
    cause = Phrase("A pack holds {limit} MB and {count} pictures at most. Choose less for it.")
    return FileTooLarge("too_large", cause, limit=MAX_MEGABYTES, count=MAX_PICTURES)

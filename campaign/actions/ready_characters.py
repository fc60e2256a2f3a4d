"""The GM puts characters on offer, and whoever takes one first has it."""

from __future__ import annotations

import tomllib
from contextlib import suppress
from typing import Any, NamedTuple, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from campaign.actions.sheets import NEW_SHEET
from campaign.core.games import CHARACTER, Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND
from campaign.engine.actions import GM, PLAYER, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_character, check_in_play
from campaign.engine.records import MAX_KEPT, RecordKind, Use
from campaign.engine.row_users import used_by_build
from campaign.log.cards import Card
from campaign.models import Group, Record, Seat
from campaign.pictures.drawings import drawing, static_path
from campaign.pictures.store import new_picture
from rules.catalog.models import in_readers_language
from rules.catalog.rows import CHARACTERS
from rules.files import FileTooLarge
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.builds import built
from sheets.fields import MAX_NAME, Id, Many, Text
from sheets.models import Sheet
from sheets.words import explain

READY_ID = Id(gettext_lazy("Ready-made character"))


class Ready(Struct, frozen=True):
    """An offer keeps the catalog row as it then was. For a sheet of the GM's own, the record names that sheet."""

    line: dict[str, str] = {}  # by language
    name: dict[str, str] = {}
    row: str = ""
    drawing: str = ""
    build: dict[str, Any] = {}
    held_for: int | None = None  # a newcomer who has picked it, and waits to be admitted


def _used_by_offer(state: TableState, ready: Ready) -> list[Use]:
    used = [(CHARACTERS.name, ready.row), *used_by_build(state, ready.build)] if ready.row else []
    return [(*one, _("{name}, on offer").format(name=in_readers_language(ready.name))) for one in used]


READY = RecordKind(
    "ready", Ready, Phrase("Someone has just taken that character. Pick another."), rows_used=_used_by_offer
)


class Offer(NamedTuple):
    id: int
    name: str
    line: str
    drawing: str  # the path of a static file
    portrait: int | None


def _is_held(state: TableState, record: Record) -> bool:
    holder = state.get(Seat, READY.read(record).held_for)
    return holder is not None and holder.role == Seat.WAITING


def _offer(state: TableState, record: Record) -> Offer | None:
    """The offer has lapsed if its sheet has got a player in some other way, or has left the game."""
    ready, sheet = READY.read(record), state.get(Sheet, record.sheet)
    line = in_readers_language(ready.line)
    if record.sheet is None:
        return Offer(
            record.number, in_readers_language(ready.name), line, ready.drawing and static_path(ready.drawing), None
        )
    return (
        Offer(record.number, sheet.name, line, "", sheet.portrait)
        if sheet and not (sheet.seat or sheet.retired)
        else None
    )


def on_offer(state: TableState, *, reserved_too: bool = False) -> list[Offer]:
    free = (record for record in READY.open(state) if reserved_too or not _is_held(state, record))
    return [offer for record in free if (offer := _offer(state, record))]


def ready_rows(state: TableState) -> list[dict[str, Any]]:
    """Rows that are already on offer or taken are left out."""
    if CHARACTERS.name not in state.catalog_kinds:
        return []
    offered = {READY.read(record).row for record in READY.open(state)}
    names = {sheet.name for sheet in state.sheets}
    rows = (row for row in state.settings.offered(CHARACTERS.name) if state.game.owns(row))
    return [row for row in rows if row["id"] not in offered and names.isdisjoint(row["name"].values())]


def free_record(play: Play, number: int) -> Record:
    record = READY.at(play, number)
    if _is_held(play, record) or _offer(play, record) is None:
        raise Refusal("no_such_record", READY.missing)
    return record


def held_record(play: Play, seat: Seat) -> Record | None:
    held = (record for record in READY.open(play) if READY.read(record).held_for == seat.number)
    return next((record for record in held if _offer(play, record)), None)


def hand_over(play: Play, record: Record, seat: Seat, blank: Sheet | None = None, group: Group | None = None) -> Sheet:
    """A `blank` sheet of the seat's becomes the character, so that its notes and its rolls stay."""
    ready, record.open = READY.read(record), False
    if sheet := play.get(Sheet, record.sheet):
        sheet.seat = seat.number
        if blank and not (blank.notes or blank.bio):
            blank.removed = True
        return sheet

    name = in_readers_language(ready.name)
    sheet = blank or play.add_sheet(name, seat=seat, group=group)
    kind = play.kind_of(sheet)
    kind.write(sheet, built(kind, kind.read(sheet), ready.build, play.settings, play.game.id))
    sheet.name, sheet.bio = name, sheet.bio or in_readers_language(ready.line)
    if ready.drawing and not sheet.portrait:
        with suppress(FileTooLarge):  # a table with no room for pictures can still be joined
            portrait = new_picture(play.table, seat.number, drawing(ready.drawing))
            sheet.portrait = portrait.number
            play.on_save.append(portrait.save)
    return sheet


class OfferValues(CommonValues):
    ready: list[int]
    names: list[str]
    gone: NotRequired[bool]


OFFER = Message[OfferValues]("sheet.offer")


def _from_row(play: Play, row: dict[str, Any]) -> Ready:
    ready = Ready(row["text"], row["name"], row["id"], row["portrait"], tomllib.loads(row["build"]))
    kind = play.game.kind(CHARACTER)
    try:
        built(kind, kind.new(play.settings), ready.build, play.settings, play.game.id)
    except Refusal as refusal:
        name = in_readers_language(row["name"])
        raise Refusal(refusal.code, "{name}: {cause}", name=name, cause=explain(refusal)) from None
    return ready


@action(
    "sheet.offer",
    {
        "rows": Many(gettext_lazy("Ready-made characters"), Text("", MAX_NAME), MAX_KEPT),
        "line": Text(gettext_lazy("A line for the join page"), 200, required=False),
    },
    roles=GM,
    sheet="optional",
)
def offer(play: Play, sheet: Sheet | None, rows: list[str] | None = None, line: str = "") -> Report:
    """The GM offers catalog rows, or a sheet that has no player. With neither, every free row is offered."""
    if sheet:
        if check_in_play(check_character(sheet)).seat is not None:
            raise Refusal("has_a_player", Phrase("{name} already has a player."), name=sheet.name)
        for earlier in READY.all(play, open=True, sheet=sheet.number):
            earlier.open = False
        records = [READY.add(play, Ready({"": line}), sheet=sheet.number)]
    else:
        free = ready_rows(play)
        chosen = (
            free if rows is None else [play.settings.row(CHARACTERS.name, row, free) for row in dict.fromkeys(rows)]
        )
        if not chosen:
            raise Refusal("nobody_chosen", Phrase("Choose at least one character."))
        records = [READY.add(play, _from_row(play, row)) for row in chosen[: MAX_KEPT + 1]]
    if len(READY.open(play)) > MAX_KEPT:
        raise Refusal("too_many", Phrase("A table keeps {limit} of these at most. Remove one first."), limit=MAX_KEPT)
    return OFFER.report(_told(play, records), audience=BLIND, redraw=True)


def _told(play: Play, records: list[Record]) -> OfferValues:
    offers = filter(None, (_offer(play, record) for record in records))
    return {"ready": [record.number for record in records], "names": [one.name for one in offers]}


@action("sheet.withdraw", {"ready": READY_ID}, roles=GM)
def withdraw(play: Play, ready: int) -> Report:
    record = READY.at(play, ready)
    record.open = False
    return OFFER.report(_told(play, [record]) | {"gone": True}, audience=BLIND, redraw=True)


@OFFER.card
def offer_card(values: OfferValues, game: Game) -> Card:
    title = _("No longer on offer: {names}") if "gone" in values else _("On offer to newcomers: {names}")
    return Card(title.format(names=", ".join(values["names"])))


def is_untouched(state: TableState, sheet: Sheet) -> bool:
    kind = state.kind_of(sheet)
    return not sheet.locked and kind.is_blank(body := kind.read(sheet), state.settings) and not body.gear


@action("sheet.take", {"ready": READY_ID}, roles=PLAYER)
def take(play: Play, ready: int) -> Report:
    """The character replaces a sheet that is still blank, or follows one that is out of the game."""
    last = play.main_sheet(play.actor)
    if last and not last.retired and not is_untouched(play, last):
        raise Forbidden("still_playing", Phrase("You have a character already. Ask the GM for another."))
    blank = last if last and not last.retired else None
    sheet = hand_over(play, free_record(play, ready), play.seat, blank, play.group_of(last))
    return NEW_SHEET.report({"holder": play.seat.name}, sheet=sheet, audience=ALL)

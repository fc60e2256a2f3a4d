"""Taking, leaving and handing over gear, in any game."""

from __future__ import annotations

from typing import Any, TypedDict

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.style import TO
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.log.cards import Card
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Fields, Id, Text, clean
from sheets.models import Sheet

ITEM = Id(gettext_lazy("Item"))


def gear_rows(state: TableState) -> list[dict[str, Any]]:
    return [row for row in state.settings.offered("gear") if state.game.owns(row)]


class LoadChange(TypedDict, total=False):
    name: str
    load: tuple[int, int]  # before and after


class GearValues(CommonValues, LoadChange, total=False):
    item: Words
    to_name: str
    each: list[LoadChange]


def _stow(play: Play, sheet: Sheet, gear: tuple[Any, ...]) -> LoadChange:
    kind = play.kind_of(sheet)
    before = kind.read(sheet)
    after = kind.with_gear(before, gear)
    kind.write(sheet, after)
    return {"name": sheet.name, "load": (kind.load(before), kind.load(after))}


def _receive(play: Play, sheet: Sheet, item: Any) -> LoadChange:
    gear = play.kind_of(sheet).read(sheet).gear
    return _stow(play, sheet, lists.put(gear, replace(item, id=lists.next_id(gear))))


def _part_with(play: Play, sheet: Sheet, item_id: int) -> tuple[Any, LoadChange]:
    gear = play.kind_of(sheet).read(sheet).gear
    return lists.item_at(gear, item_id), _stow(play, sheet, lists.without(gear, item_id))


ADD = Message[GearValues, LoadChange]("gear.add")


def _taken(play: Play, sheet: Sheet, values: dict[str, Any]) -> Report:
    item = msgspec.convert(values | {"id": 0}, play.kind_of(sheet).item_type)
    return ADD.report({"item": item.name}, {sheet.number: _receive(play, sheet, item)}, audience=PRIVATE)


def _item_fields(game: Game, sheet: Sheet | None) -> Fields:
    return (game.kind(sheet.kind) if sheet else game.kinds[0]).item_fields


@action("gear.add", sheet="played", is_edit=True, writes=_item_fields)
def add(play: Play, sheet: Sheet, values: dict[str, Any]) -> Report:
    typed = clean(play.kind_of(sheet).item_fields, values)
    return _taken(play, sheet, typed | {"name": {"": typed["name"]}})


@action("gear.pick", {"row": Text(gettext_lazy("Item"), MAX_NAME)}, sheet="played", is_edit=True)
def pick(play: Play, sheet: Sheet, row: str) -> Report:
    return _taken(play, sheet, play.settings.row("gear", row, gear_rows(play)))


REMOVE = Message[GearValues, LoadChange]("gear.remove")


@action("gear.remove", {"item": ITEM}, sheet="played", is_edit=True)
def remove(play: Play, sheet: Sheet, item: int) -> Report:
    gone, news = _part_with(play, sheet, item)
    return REMOVE.report({"item": gone.name}, {sheet.number: news}, audience=PRIVATE)


def takes_gear(state: TableState, sheet: Sheet) -> bool:
    """Whether a player may hand something to it. A refusal from an enemy's sheet could tell what is on it."""
    kind = state.kind_of(sheet)
    return not sheet.retired and (kind.is_ally or kind.is_open_store(kind.read(sheet)))


GIVE = Message[GearValues, LoadChange]("gear.give")


def _hand_over(play: Play, giver: Sheet, taker: Sheet, item: int) -> Report:
    if giver is taker or giver.group != taker.group or not (play.seat.is_gm or takes_gear(play, taker)):
        raise Refusal("out_of_reach", Phrase("Gear passes only to someone else on your side, in the same group."))
    given, news = _part_with(play, giver, item)
    personal = {giver.number: news, taker.number: _receive(play, taker, given)}
    public: GearValues = {"item": given.name, "to_name": taker.name}
    return GIVE.report(public, personal, sheet=giver, audience=PRIVATE, readers=[giver, taker])


@action("gear.give", {"item": ITEM, "to": TO}, sheet="any")
def give(play: Play, sheet: Sheet, item: int, to: int) -> Report:
    return _hand_over(play, sheet, play.sheet_in_sight_at(to), item)


@action("gear.take", {"item": ITEM, "store": Id(gettext_lazy("From where"))}, sheet="played")
def take(play: Play, sheet: Sheet, item: int, store: int) -> Report:
    source = play.sheet_at(store)
    kind = play.kind_of(source)
    return _hand_over(play, source if kind.is_open_store(kind.read(source)) else play.own_sheet_at(store), sheet, item)


def with_load(title: str, values: GearValues) -> Card:
    written = Card(title.format(item=in_readers_language(values.get("item", {})), name=values.get("to_name")))
    for carrier in (values, *values.get("each", ())):
        before, after = carrier.get("load", (0, 0))
        if before != after:
            whose = "" if carrier is values else f"{carrier['name']}: "
            written.add(f"{whose}{_('Load')} {before} → {after}")
    return written


@ADD.card
def add_card(values: GearValues, game: Game) -> Card:
    return with_load(_("Takes: {item}"), values)


@REMOVE.card
def remove_card(values: GearValues, game: Game) -> Card:
    return with_load(_("Parts with: {item}"), values)


@GIVE.card
def give_card(values: GearValues, game: Game) -> Card:
    return with_load(_("{item} → {name}"), values)

"""Taking, leaving and handing over gear, in any game."""

from __future__ import annotations

from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.style import TO
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import Report, action
from campaign.engine.play import Play, check_in_play
from campaign.log.cards import Card, Values, card
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Fields, Id, Text, clean
from sheets.models import Sheet

ITEM = Id(gettext_lazy("Item"))


def gear_rows(state: TableState) -> list[dict[str, Any]]:
    return [row for row in state.settings.offered("gear") if state.game.owns(row)]


def _stow(play: Play, sheet: Sheet, gear: tuple[Any, ...]) -> dict[str, Any]:
    kind = play.kind_of(sheet)
    before = kind.read(sheet)
    after = kind.with_gear(before, gear)
    kind.write(sheet, after)
    return {"name": sheet.name, "load": [kind.load(before), kind.load(after)]}


def _receive(play: Play, sheet: Sheet, item: Any) -> dict[str, Any]:
    gear = play.kind_of(sheet).read(sheet).gear
    return _stow(play, sheet, lists.put(gear, replace(item, id=lists.next_id(gear))))


def _part_with(play: Play, sheet: Sheet, item_id: int) -> tuple[Any, dict[str, Any]]:
    gear = play.kind_of(sheet).read(sheet).gear
    return lists.item_at(gear, item_id), _stow(play, sheet, lists.without(gear, item_id))


def _taken(play: Play, sheet: Sheet, values: dict[str, Any]) -> Report:
    item = msgspec.convert(values | {"id": 0}, play.kind_of(sheet).item_type)
    return Report("gear.add", {"item": item.name}, {sheet.number: _receive(play, sheet, item)}, audience=PRIVATE)


def _item_fields(game: Game, sheet: Sheet | None) -> Fields:
    return (game.kind(sheet.kind) if sheet else game.kinds[0]).item_fields


@action("gear.add", sheet="played", is_edit=True, writes=_item_fields)
def add(play: Play, sheet: Sheet, values: dict[str, Any]) -> Report:
    typed = clean(play.kind_of(sheet).item_fields, values)
    return _taken(play, sheet, typed | {"name": {"": typed["name"]}})


@action("gear.pick", {"row": Text(gettext_lazy("Item"), MAX_NAME)}, sheet="played", is_edit=True)
def pick(play: Play, sheet: Sheet, row: str) -> Report:
    return _taken(play, sheet, play.settings.row("gear", row, gear_rows(play)))


@action("gear.remove", {"item": ITEM}, sheet="played", is_edit=True)
def remove(play: Play, sheet: Sheet, item: int) -> Report:
    gone, news = _part_with(play, sheet, item)
    return Report("gear.remove", {"item": gone.name}, {sheet.number: news}, audience=PRIVATE)


def takes_gear(state: TableState, sheet: Sheet) -> bool:
    """Whether a player may hand something to it. A refusal from an enemy's sheet could tell what is on it."""
    kind = state.kind_of(sheet)
    return not sheet.retired and (kind.is_ally or kind.is_open_store(kind.read(sheet)))


def _hand_over(play: Play, giver: Sheet, taker: Sheet, item: int) -> Report:
    if giver is taker or giver.group != taker.group or not (play.seat.is_gm or takes_gear(play, taker)):
        raise Refusal("out_of_reach", Phrase("Gear passes only to someone else on your side, in the same group."))
    given, news = _part_with(play, giver, item)
    personal = {giver.number: news, taker.number: _receive(play, taker, given)}
    public = {"item": given.name, "to_name": taker.name}
    return Report("gear.give", public, personal, sheet=giver, audience=PRIVATE, readers=[giver, taker])


@action("gear.give", {"item": ITEM, "to": TO}, sheet="any")
def give(play: Play, sheet: Sheet, item: int, to: int) -> Report:
    return _hand_over(play, sheet, check_in_play(play.sheet_at(to)), item)


@action("gear.take", {"item": ITEM, "store": Id(gettext_lazy("From where"))}, sheet="played")
def take(play: Play, sheet: Sheet, item: int, store: int) -> Report:
    source = play.sheet_at(store)
    kind = play.kind_of(source)
    return _hand_over(play, source if kind.is_open_store(kind.read(source)) else play.own_sheet_at(store), sheet, item)


def with_load(title: str, values: Values) -> Card:
    written = Card(title.format(item=in_readers_language(values.get("item", {})), name=values.get("to_name")))
    for one in (values, *values.get("each", ())):
        if "load" in one and one["load"][0] != one["load"][1]:
            whose = "" if one is values else f"{one['name']}: "
            written.add(f"{whose}{_('Load')} {one['load'][0]} → {one['load'][1]}")
    return written


@card("gear.add")
def add_card(values: Values, game: Game) -> Card:
    return with_load(_("Takes: {item}"), values)


@card("gear.remove")
def remove_card(values: Values, game: Game) -> Card:
    return with_load(_("Parts with: {item}"), values)


@card("gear.give")
def give_card(values: Values, game: Game) -> Card:
    return with_load(_("{item} → {name}"), values)

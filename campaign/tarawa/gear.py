"""Taking, dropping and handing over gear."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.style import TO
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from campaign.games import Game
from campaign.log.cards import Card, Values, card
from campaign.tarawa.declaring import comrade_in_group
from campaign.viewer import PRIVATE
from rules import lists
from rules.catalog.models import Gear, in_readers_language
from rules.refusal import Phrase, Refusal
from rules.tarawa.load import load
from rules.tarawa.marine import Item, Marine
from sheets.fields import MAX_NAME, Flag, Id, Text
from sheets.models import Sheet
from sheets.tarawa.marine import ITEM, MARINE

ITEM_ID = Id(gettext_lazy("Item"))


def catalog() -> list[Gear]:
    return list(Gear.objects.filter(game=Gear.Game.TARAWA, retired=False))


def _carry(sheet: Sheet, marine: Marine) -> dict[str, Any]:
    before = load(MARINE.read(sheet))
    MARINE.write(sheet, marine)
    return {"name": sheet.name, "load": [before, load(marine)]}


def _take(sheet: Sheet, item: Item) -> dict[str, Any]:
    marine = MARINE.read(sheet)
    return _carry(sheet, replace(marine, gear=lists.put(marine.gear, replace(item, id=lists.next_id(marine.gear)))))


def _part_with(sheet: Sheet, item_id: int) -> tuple[Item, dict[str, Any]]:
    marine = MARINE.read(sheet)
    gear = lists.without(marine.gear, item_id)
    dropped = marine.pack_dropped and any(item.pack for item in gear)
    return lists.item_at(marine.gear, item_id), _carry(sheet, replace(marine, gear=gear, pack_dropped=dropped))


def _taken(sheet: Sheet, item: Item) -> Report:
    return Report("tarawa.gear.add", {"item": item.name}, {sheet.number: _take(sheet, item)}, audience=PRIVATE)


@action("tarawa.gear.add", ITEM, sheet="played")
def add(play: Play, sheet: Sheet, name: str, load: int, pack: bool = False) -> Report:
    return _taken(sheet, Item(0, {"": name}, load, pack))


@action("tarawa.gear.pick", {"row": Text(gettext_lazy("Item"), MAX_NAME)}, sheet="played")
def pick(play: Play, sheet: Sheet, row: str) -> Report:
    picked = next((one for one in catalog() if one.id.lower() == row.lower()), None)
    if picked is None:
        raise Refusal("no_such_row", Phrase("There is no “{row}” in the catalog."), row=row)
    return _taken(sheet, Item(0, picked.texts("name"), picked.load, picked.pack))


@action("tarawa.gear.remove", {"item": ITEM_ID}, sheet="played")
def remove(play: Play, sheet: Sheet, item: int) -> Report:
    gone, news = _part_with(sheet, item)
    return Report("tarawa.gear.remove", {"item": gone.name}, {sheet.number: news}, audience=PRIVATE)


@action("tarawa.gear.give", {"item": ITEM_ID, "to": TO}, sheet="any")
def give(play: Play, sheet: Sheet, item: int, to: int) -> Report:
    comrade = comrade_in_group(play, sheet, to)
    given, news = _part_with(sheet, item)
    personal = {sheet.number: news, comrade.number: _take(comrade, given)}
    public = {"item": given.name, "to_name": comrade.name}
    return Report("tarawa.gear.give", public, personal, audience=PRIVATE, readers=[sheet, comrade])


@action("tarawa.pack", {"dropped": Flag(gettext_lazy("Dropped"))}, sheet="played", audience=True)
def drop_pack(play: Play, sheet: Sheet, dropped: bool = True) -> Report:
    marine = MARINE.read(sheet)
    if not any(item.pack for item in marine.gear):
        raise Refusal("no_pack", Phrase("This marine has no pack."))
    return Report(
        "tarawa.pack", {"dropped": dropped}, {sheet.number: _carry(sheet, replace(marine, pack_dropped=dropped))}
    )


def _with_load(title: str, values: Values) -> Card:
    written = Card(title.format(item=in_readers_language(values.get("item", {})), name=values.get("to_name")))
    for one in (values, *values.get("each", ())):
        if "load" in one and one["load"][0] != one["load"][1]:
            whose = "" if one is values else f"{one['name']}: "
            written.add(f"{whose}{_('Load')} {one['load'][0]} → {one['load'][1]}")
    return written


@card("tarawa.gear.add")
def add_card(values: Values, game: Game) -> Card:
    return _with_load(_("Takes: {item}"), values)


@card("tarawa.gear.remove")
def remove_card(values: Values, game: Game) -> Card:
    return _with_load(_("Parts with: {item}"), values)


@card("tarawa.gear.give")
def give_card(values: Values, game: Game) -> Card:
    return _with_load(_("Hands {name}: {item}"), values)


@card("tarawa.pack")
def pack_card(values: Values, game: Game) -> Card:
    return _with_load(_("Drops the pack") if values["dropped"] else _("Picks up the pack"), values)

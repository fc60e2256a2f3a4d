"""Gear is taken, left and handed over in the same way in every game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypedDict

import msgspec
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.style import TO
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL, PRIVATE, Viewer
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Edits, Message, Words
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.log.cards import Card
from campaign.log.edits import edit_lines
from campaign.models import Entry
from rules import lists, stacks
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Fields, Flag, Id, Text, clean
from sheets.gear import catalog_gear
from sheets.models import Sheet
from sheets.stash import FOR_TRADE, STASH, is_emptied

ITEM = Id(gettext_lazy("Item"))
COUNT = FOR_TRADE["count"]
STORE = Id(gettext_lazy("From where"))
STRICT = Flag(gettext_lazy("Refuse an unclear item, and do not guess"))


def gear_rows(state: TableState) -> list[dict[str, Any]]:
    kinds = [kind for kind in state.game.kinds[0].gear_kinds if kind in state.catalog_kinds]
    return catalog_gear(kinds, state.settings, state.game.id)


class LoadChange(TypedDict, total=False):
    name: str
    load: tuple[int, int]  # before and after


class GearValues(CommonValues, LoadChange, total=False):
    item: Words
    item_id: int
    count: int
    to_name: str
    each: list[LoadChange]


def _stow(play: Play, sheet: Sheet, gear: tuple[Any, ...]) -> LoadChange:
    kind = play.kind_of(sheet)
    before = kind.read(sheet)
    after = kind.with_gear(before, gear)
    kind.write(sheet, after)
    return {"name": sheet.name, "load": (kind.load(before), kind.load(after))}


def _receive(play: Play, sheet: Sheet, item: Any, *, from_a_stack: bool = False) -> tuple[int, LoadChange]:
    item_id, gear = stacks.add(play.kind_of(sheet).read(sheet).gear, item, from_a_stack=from_a_stack)
    return item_id, _stow(play, sheet, gear)


def still_there(play: Play, sheet: Sheet, item_id: int) -> Any:
    gear = play.kind_of(sheet).read(sheet).gear
    if not play.kind_of(sheet).is_ally and all(item.id != item_id for item in gear):
        raise Refusal("no_such_item", Phrase("That is no longer there. Someone may have just taken it."))
    return lists.item_at(gear, item_id)


def _held(play: Play, sheet: Sheet, item_id: int) -> Any:
    """A new item may get the id of one that has gone, so a page promises the name that it showed."""
    item = still_there(play, sheet, item_id)
    refuse_if_stale(play, item.name)
    return item


def _part_with(play: Play, sheet: Sheet, item_id: int, count: int | None = None) -> tuple[Any, LoadChange]:
    _held(play, sheet, item_id)
    taken, left = stacks.take(play.kind_of(sheet).read(sheet).gear, item_id, count)
    return taken, _stow(play, sheet, left)


def move_item(
    play: Play, giver: Sheet, taker: Sheet, item_id: int, count: int | None = None, *, stacking: bool = False
) -> tuple[Any, dict[int, LoadChange]]:
    """Every transfer passes here. The result is what has moved, and what that did to each sheet's load."""
    stacking = stacking or stacks.count_of(still_there(play, giver, item_id)) > 1
    moved, lighter = _part_with(play, giver, item_id, count)
    kind = play.kind_of(taker)
    kind.write(taker, kind.before_a_gift(kind.read(taker)))
    return moved, {giver.number: lighter, taker.number: _receive(play, taker, moved, from_a_stack=stacking)[1]}


def _named(item: Any) -> GearValues:
    return {"item": item.name, "count": item.count} if stacks.count_of(item) > 1 else {"item": item.name}


def _as_meant(play: Play, sheet: Sheet, item: Any, typed: dict[str, Any], strict: bool) -> Any:
    kind = play.kind_of(sheet)
    if strict:
        kind.check_item(item, typed)
    return kind.finish_item(item, typed)


ADD = Message[GearValues, LoadChange]("gear.add")


def _taken(play: Play, sheet: Sheet, item: Any) -> Report:
    item_id, load = _receive(play, sheet, item)
    return ADD.report(_named(item) | {"item_id": item_id}, {sheet.number: load}, audience=PRIVATE)


def _its_id(state: TableState, entry: Entry) -> dict[str, Any]:
    return {"item": entry.public["item_id"]}


def _item_fields(game: Game, sheet: Sheet | None) -> Fields:
    return (game.kind(sheet.kind) if sheet else game.kinds[0]).item_fields


@action("gear.add", {"strict": STRICT}, sheet="played", stashes=True, is_edit=True, answer=_its_id, writes=_item_fields)
def add(play: Play, sheet: Sheet, values: dict[str, Any], strict: bool = False) -> Report:
    typed = clean(play.kind_of(sheet).item_fields, values)
    item = play.kind_of(sheet).item_from(typed | {"name": {"": typed["name"]}})
    return _taken(play, sheet, _as_meant(play, sheet, item, typed, strict))


@action("gear.pick", {"row": Text(gettext_lazy("Item"), MAX_NAME)}, sheet="played", stashes=True, is_edit=True)
def pick(play: Play, sheet: Sheet, row: str) -> Report:
    return _taken(play, sheet, play.kind_of(sheet).item_from(play.settings.row("gear", row, gear_rows(play))))


class ItemEdits(LoadChange, total=False):
    edits: Edits


class ItemEditValues(GearValues, ItemEdits):
    kind: str  # of the sheet


EDIT = Message[ItemEditValues, ItemEdits]("gear.edit")


def _is_new_to_the_catalog(play: Play, sheet: Sheet, item: Any) -> bool:
    catalog = play.kind_of(sheet).item_as_row(item)[0]
    return catalog in play.catalog_kinds and not play.has_a_row_named(catalog, item.name.values())


def _edit_form(play: Play, given: dict[str, Any]) -> str:
    sheet = given["sheet"]
    item = _held(play, sheet, given.get("item", 0))
    values = msgspec.structs.asdict(item) | {"name": in_readers_language(item.name)}
    context = {
        "takers": [(one.number, one.shown_name) for one in takers_near(play, sheet, play.actor)],
        "count": stacks.count_of(item),
        "is_retired": sheet.retired,
        "can_be_kept": play.seat.is_gm and _is_new_to_the_catalog(play, sheet, item),
        "note": play.kind_of(sheet).describe_item(item),
        "sheet": sheet.number,
        "item": item.id,
        "name": values["name"],
        "promise": preview_digest(item.name),
        "fields": [(name, field, values[name]) for name, field in play.kind_of(sheet).item_form(play.settings).items()],
    }
    return render_to_string("parts/item_form.html", context)


@action(
    "gear.edit",
    {"item": ITEM, "strict": STRICT},
    sheet="any",
    stashes=True,
    is_edit=True,
    writes=_item_fields,
    preview=_edit_form,
)
def edit(play: Play, sheet: Sheet, item: int, values: dict[str, Any], strict: bool = False) -> Report:
    """A field that is given empty goes back to its default."""
    kind, before = play.kind_of(sheet), _held(play, sheet, item)
    written = msgspec.structs.asdict(before) | values
    # A name from the catalog keeps its translations for as long as it is left alone.
    is_renamed = "name" in values and values["name"] not in before.name.values()
    written["name"] = {"": values["name"]} if is_renamed else before.name
    after = msgspec.convert({name: value for name, value in written.items() if value is not None}, kind.item_type)
    after = _as_meant(play, sheet, after, values, strict)
    load = _stow(play, sheet, tuple(after if one.id == item else one for one in kind.read(sheet).gear))
    pairs = {name: (getattr(before, name), getattr(after, name)) for name in kind.item_fields}
    own: ItemEdits = {**load, "edits": {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}}
    return EDIT.report({"item": before.name, "kind": sheet.kind}, {sheet.number: own}, audience=PRIVATE)


REMOVE = Message[GearValues, LoadChange]("gear.remove")


@action("gear.remove", {"item": ITEM, "count": COUNT}, sheet="played", stashes=True, is_edit=True)
def remove(play: Play, sheet: Sheet, item: int, count: int | None = None) -> Report:
    gone, news = _part_with(play, sheet, item, count)
    return REMOVE.report(_named(gone), {sheet.number: news}, audience=PRIVATE)


SPLIT = Message[GearValues, LoadChange]("gear.split")


@action("gear.split", {"item": ITEM, "count": COUNT}, sheet="played", stashes=True, is_edit=True)
def split(play: Play, sheet: Sheet, item: int, count: int = 1) -> Report:
    if count >= (whole := _held(play, sheet, item)).count:
        raise Refusal("too_few", Phrase("There are only {count} of these."), count=whole.count)
    part, left = stacks.take(play.kind_of(sheet).read(sheet).gear, item, count)
    _stow(play, sheet, lists.put(left, replace(part, id=lists.next_id(left))))
    return SPLIT.report(_named(part), audience=PRIVATE)


def takes_gear(state: TableState, sheet: Sheet) -> bool:
    """A player may hand things only to these sheets, since a refusal from an enemy's could tell what is on it."""
    kind = state.kind_of(sheet)
    return not sheet.retired and (kind.is_ally or kind.is_open_store(kind.read(sheet)))


def takers_near(state: TableState, sheet: Sheet, viewer: Viewer) -> list[Sheet]:
    near = (*state.in_play(state.group_of(sheet)), *(one for one in state.stashes if not is_emptied(one)))
    return [one for one in near if one is not sheet and viewer.knows(one) and takes_gear(state, one)]


def open_store_at(play: Play, number: int) -> Sheet:
    """A seat may also take from any sheet that it holds."""
    source = play.sheet_at(number, stashes=True)
    kind = play.kind_of(source)
    return source if kind.is_open_store(kind.read(source)) else play.own_sheet_at(number, stashes=True)


def told_to(*parties: Sheet) -> dict[str, Any]:
    """Everyone sees into a stash, so everyone is told who has been at one."""
    return {"audience": ALL if any(one.kind == STASH for one in parties) else PRIVATE, "readers": list(parties)}


GIVE = Message[GearValues, LoadChange]("gear.give")


def _hand_over(play: Play, giver: Sheet, taker: Sheet, item: int, count: int | None) -> Report:
    if giver is taker or giver.group != taker.group or not (play.seat.is_gm or takes_gear(play, taker)):
        raise Refusal("out_of_reach", Phrase("Gear passes only to someone else on your side, in the same group."))
    given, loads = move_item(play, giver, taker, item, count)
    return GIVE.report(_named(given) | {"to_name": taker.name}, loads, sheet=giver, **told_to(giver, taker))


@action("gear.give", {"item": ITEM, "to": TO, "count": COUNT}, sheet="any", stashes=True)
def give(play: Play, sheet: Sheet, item: int, to: int, count: int | None = None) -> Report:
    return _hand_over(play, sheet, play.sheet_in_sight_at(to, stashes=True), item, count)


@action("gear.take", {"item": ITEM, "store": STORE, "count": COUNT}, sheet="played")
def take(play: Play, sheet: Sheet, item: int, store: int, count: int | None = None) -> Report:
    return _hand_over(play, open_store_at(play, store), sheet, item, count)


def with_load(title: str, values: Mapping[str, Any]) -> Card:
    item = in_readers_language(values.get("item", {})) + (f" ×{values['count']}" if values.get("count", 1) > 1 else "")
    written = Card(title.format(item=item, name=values.get("to_name")))
    for carrier in (values, *values.get("each", ())):
        before, after = carrier.get("load", (0, 0))
        if before != after:
            whose = "" if carrier is values else f"{carrier['name']}: "
            written.add(f"{whose}{_('Load')} {before} → {after}")
    return written


@ADD.card
def add_card(values: GearValues, game: Game) -> Card:
    return with_load(_("Takes: {item}"), values)


@EDIT.card
def edit_card(values: ItemEditValues, game: Game) -> Card:
    written = Card(_("Item edited: {item}").format(item=in_readers_language(values["item"])))
    written.lines += edit_lines(values.get("edits", {}), game.kind(values["kind"]).item_fields)
    return written


@REMOVE.card
def remove_card(values: GearValues, game: Game) -> Card:
    return with_load(_("Parts with: {item}"), values)


@SPLIT.card
def split_card(values: GearValues, game: Game) -> Card:
    return with_load(_("Sets apart: {item}"), values)


@GIVE.card
def give_card(values: GearValues, game: Game) -> Card:
    return with_load(_("{item} → {name}"), values)

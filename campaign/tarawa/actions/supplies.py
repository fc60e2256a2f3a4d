"""An item of gear is a supply if its name is on the table's list of consumables."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.groups import kept_apart
from campaign.actions.style import TO
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import Message, Words
from campaign.engine.play import Play
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from campaign.tarawa.actions.declaration import comrade_in_group
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change, never_blind
from campaign.tarawa.actions.squad import consumable
from campaign.tarawa.settings import CONSUMABLE, named
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from rules.tarawa import counters
from rules.tarawa.marine import COUNTERS, Item, Marine
from rules.tarawa.mind import Suppression
from rules.text import fold
from sheets.fields import Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, MAX_COUNT, rulings
from sheets.words import in_every_language


class Supply(NamedTuple):
    row: dict[str, Any]  # on the list of consumables
    items: list[Item]


@lru_cache(500)
def _names_of(listed: str) -> frozenset[str]:
    return frozenset(map(fold, in_every_language(named(listed)).values()))


def supplies_of(state: TableState, marine: Marine) -> list[Supply]:
    carried = [(item, set(map(fold, item.name.values()))) for item in marine.gear]
    found = (
        Supply(row, [item for item, names in carried if names & _names_of(row["name"])])
        for row in state.settings["consumables"]
    )
    return [supply for supply in found if supply.items]


def after_taking(state: TableState, marine: Marine, supply: Supply) -> tuple[Marine, list[Suppression]]:
    return counters.move(marine, {name: supply.row.get(name, 0) for name in COUNTERS}, rulings(state.settings))


def _one_fewer(play: Play, sheet: Sheet, name: str) -> tuple[Supply, Item]:
    """The result has the one that has left his gear. A stack keeps its load until the last of it goes."""
    marine = MARINE.read(sheet)
    supply = next((one for one in supplies_of(play, marine) if fold(name) in _names_of(one.row["name"])), None)
    if supply is None:
        raise Refusal("no_such_item", Phrase("{name} carries no such supply."), name=sheet.name)
    item = supply.items[0]
    if item.count > 1:
        gear, item = lists.put(marine.gear, replace(item, count=item.count - 1)), replace(item, count=1, load=0)
    else:
        gear = lists.without(marine.gear, item.id)
    MARINE.write(sheet, MARINE.with_gear(marine, gear))
    return supply, item


def _stock(sheet: Sheet, item: Item) -> None:
    marine = MARINE.read(sheet)
    stacks = (one for one in marine.gear if one.name == item.name and one.count + item.count <= MAX_COUNT)
    stack = next(stacks, None) if not item.load else None
    added = replace(stack, count=stack.count + item.count) if stack else replace(item, id=lists.next_id(marine.gear))
    MARINE.write(sheet, MARINE.with_gear(marine, lists.put(marine.gear, added)))


class SupplyValues(NewsValues):
    item: Words
    count: int
    names: list[str]  # of those who get it


TAKEN = Message[SupplyValues, MarineNews]("tarawa.supply.take")


@action("tarawa.supply.take", {"name": CONSUMABLE["name"]}, sheet="played", audience=True)
def take(play: Play, sheet: Sheet, name: str) -> Report:
    never_blind(play)
    supply, item = _one_fewer(play, sheet, name)
    after, suppressions = after_taking(play, before := MARINE.read(sheet), supply)
    refuse_if_stale(play, counters.steps(before, after))
    return TAKEN.report(
        {"item": item.name, "count": 1, "names": []}, {sheet.number: change(sheet, after, suppressions)}
    )


@TAKEN.card
def taken_card(values: SupplyValues, game: Game) -> Card:
    return add_news(Card(_("Uses: {item}").format(item=in_readers_language(values["item"]))), values)


GIVEN = Message[SupplyValues]("tarawa.supply.give")


@action("tarawa.supply.give", {"name": CONSUMABLE["name"], "to": TO}, sheet="played")
def give(play: Play, sheet: Sheet, name: str, to: int) -> Report:
    comrade = comrade_in_group(play, sheet, to)
    _supply, item = _one_fewer(play, sheet, name)
    _stock(comrade, item)
    public: SupplyValues = {"item": item.name, "count": 1, "names": [comrade.name]}
    return GIVEN.report(public, audience=PRIVATE, readers=[sheet, comrade])


@action(
    "tarawa.supply.issue",
    {
        "sheets": SHEETS,
        "name": CONSUMABLE["name"],
        "count": Whole(gettext_lazy("How many"), 1, MAX_COUNT, required=False),
    },
    roles=GM,
)
def issue(play: Play, name: str, sheets: list[int] | None = None, count: int = 1) -> Report:
    item = Item(0, in_every_language(named(consumable(play, name)["name"])), 0, count=count)
    marines = play.sheets_at(sheets or ())
    for sheet in marines:
        _stock(sheet, item)
    public: SupplyValues = {"item": item.name, "count": count, "names": [one.name for one in marines]}
    return kept_apart(play, GIVEN.report(public, audience=PRIVATE, readers=marines))


@GIVEN.card
def given_card(values: SupplyValues, game: Game) -> Card:
    what = f"{in_readers_language(values['item'])} ×{values['count']}"
    return Card(" → ".join(filter(None, (what, ", ".join(values["names"])))))

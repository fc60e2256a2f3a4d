"""The GM changes one marine or several here: counters, lasting states, consumables and leave to act."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.groups import kept_apart
from campaign.core.games import Game
from campaign.core.viewer import ALL, PRIVATE
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.tarawa.actions.declaration import MAX_MODIFIER
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change, never_blind
from campaign.tarawa.settings import CONSUMABLE, STATE, named
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from rules.tarawa import body, counters, mind
from rules.tarawa.marine import COUNTERS, MAX_COUNTER, LastingState
from rules.text import fold, signed
from sheets.fields import Choice, Id, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import in_every_language

COUNTER = Choice(gettext_lazy("Counter"), COUNTERS)


def _by_number(news: Mapping[Sheet, MarineNews]) -> dict[int, MarineNews]:
    return {sheet.number: part for sheet, part in news.items()}


def _move(play: Play, sheets: list[int] | None, by: dict[str, int]) -> dict[Sheet, MarineNews]:
    never_blind(play)
    settings = rulings(play.settings)
    return {one: change(one, *counters.move(MARINE.read(one), by, settings)) for one in play.sheets_at(sheets or ())}


class Advice(TypedDict, total=False):
    hard_to_inspire: bool


class AdjustmentValues(NewsValues, Advice):
    field: str
    step: int


ADJUSTMENT = Message[AdjustmentValues, MarineNews, Advice]("tarawa.squad.adjust")


@action(
    "tarawa.squad.adjust",
    {"sheets": SHEETS, "field": COUNTER, "by": Whole(gettext_lazy("By how much"), -MAX_COUNTER, MAX_COUNTER)},
    roles=GM,
    audience=True,
)
def adjust(play: Play, field: str, by: int, sheets: list[int] | None = None) -> Report:
    news = _move(play, sheets, {field: by})
    advice: Advice = {}
    if field == "morale" and mind.is_hard_to_inspire(by, len(news)):
        advice["hard_to_inspire"] = True
    public: AdjustmentValues = {"field": field, "step": by}
    return ADJUSTMENT.report(public, _by_number(news), advice, audience=PRIVATE, readers=list(news))


@ADJUSTMENT.card
def adjust_card(values: AdjustmentValues, game: Game) -> Card:
    return add_news(Card(f"{COUNTERS[values['field']]} {signed(values['step'])}"), values, _("no change"))


def _listed(play: Play, setting: str, name: str) -> dict[str, Any] | None:
    return next((row for row in play.settings[setting] if fold(row["name"]) == fold(name)), None)


class ConsumptionValues(NewsValues):
    item: Words


CONSUMPTION = Message[ConsumptionValues, MarineNews]("tarawa.consume")


def consumable(play: Play, name: str) -> dict[str, Any]:
    if row := _listed(play, "consumables", name):
        return row
    raise Refusal("no_such_item", Phrase("“{name}” is not on the list of consumables in Settings."), name=name)


@action("tarawa.consume", {"sheets": SHEETS, "name": CONSUMABLE["name"]}, roles=GM, audience=True, rehearsed=True)
def consume(play: Play, name: str, sheets: list[int] | None = None) -> Report:
    row = consumable(play, name)
    news = _move(play, sheets, {counter: row.get(counter, 0) for counter in COUNTERS})
    item = in_every_language(named(row["name"]))
    return CONSUMPTION.report({"item": item}, _by_number(news), audience=PRIVATE, readers=list(news))


@CONSUMPTION.card
def consume_card(values: ConsumptionValues, game: Game) -> Card:
    return add_news(Card(in_readers_language(values["item"])), values, _("no change"))


class StateValues(NewsValues):
    state: Words
    names: NotRequired[list[str]]  # only for a wound, which comrades can see


AFFLICTION = Message[StateValues, MarineNews]("tarawa.state.add")


@action("tarawa.state.add", {"sheets": SHEETS, **STATE}, roles=GM, audience=True)
def add_state(play: Play, name: str, sheets: list[int] | None = None, **effects: Any) -> Report:
    """A state is one from the list in Settings, or is made up on the spot."""
    listed, effects = _listed(play, "states", name), {key: value for key, value in effects.items() if value}
    if listed is None and not effects:
        cause = Phrase("“{name}” is not on the list of lasting states. Give it points or a share, or mark it a wound.")
        raise Refusal("no_such_item", cause, name=name)
    row = (listed or {"name": name}) | effects
    state = msgspec.convert(row | {"id": 0, "name": in_every_language(named(row["name"]))}, LastingState)
    never_blind(play)
    settings = rulings(play.settings)
    news: dict[Sheet, MarineNews] = {}
    for sheet in play.sheets_at(sheets or ()):
        marine = body.afflict(MARINE.read(sheet), state, settings)
        news[sheet] = {**change(sheet, marine), "most": body.max_condition(marine, settings)}
    public: StateValues = {"state": state.name}
    if state.wound:
        public["names"] = [sheet.name for sheet in news]
    audience = ALL if state.wound else PRIVATE
    return kept_apart(play, AFFLICTION.report(public, _by_number(news), audience=audience, readers=list(news)))


@AFFLICTION.card
def state_card(values: StateValues, game: Game) -> Card:
    written = Card(in_readers_language(values["state"]))
    names, each = values.get("names", ()), values.get("each", ())
    if len(names) != len(each):  # or else the lines below name them all
        written.add(", ".join(names))
    for one in each:
        written.add(f"{one['name']}: {_most_line(one)}")
    return add_news(written, values)


RELIEF = Message[StateValues, MarineNews]("tarawa.state.remove")


@action("tarawa.state.remove", {"state": Id(gettext_lazy("Lasting state"))}, roles=GM, sheet="any")
def remove_state(play: Play, sheet: Sheet, state: int) -> Report:
    gone, marine = lists.item_at(MARINE.read(sheet).states, state), body.relieve(MARINE.read(sheet), state)
    MARINE.write(sheet, marine)
    personal: dict[int, MarineNews] = {sheet.number: {"most": body.max_condition(marine, rulings(play.settings))}}
    return RELIEF.report({"state": gone.name}, personal, audience=ALL if gone.wound else PRIVATE)


@RELIEF.card
def relieved_card(values: StateValues, game: Game) -> Card:
    written = Card(_("Gone: {state}").format(state=in_readers_language(values["state"])))
    if "most" in values:
        written.add(_most_line(values))
    return written


def _most_line(values: MarineNews) -> str:
    return _("maximum Condition is now {most}").format(most=values["most"])


class ModifierValues(NewsValues):
    modifier: int


MODIFIER = Message[ModifierValues, MarineNews]("tarawa.modifier")


@action(
    "tarawa.modifier", {"sheets": SHEETS, "by": Whole(gettext_lazy("Modifier"), -MAX_MODIFIER, MAX_MODIFIER)}, roles=GM
)
def set_modifier(play: Play, by: int, sheets: list[int] | None = None) -> Report:
    chosen = play.sheets_at(sheets or ())
    news = {sheet: change(sheet, replace(MARINE.read(sheet), gm_modifier=by)) for sheet in chosen}
    return MODIFIER.report({"modifier": by}, _by_number(news), audience=PRIVATE, readers=chosen)


@MODIFIER.card
def modifier_card(values: ModifierValues, game: Game) -> Card:
    written = Card(_("{modifier} to the next action roll").format(modifier=signed(values["modifier"])))
    written.add(", ".join(one["name"] for one in values.get("each", ())))
    return written


LEAVE_TO_ACT = Message[CommonValues]("tarawa.allow")


@action("tarawa.allow", roles=GM, sheet="played")
def allow(play: Play, sheet: Sheet) -> Report:
    MARINE.write(sheet, replace(MARINE.read(sheet), allowed_to_act=True))
    return LEAVE_TO_ACT.report({}, audience=PRIVATE)


@LEAVE_TO_ACT.card
def allow_card(values: CommonValues, game: Game) -> Card:
    return Card(_("May make one action roll, unfit as he is"))


NO_BONUS = Message[CommonValues]("tarawa.withhold")


@action("tarawa.withhold", roles=GM, sheet="played")
def withhold(play: Play, sheet: Sheet) -> Report:
    marine = MARINE.read(sheet)
    rush = mind.rush_in(marine, play.group_of(sheet).scene.id)
    if not rush.bonus:
        raise Refusal("no_bonus", Phrase("No adrenaline bonus is waiting."))
    MARINE.write(sheet, replace(marine, rush=replace(rush, bonus=0)))
    return NO_BONUS.report({}, audience=PRIVATE)


@NO_BONUS.card
def withhold_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The adrenaline brings no bonus"))

"""What the GM does to one marine or several: counters, lasting states, consumables and leave to act."""

from __future__ import annotations

from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import ALL, PRIVATE
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.play import Play
from campaign.log.cards import Card, Values, card
from campaign.tarawa.actions.declaration import MAX_MODIFIER
from campaign.tarawa.actions.news import add_news, change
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


def _for_each(
    message: str, public: dict[str, Any], news: dict[Sheet, dict[str, Any]], audience: str = PRIVATE
) -> Report:
    personal = {sheet.number: one for sheet, one in news.items()}
    return Report(message, public, personal, audience=audience, readers=list(news))


def _move(play: Play, sheets: list[int] | None, by: dict[str, int]) -> dict[Sheet, dict[str, Any]]:
    settings = rulings(play.settings)
    return {one: change(one, *counters.move(MARINE.read(one), by, settings)) for one in play.sheets_at(sheets or ())}


@action(
    "tarawa.squad.adjust",
    {"sheets": SHEETS, "field": COUNTER, "by": Whole(gettext_lazy("By how much"), -MAX_COUNTER, MAX_COUNTER)},
    roles=GM,
    audience=True,
)
def adjust(play: Play, field: str, by: int, sheets: list[int] | None = None) -> Report:
    news = _move(play, sheets, {field: by})
    report = _for_each("tarawa.squad.adjust", {"field": field, "step": by}, news)
    if field == "morale" and mind.is_hard_to_inspire(by, len(news)):
        report.secret["hard_to_inspire"] = True
    return report


@card("tarawa.squad.adjust")
def adjust_card(values: Values, game: Game) -> Card:
    return add_news(Card(f"{COUNTERS[values['field']]} {signed(values['step'])}"), values, _("no change"))


def _listed(play: Play, setting: str, name: str) -> dict[str, Any] | None:
    return next((row for row in play.settings[setting] if fold(row["name"]) == fold(name)), None)


@action("tarawa.consume", {"sheets": SHEETS, "name": CONSUMABLE["name"]}, roles=GM, audience=True)
def consume(play: Play, name: str, sheets: list[int] | None = None) -> Report:
    row = _listed(play, "consumables", name)
    if row is None:
        raise Refusal("no_such_item", Phrase("“{name}” is not on the list of consumables in Settings."), name=name)
    news = _move(play, sheets, {counter: row.get(counter, 0) for counter in COUNTERS})
    return _for_each("tarawa.consume", {"item": in_every_language(named(row["name"]))}, news)


@card("tarawa.consume")
def consume_card(values: Values, game: Game) -> Card:
    return add_news(Card(in_readers_language(values["item"])), values, _("no change"))


@action("tarawa.state.add", {"sheets": SHEETS, **STATE}, roles=GM, audience=True)
def add_state(play: Play, name: str, sheets: list[int] | None = None, **effects: Any) -> Report:
    """One from the list in Settings, or one made up on the spot."""
    listed, effects = _listed(play, "states", name), {key: value for key, value in effects.items() if value}
    if listed is None and not effects:
        cause = Phrase("“{name}” is not on the list of lasting states. Give it points or a share, or mark it a wound.")
        raise Refusal("no_such_item", cause, name=name)
    row = (listed or {"name": name}) | effects
    state = msgspec.convert(row | {"id": 0, "name": in_every_language(named(row["name"]))}, LastingState)
    settings, news = rulings(play.settings), {}
    for sheet in play.sheets_at(sheets or ()):
        marine = body.afflict(MARINE.read(sheet), state, settings)
        news[sheet] = change(sheet, marine) | {"most": body.max_condition(marine, settings)}
    public = {"state": state.name} | ({"names": [sheet.name for sheet in news]} if state.wound else {})
    return _for_each("tarawa.state.add", public, news, ALL if state.wound else PRIVATE)


@card("tarawa.state.add")
def state_card(values: Values, game: Game) -> Card:
    written = Card(in_readers_language(values["state"]))
    written.add(
        "" if len(values.get("names", ())) == len(values.get("each", ())) else ", ".join(values.get("names", ()))
    )
    for one in values.get("each", ()):
        written.add(f"{one['name']}: {_most_line(one)}")
    return add_news(written, values)


@action("tarawa.state.remove", {"state": Id(gettext_lazy("Lasting state"))}, roles=GM, sheet="any")
def remove_state(play: Play, sheet: Sheet, state: int) -> Report:
    gone, marine = lists.item_at(MARINE.read(sheet).states, state), body.relieve(MARINE.read(sheet), state)
    MARINE.write(sheet, marine)
    personal = {sheet.number: {"most": body.max_condition(marine, rulings(play.settings))}}
    return Report("tarawa.state.remove", {"state": gone.name}, personal, audience=ALL if gone.wound else PRIVATE)


@card("tarawa.state.remove")
def relieved_card(values: Values, game: Game) -> Card:
    written = Card(_("Gone: {state}").format(state=in_readers_language(values["state"])))
    written.add(_most_line(values) if "most" in values else "")
    return written


def _most_line(values: Values) -> str:
    return _("maximum Condition is now {most}").format(most=values["most"])


@action(
    "tarawa.modifier", {"sheets": SHEETS, "by": Whole(gettext_lazy("Modifier"), -MAX_MODIFIER, MAX_MODIFIER)}, roles=GM
)
def set_modifier(play: Play, by: int, sheets: list[int] | None = None) -> Report:
    chosen = play.sheets_at(sheets or ())
    news = {sheet: change(sheet, replace(MARINE.read(sheet), gm_modifier=by)) for sheet in chosen}
    return _for_each("tarawa.modifier", {"modifier": by}, news)


@card("tarawa.modifier")
def modifier_card(values: Values, game: Game) -> Card:
    written = Card(_("{modifier} to the next action roll").format(modifier=signed(values["modifier"])))
    written.add(", ".join(one["name"] for one in values.get("each", ())))
    return written


@action("tarawa.allow", roles=GM, sheet="played")
def allow(play: Play, sheet: Sheet) -> Report:
    MARINE.write(sheet, replace(MARINE.read(sheet), allowed_to_act=True))
    return Report("tarawa.allow", audience=PRIVATE)


@card("tarawa.allow")
def allow_card(values: Values, game: Game) -> Card:
    return Card(_("May make one action roll, unfit as he is"))


@action("tarawa.withhold", roles=GM, sheet="played")
def withhold(play: Play, sheet: Sheet) -> Report:
    marine = MARINE.read(sheet)
    rush = mind.rush_in(marine, play.group_of(sheet).scene.id)
    if not rush.bonus:
        raise Refusal("no_bonus", Phrase("No adrenaline bonus is waiting."))
    MARINE.write(sheet, replace(marine, rush=replace(rush, bonus=0)))
    return Report("tarawa.withhold", audience=PRIVATE)


@card("tarawa.withhold")
def withhold_card(values: Values, game: Game) -> Card:
    return Card(_("The adrenaline brings no bonus"))

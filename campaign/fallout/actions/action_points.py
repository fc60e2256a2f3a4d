"""Action points are counted only in a fight. Besides attacks they pay for steps, reloading and gear."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.gear import ITEM
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.fallout.actions.sheet_facts import check_base_game, dweller_of
from campaign.log.cards import Card
from rules import lists
from rules.catalog.models import in_readers_language
from rules.fallout import fight
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
from sheets.fields import Flag, Whole, optional
from sheets.models import Sheet

ALLOW = Flag(gettext_lazy("Allow it, though the action points fall short"))
MAX_GIVEN = 99


class PointsLeft(TypedDict, total=False):
    action_points: int


def counts_points(state: TableState, sheet: Sheet) -> bool:
    is_a_fight = has_base_game(state.settings) and state.groups[0].state.get("acting")
    return bool(is_a_fight and sheet.kind == DWELLER.id and not sheet.body["away"])


def pay(play: Play, sheet: Sheet, cost: int, allow: bool = False) -> PointsLeft:
    if allow and not play.seat.is_gm:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))
    if not counts_points(play, sheet):
        return {}
    dweller = fight.spend(DWELLER.read(sheet), cost, allowed=allow)
    DWELLER.write(sheet, dweller)
    return {"action_points": fight.action_points_left(dweller)}


def with_points_left(written: Card, values: PointsLeft) -> Card:
    if "action_points" in values:
        written.add(_("Action points left: {points}").format(points=values["action_points"]))
    return written


def _check_fight(play: Play, sheet: Sheet) -> None:
    check_base_game(play)
    dweller_of(sheet)
    if not counts_points(play, sheet):
        raise Refusal("no_fight", Phrase("Action points are counted only in a fight."))


class StepValues(CommonValues, PointsLeft):
    steps: int


STEP = Message[StepValues, PointsLeft]("fallout.step")


@action(
    "fallout.step",
    {"steps": Whole(gettext_lazy("Steps"), 1, 99, required=False), "allow": ALLOW},
    sheet="played",
    is_edit=True,
)
def step(play: Play, sheet: Sheet, steps: int = 1, allow: bool = False) -> Report:
    _check_fight(play, sheet)
    return STEP.report({"steps": steps}, {sheet.number: pay(play, sheet, steps * fight.STEP, allow)})


@STEP.card
def step_card(values: StepValues, game: Game) -> Card:
    return with_points_left(Card(_("Steps: {steps}").format(steps=values["steps"])), values)


class GivenValues(CommonValues, PointsLeft):
    pass


GIVEN = Message[GivenValues, PointsLeft]("fallout.action_points")


@action(
    "fallout.action_points", {"by": Whole(gettext_lazy("By how much"), -MAX_GIVEN, MAX_GIVEN)}, roles=GM, sheet="played"
)
def give_points(play: Play, sheet: Sheet, by: int) -> Report:
    """This is how the GM lets a player do what his points fall short of."""
    _check_fight(play, sheet)
    dweller = DWELLER.read(sheet)
    spent = dweller.points_spent - max(by, -fight.action_points_left(dweller))
    DWELLER.write(sheet, dweller := replace(dweller, points_spent=max(-MAX_GIVEN, spent)))
    return GIVEN.report({}, {sheet.number: {"action_points": fight.action_points_left(dweller)}}, audience=PRIVATE)


@GIVEN.card
def given_card(values: GivenValues, game: Game) -> Card:
    return with_points_left(Card(_("Action points")), values)


class ItemValues(CommonValues, PointsLeft):
    item: Words
    in_use: NotRequired[bool]


RELOAD = Message[ItemValues, PointsLeft]("fallout.reload")


@action("fallout.reload", {"item": optional(ITEM), "allow": ALLOW}, sheet="played", audience=True)
def reload(play: Play, sheet: Sheet, item: int | None = None, allow: bool = False) -> Report:
    check_base_game(play)
    kind = play.kind_of(sheet)
    body = kind.read(sheet)
    weapon = fight.reloaded(
        (fight.in_hand(body.gear) or fight.FISTS) if item is None else lists.item_at(body.gear, item)
    )
    kind.write(sheet, replace(body, gear=lists.put(body.gear, weapon)))
    return RELOAD.report({"item": weapon.name}, {sheet.number: pay(play, sheet, fight.RELOAD, allow)})


@RELOAD.card
def reload_card(values: ItemValues, game: Game) -> Card:
    return with_points_left(Card(_("Reloads: {item}").format(item=in_readers_language(values["item"]))), values)


EQUIP = Message[ItemValues]("fallout.equip")


@action("fallout.equip", {"item": ITEM, "in_use": Flag(gettext_lazy("In hand, or worn"))}, sheet="played", is_edit=True)
def equip(play: Play, sheet: Sheet, item: int, in_use: bool = True) -> Report:
    check_base_game(play)
    kind = play.kind_of(sheet)
    body = kind.read(sheet)
    chosen = lists.item_at(body.gear, item)
    if not (chosen.damage or chosen.is_armour):
        raise Refusal("not_a_weapon", Phrase("Only a weapon is held, and only armour is worn."))
    kind.write(sheet, replace(body, gear=fight.with_in_use(body.gear, chosen, in_use=in_use)))
    return EQUIP.report({"item": chosen.name, "in_use": in_use}, audience=PRIVATE)


@EQUIP.card
def equip_card(values: ItemValues, game: Game) -> Card:
    title = _("Now in use: {item}") if values.get("in_use") else _("Put away: {item}")
    return Card(title.format(item=in_readers_language(values["item"])))

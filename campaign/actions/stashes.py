"""The GM sets out a stash, a pile of loot or a trader."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.gear import move_item
from campaign.actions.money import credit, money_of
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.log.cards import Card
from rules.catalog.models import in_readers_language
from rules.lists import MAX_ITEMS
from rules.refusal import Phrase, Refusal
from sheets.fields import Choice, Flag, optional
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet
from sheets.stash import LOOT, MONEY, RATE, SORTS, STASH, USUAL_RATE, is_emptied
from sheets.words import say

MOST_STASHES = 40
HIDDEN = Flag(gettext_lazy("Hidden from players"))


class StashValues(CommonValues):
    sort: str
    things: NotRequired[list[Words]]


SET_OUT = Message[StashValues]("stash.add")


def _new(play: Play, name: str, **values: object) -> Sheet:
    if len(play.stashes) >= MOST_STASHES:
        raise Refusal(
            "too_many", Phrase("A table keeps {limit} of these at most. Remove one first."), limit=MOST_STASHES
        )
    sheet, kind = Sheet(name=name, kind=STASH, group=play.groups[0].number), play.game.kind(STASH)
    kind.write(sheet, replace(kind.new(play.settings), **values))
    return play.add(sheet)


@action(
    "stash.add",
    {
        "name": COMMON_FIELDS["name"],
        "kind": Choice(gettext_lazy("What it is"), SORTS, required=False),
        "money": optional(MONEY),
        "rate": optional(RATE),
        "hidden": HIDDEN,
    },
    roles=GM,
)
def add(
    play: Play, name: str, kind: str = STASH, money: int = 0, rate: int = USUAL_RATE, hidden: bool = False
) -> Report:
    sheet = _new(play, name, sort=kind or STASH, money=money, rate=rate)
    sheet.hidden = hidden
    return SET_OUT.report({"sort": kind or STASH}, sheet=sheet)


HIDING = Message[CommonValues]("stash.hide")


@action("stash.show", {"hidden": HIDDEN}, roles=GM, sheet="any", stashes=True)
def show(play: Play, sheet: Sheet, hidden: bool = False) -> Report:
    if sheet.kind != STASH:
        raise Refusal("not_a_stash", Phrase("{name} is not a stash."), name=sheet.shown_name)
    sheet.hidden = hidden
    return HIDING.report({}) if hidden else SET_OUT.report({"sort": sheet.body["sort"]})


def has_fallen(state: TableState, sheet: Sheet) -> bool:
    kind = state.kind_of(sheet)
    is_out = sheet.retired or kind.at_a_glance(kind.read(sheet)).get("down")
    return bool(is_out) and kind.belongs_to_the_scene(kind.read(sheet))


def _loot_on(state: TableState, sheet: Sheet) -> tuple[Any, ...]:
    kind = state.kind_of(sheet)
    return kind.loot_on(kind.read(sheet))


def to_loot(state: TableState) -> list[Sheet]:
    fallen = (one for one in state.sheets if not one.hidden and one.seat is None and has_fallen(state, one))
    return [one for one in fallen if _loot_on(state, one) or money_of(one)]


@action("stash.loot", roles=GM, sheet="optional")
def loot(play: Play, sheet: Sheet | None) -> Report:
    """With no `sheet`, all the fallen enemies are looted. Piles that have been emptied go."""
    sources = [sheet] if sheet else to_loot(play)
    if not any(_loot_on(play, one) or money_of(one) for one in sources):
        raise Refusal("no_loot", Phrase("Nobody who has fallen has anything to take."))
    for emptied in (one for one in play.stashes if is_emptied(one)):
        emptied.removed = True
    is_named = len(sources) == 1 and not sources[0].hidden
    pile, things = _new(play, sources[0].name if is_named else say(SORTS[LOOT]), sort=LOOT), []
    for source in sources:
        for item in _loot_on(play, source)[: MAX_ITEMS - len(pile.body["gear"])]:
            things.append(move_item(play, source, pile, item.id, stacking=True)[0].name)
        if money := money_of(source):
            credit(play, source, -money)
            credit(play, pile, money)
    return SET_OUT.report({"sort": LOOT, "things": things}, sheet=pile)


@SET_OUT.card
def set_out_card(values: StashValues, game: Game) -> Card:
    card = Card(say(SORTS[values["sort"]]))
    card.add(", ".join(dict.fromkeys(map(in_readers_language, values.get("things", ())))))
    return card


@HIDING.card
def hiding_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Hidden from players"))

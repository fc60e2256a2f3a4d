"""The initiative list, and the passing of rounds."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.fallout.actions.saves import SAVES
from campaign.log.cards import Card
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import ENEMY
from sheets.fields import Whole
from sheets.models import Sheet


def in_order(state: TableState) -> list[Sheet]:
    """As the GM has sorted them, with newcomers last."""
    order = state.groups[0].state.get("order", [])
    present = (sheet for sheet in state.in_play() if not sheet.body.get("away"))
    return sorted(present, key=lambda sheet: order.index(sheet.number) if sheet.number in order else len(order))


def _fight(play: Play, **values: Any) -> None:
    play.groups[0].state = {**play.groups[0].state, **values}


REORDER = Message[CommonValues]("fallout.initiative")


@action("fallout.initiative.move", {"by": Whole(gettext_lazy("By how much"), -500, 500)}, roles=GM, sheet="played")
def move(play: Play, sheet: Sheet, by: int) -> Report:
    order = [one.number for one in in_order(play)]
    if sheet.number in order:
        place = order.index(sheet.number)
        order.insert(max(0, place + by), order.pop(place))
    _fight(play, order=order)
    return REORDER.report({}, audience=BLIND)


@REORDER.card
def order_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Moves in the initiative"))


class AdvanceValues(CommonValues):
    rounds: int
    acting: NotRequired[str]
    left: NotRequired[int]  # of the save's window


ADVANCE = Message[AdvanceValues]("fallout.advance")


def _pass_rounds(play: Play, rounds: int) -> AdvanceValues:
    _fight(play, round=play.groups[0].state.get("round", 0) + rounds)
    passed: AdvanceValues = {"rounds": rounds}
    for record in SAVES.open(play):
        window = SAVES.read(record).window
        if window.left:
            passed["left"] = SAVES.update(record, window=replace(window, elapsed=window.elapsed + rounds)).window.left
    return passed


@action("fallout.advance", {"rounds": Whole(gettext_lazy("Rounds or minutes"), 1, 100_000)}, roles=GM)
def advance(play: Play, rounds: int) -> Report:
    return ADVANCE.report(_pass_rounds(play, rounds))


@action("fallout.initiative.next", roles=GM)
def next_up(play: Play) -> Report:
    order, fight = in_order(play), play.groups[0].state
    acting = fight.get("acting")
    # If he has left the list, whoever now stands in his place is next.
    vacated = fight.get("place", 0) if acting else 0
    place = next((place for place, sheet in enumerate(order, 1) if sheet.number == acting), vacated)
    standing = [sheet for sheet in (*order[place:], *order[:place]) if sheet.kind != ENEMY.id or sheet.body["hp"]]
    if not standing:
        raise Refusal("no_party", Phrase("There is nobody in the party."))
    _fight(play, acting=standing[0].number, place=order.index(standing[0]))
    passed: AdvanceValues = _pass_rounds(play, 1) if standing[0] in order[:place] else {"rounds": 0}
    return ADVANCE.report(passed | {"acting": standing[0].name})


@action("fallout.initiative.end", roles=GM)
def end_fight(play: Play) -> Report:
    _fight(play, acting=None, round=0)
    return ADVANCE.report({"rounds": 0})


@ADVANCE.card
def advance_card(values: AdvanceValues, game: Game) -> Card:
    parts = []
    if values["rounds"]:
        parts.append(_("Rounds pass: {rounds}").format(rounds=values["rounds"]))
    if "acting" in values:
        parts.append(_("Next up: {name}").format(name=values["acting"]))
    written = Card(" · ".join(parts) or _("The fight is over"), banner=True)
    if "left" in values:
        left = _("Rounds to load: {rounds}").format(rounds=values["left"])
        written.add(left if values["left"] else _("The window has run out: this save can no longer be loaded."))
    return written

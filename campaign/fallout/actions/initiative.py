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


def _have_acted(state: TableState) -> list[int]:
    """In this round, the one who is acting included. The first release kept only his place in the order."""
    fight = state.groups[0].state
    if not fight.get("acting"):
        return []
    before_him = [sheet.number for sheet in in_order(state)[: fight.get("place", 0)]]
    acted: list[int] = fight.get("acted", [*before_him, fight["acting"]])
    return acted


REORDER = Message[CommonValues]("fallout.initiative")


@action("fallout.initiative.move", {"by": Whole(gettext_lazy("By how much"), -500, 500)}, roles=GM, sheet="played")
def move(play: Play, sheet: Sheet, by: int) -> Report:
    """One who is moved down in his own turn waits, and gets it when the order reaches him."""
    order, acted = [one.number for one in in_order(play)], _have_acted(play)
    if sheet.number in order:
        place = order.index(sheet.number)
        order.insert(max(0, place + by), order.pop(place))
        if sheet.number == play.groups[0].state.get("acting") and order.index(sheet.number) > place:
            acted = [number for number in acted if number != sheet.number]
    _fight(play, order=order, acted=acted)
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
    if play.groups[0].state.get("acting"):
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
    standing = [sheet for sheet in in_order(play) if sheet.kind != ENEMY.id or sheet.body["hp"]]
    if not standing:
        raise Refusal("no_party", Phrase("There is nobody in the party."))
    if not play.groups[0].state.get("acting"):
        _fight(play, round=0)
    acted, passed = _have_acted(play), AdvanceValues(rounds=0)
    if all(sheet.number in acted for sheet in standing):
        acted, passed = [], _pass_rounds(play, 1)
    acting = next(sheet for sheet in standing if sheet.number not in acted)
    _fight(play, acting=acting.number, acted=[*acted, acting.number])
    return ADVANCE.report(passed | {"acting": acting.name})


@action("fallout.initiative.end", roles=GM)
def end_fight(play: Play) -> Report:
    _fight(play, acting=None, acted=[], round=0)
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

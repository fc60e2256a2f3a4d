from __future__ import annotations

from collections.abc import Iterable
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
from campaign.fallout.actions.sheet_facts import check_base_game
from campaign.log.cards import Card
from campaign.models import Group
from rules.fallout.derived import value_of
from rules.refusal import Phrase, Refusal
from rules.statuses import TURN
from sheets.fallout.dweller import DWELLER, ENEMY
from sheets.fallout.gear import has_base_game
from sheets.fields import Whole
from sheets.models import Sheet


def sequence_of(sheet: Sheet) -> int:
    return ENEMY.read(sheet).sequence if sheet.kind == ENEMY.id else value_of(DWELLER.read(sheet), "sequence")


def in_order(state: TableState) -> list[Sheet]:
    """The order is the GM's. Those whom the GM has not sorted come last, or in the base game by their Sequence."""
    order = state.groups[0].state.get("order", [])
    present = [sheet for sheet in state.in_play() if not sheet.body.get("away")]
    listed = sorted((sheet for sheet in present if sheet.number in order), key=lambda sheet: order.index(sheet.number))
    others = [sheet for sheet in present if sheet.number not in order]
    if not has_base_game(state.settings):
        return listed + others
    sequence = {sheet: sequence_of(sheet) for sheet in present}
    for sheet in sorted(others, key=lambda one: one.kind == ENEMY.id):  # characters win ties
        slower = (place for place, one in enumerate(listed) if sequence[one] < sequence[sheet])
        listed.insert(next(slower, len(listed)), sheet)
    return listed


def _refill(sheets: Iterable[Sheet]) -> None:
    for sheet in sheets:
        if sheet.body.get("points_spent"):
            DWELLER.write(sheet, replace(DWELLER.read(sheet), points_spent=0))


def _fight(play: Play, **values: Any) -> None:
    play.groups[0].state = {**play.groups[0].state, **values}


def _have_acted(state: TableState) -> list[int]:
    """The one who is acting counts among those who have acted in this round."""
    fight = state.groups[0].state
    return list(fight["acted"]) if fight.get("acting") else []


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
    return REORDER.report({}, audience=BLIND, is_unseen=sheet.hidden)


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
    """A hidden enemy waits until he is shown: his turn would give him away."""
    standing = [sheet for sheet in in_order(play) if sheet.kind != ENEMY.id or (sheet.body["hp"] and not sheet.hidden)]
    if not standing:
        raise Refusal("no_party", Phrase("There is nobody in the party."))
    if not play.groups[0].state.get("acting"):
        _fight(play, round=0)
        _refill(play.sheets)
    acted, passed = _have_acted(play), AdvanceValues(rounds=0)
    if (ending := play.get(Sheet, play.groups[0].state.get("acting"))) and ending.number in acted:
        play.end_statuses([ending], TURN)
    if all(sheet.number in acted for sheet in standing):
        acted, passed = [], _pass_rounds(play, 1)
    acting = next(sheet for sheet in standing if sheet.number not in acted)
    _fight(play, acting=acting.number, acted=[*acted, acting.number])
    _refill([acting])
    return ADVANCE.report(passed | {"acting": acting.name})


@action("fallout.end_turn", sheet="played")
def end_turn(play: Play, sheet: Sheet) -> Report:
    """The action names whose turn it ends, so a second tap ends nobody else's."""
    check_base_game(play)
    if play.groups[0].state.get("acting") != sheet.number:
        raise Refusal("not_his_turn", Phrase("It is not the turn of {name}."), name=sheet.shown_name)
    report = next_up(play)
    report.for_every_group = not sheet.hidden
    return report


@action("fallout.initiative.end", roles=GM)
def end_fight(play: Play) -> Report:
    _fight(play, acting=None, acted=[], round=0)
    play.end_statuses(play.sheets, TURN)
    if has_base_game(play.settings):  # the next fight goes by Sequence again
        _fight(play, order=[])
        _refill(play.sheets)
    return ADVANCE.report({"rounds": 0})


def end_with_the_scene(play: Play, group: Group) -> None:
    if group.state.get("acting"):
        end_fight(play)


@ADVANCE.card
def advance_card(values: AdvanceValues, game: Game) -> Card:
    parts = []
    if values["rounds"]:
        parts.append(_("Rounds pass: {rounds}").format(rounds=values["rounds"]))
    if "acting" in values:
        parts.append(_("Next up: {name}").format(name=values["acting"]))
    written = Card(" · ".join(parts) or _("The fight is over"), banner=True)
    if "left" in values:
        left = _("Save lasts, rounds: {rounds}").format(rounds=values["left"])
        written.add(left if values["left"] else _("The window has run out: this save can no longer be loaded."))
    return written

"""One list says what the table waits for from a seat. Tab dots, the dashboard, the home page and the API read it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict

from django.utils.translation import gettext as _

from campaign.core.awaited import Awaited
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import PRIVATE, Viewer
from campaign.engine.actions import GM, SEATED, Report, action
from campaign.engine.asks import asked_of
from campaign.engine.messages import CommonValues, Message, Nothing
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Seat
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet


def awaited_by(state: TableState, seat: Seat, viewer: Viewer | None = None) -> list[Awaited]:
    if seat.role not in SEATED or state.table.archived:
        return []
    viewer = viewer or state.viewer(seat)
    in_any_game = [*_newcomers(state), *_midnight(state)] if viewer.is_gm else _asked_rolls(state, viewer)
    return [*in_any_game, *state.game.awaited(state, viewer)]


def played_by(state: TableState, viewer: Viewer) -> list[Sheet]:
    """A player answers for their own sheets in play, and the GM for those that have no player."""
    if viewer.is_gm:
        return [sheet for sheet in state.in_play() if sheet.seat is None]
    return [sheet for number in sorted(viewer.sheets) if (sheet := state.get(Sheet, number)) and not sheet.retired]


def _newcomers(state: TableState) -> Iterator[Awaited]:
    for seat in state.find(Seat, role=Seat.WAITING):
        text = _("{name} asks to join.").format(name=seat.name)
        yield Awaited("newcomer", seat.number, text, buttons="panels/needs/newcomer.html")


def _midnight(state: TableState) -> Iterator[Awaited]:
    if any(map(state.game.days_ahead, state.groups)):
        text = _("It is past midnight. Begin day {day}, so that points refill.").format(day=state.table.day + 1)
        yield Awaited("day", state.table.day, text, buttons="panels/needs/day.html")


def _asked_rolls(state: TableState, viewer: Viewer) -> Iterator[Awaited]:
    for sheet in played_by(state, viewer):
        for record, _ask, roll in asked_of(state, sheet):
            text = _("The GM asks {name} for a roll: {roll}")
            yield Awaited(
                "roll", record.number, text.format(name=sheet.name, roll=in_readers_language(roll.name)), sheet.number
            )


class Late(TypedDict, total=False):
    names: list[str]  # for the GM: a player is not told who else is late


class NudgeValues(CommonValues, Late):
    pass


NUDGE = Message[NudgeValues, Nothing, Late]("seat.nudge")


@action("seat.nudge", roles=GM)
def nudge(play: Play) -> Report:
    """A nudge goes to everyone whom the table awaits."""
    players = play.find(Seat, role=Seat.PLAYER)
    awaited = dict.fromkeys(one.sheet for seat in players for one in awaited_by(play, seat))
    late = [sheet for number in awaited if (sheet := play.get(Sheet, number))]
    if not late:
        raise Refusal("nobody_chosen", Phrase("The table is waiting for no player."))
    return NUDGE.report({}, secret={"names": [sheet.name for sheet in late]}, audience=PRIVATE, readers=late)


@NUDGE.card
def nudge_card(values: NudgeValues, game: Game) -> Card:
    if "names" in values:
        return Card(_("Nudges: {names}").format(names=", ".join(values["names"])))
    return Card(_("The GM is waiting for you."))

from __future__ import annotations

from typing import TypedDict

from django.utils.translation import gettext as _

from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.absences import absent
from campaign.engine.actions import GM, Report, action
from campaign.engine.awaited import awaited_by
from campaign.engine.messages import CommonValues, Message, Nothing
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Seat
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet


class Late(TypedDict, total=False):
    names: list[str]  # for the GM: a player is not told who else is late


class NudgeValues(CommonValues, Late):
    pass


NUDGE = Message[NudgeValues, Nothing, Late]("seat.nudge")


@action("seat.nudge", roles=GM)
def nudge(play: Play) -> Report:
    """A nudge goes to everyone whom the table awaits, and who is not away."""
    away = absent(play)
    players = [seat for seat in play.find(Seat, role=Seat.PLAYER) if seat.number not in away]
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

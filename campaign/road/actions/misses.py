"""The GM makes a move for a miss."""

from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.core.games import Game
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.misses import roll_at, take_up
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Roll
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet


def answer_if_missed(play: Play, roll: Roll | None) -> Sheet | None:
    """The GM moves once for a miss, and a reroll then comes too late. The result is whose miss it was."""
    if (roller := take_up(play, roll)) and roll:
        play.settle(roll)
    return roller


MOVE_MADE = Message[CommonValues]("road.miss.answer")


@action("road.miss.answer", {"entry": ENTRY}, roles=GM)
def answer(play: Play, entry: int) -> Report:
    if (roller := answer_if_missed(play, roll_at(play, entry))) is None:
        raise Refusal("roll_closed", Phrase("That roll no longer waits for the GM's move."))
    return MOVE_MADE.report({}, sheet=roller)


@MOVE_MADE.card
def answer_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The GM has made a move for the miss"))

"""A player says until when they are away, and what their character does meanwhile."""

from __future__ import annotations

from datetime import datetime
from typing import TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.seats import SEAT, own_or_managed
from campaign.core.games import Game
from campaign.engine.absences import ABSENCES, GOING_AWAY, Absence
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Seat
from rules.refusal import Phrase, Refusal
from sheets.fields import Moment, Prose, optional

LAST_YEAR = 2999
ORDER = Prose(gettext_lazy("Standing order"), 1000, required=False)


def in_the_future(moment: str) -> datetime:
    if (time := datetime.fromisoformat(moment)) <= timezone.now():
        raise Refusal("in_the_past", Phrase("That time has already passed."))
    if time.year > LAST_YEAR:
        raise Refusal("too_far", Phrase("Check the year."))
    return time


class Order(TypedDict, total=False):
    order: str


class AwayValues(CommonValues, Order):
    name: str
    until: str | None


AWAY = Message[AwayValues, Order, Order](GOING_AWAY)


@action(
    GOING_AWAY, {"until": Moment(gettext_lazy("Away until"), required=False), "order": ORDER, "seat": optional(SEAT)}
)
def away(play: Play, until: str | None = None, order: str = "", seat: int | None = None) -> Report:
    """With no time, the player is back."""
    player = own_or_managed(play, seat)
    if player.role != Seat.PLAYER:
        raise Refusal("not_a_player", Phrase("Only a player can be away."))
    if order and not until:
        raise Refusal("until_when", Phrase("Say until when this order stands."))
    record = next((one for one in ABSENCES.open(play) if ABSENCES.read(one).seat == player.number), None)
    if until and record:
        ABSENCES.update(record, until=in_the_future(until), order=order)
    elif until:
        ABSENCES.add(play, Absence(player.number, in_the_future(until), order))
    elif record:
        record.open = False
    else:
        raise Refusal("not_away", Phrase("{name} is not away."), name=player.name)
    told: Order = {"order": order}
    sheet = play.main_sheet(play.viewer(player))
    own = {player.number: told} if player.number == play.seat.number else {}
    return AWAY.report({"name": player.name, "until": until}, own, told, sheet=sheet, redraw=True)


@AWAY.card
def away_card(values: AwayValues, game: Game) -> Card:
    if values["until"] is None:
        return Card(_("{name} is back").format(name=values["name"]))
    written = Card(_("{name} is away until").format(name=values["name"]), moment=values["until"])
    if values.get("order"):
        written.add(f"{ORDER.label}: {values['order']}")
    return written

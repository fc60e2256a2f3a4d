"""Attribute points are spent and burned without a roll."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.style import TO, comrade_at
from campaign.core.games import Game
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import GOOD, Card
from campaign.models import Roll
from campaign.tarawa.actions.declaration import ATTRIBUTE
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, never_blind
from campaign.tarawa.actions.rolls import PAY, ActionRolls, take_action
from campaign.tarawa.turns.board import ACTION
from campaign.tarawa.turns.counted_rolls import TURN, board_for
from rules import style
from rules.refusal import Phrase, Refusal
from rules.tarawa import pools
from rules.tarawa.marine import ATTRIBUTES
from rules.tarawa.rolls import STAKES
from sheets.fields import Choice, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import say

ANY_ATTRIBUTE = Choice(gettext_lazy("Attribute"), ATTRIBUTES)


def pay_point(sheet: Sheet, attribute: str, pay: str) -> str:
    """A style die can stand in for any point that is spent without rolling. What was paid is returned."""
    if pay == "style":
        sheet.style = style.spend(sheet.style)
        return "style"
    MARINE.write(sheet, pools.spend(MARINE.read(sheet), attribute))
    return attribute


def paid_line(paid: str) -> str:
    if paid == "style":
        return _("Paid with a style die")
    return _("Paid with a point of {attribute}").format(attribute=ATTRIBUTES[paid])


class SpendValues(CommonValues):
    attribute: str
    paid: str


SPEND = Message[SpendValues]("tarawa.spend")


@action("tarawa.spend", {"attribute": ANY_ATTRIBUTE, "pay": PAY}, sheet="played", audience=True)
def spend(play: Play, sheet: Sheet, attribute: str, pay: str = "attribute") -> Report:
    never_blind(play)
    return SPEND.report({"attribute": attribute, "paid": pay_point(sheet, attribute, pay)})


@SPEND.card
def spend_card(values: SpendValues, game: Game) -> Card:
    written = Card(_("Spends a point without rolling"))
    written.add(paid_line(values["paid"]))
    return written


class BurnNews(MarineNews, total=False):
    tomorrow: int  # points a day from then on


class BurnValues(NewsValues, BurnNews):
    attribute: str
    success: bool


BURN = Message[BurnValues, BurnNews]("tarawa.burn")


@action("tarawa.burn", {"attribute": ATTRIBUTE, "turn": TURN}, sheet="played", audience=True, rehearsed=True)
def burn(play: Play, sheet: Sheet, attribute: str, turn: int | None = None) -> Report:
    board = board_for(play, sheet, turn)
    if board and play.audience == BLIND:
        raise Refusal("blind_is_free", Phrase("In a turn, a point cannot be burned blind."))
    never_blind(play)
    news = take_action(play, sheet, board, attribute, "low", 0, burned=attribute)
    if board:
        board.set_privacy(play, sheet, [ACTION])
    marine = pools.burn(MARINE.read(sheet), attribute, play.table.day, rulings(play.settings))
    MARINE.write(sheet, marine)
    # It is the marine's next action, so his last one can no longer be rerolled.
    play.leave_behind(one for one in play.find(Roll, open=True, sheet=sheet.number) if one.kind == ActionRolls.id)
    tomorrow = pools.points_left(pools.new_day(marine), attribute)
    return BURN.report({"attribute": attribute, "success": True}, {sheet.number: {**news, "tomorrow": tomorrow}})


@BURN.card
def burn_card(values: BurnValues, game: Game) -> Card:
    attribute = ATTRIBUTES[values["attribute"]]
    written = Card(f"{attribute} · {say(STAKES['low'])}", verdict=_("Passed"), tone=GOOD)
    written.add(_("No roll: one {attribute} point is burned for good").format(attribute=attribute))
    if "tomorrow" in values:
        written.add(_("Points a day from tomorrow: {points}").format(points=values["tomorrow"]))
    return add_news(written, values)


class GiftValues(CommonValues):
    to: int
    to_name: str
    points: int


LUCK_GIFT = Message[GiftValues]("tarawa.give_luck")


@action(
    "tarawa.give_luck",
    {"to": TO, "points": Whole(gettext_lazy("Points"), 1, 99, required=False)},
    sheet="played",
    audience=True,
)
def give_luck(play: Play, sheet: Sheet, to: int, points: int = 1) -> Report:
    never_blind(play)
    comrade = comrade_at(play, to, sheet)
    giver, receiver = pools.give_luck(MARINE.read(sheet), MARINE.read(comrade), points)
    MARINE.write(sheet, giver)
    MARINE.write(comrade, receiver)
    return LUCK_GIFT.report({"to": to, "to_name": comrade.name, "points": points}, readers=[sheet, comrade])


@LUCK_GIFT.card
def give_luck_card(values: GiftValues, game: Game) -> Card:
    return Card(_("Gives {points} Luck to {name}").format(points=values["points"], name=values["to_name"]))

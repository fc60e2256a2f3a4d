"""A character keeps bonuses for a later roll."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.road.actions.declaration import MAX_MODIFIER
from campaign.road.actions.harm import reward_for_downing, with_bonus
from campaign.road.actions.sheet_facts import shooter_of
from rules.refusal import Phrase, Refusal
from rules.road.shooter import Bonus
from rules.text import signed
from sheets.fields import Text, Whole
from sheets.models import Sheet
from sheets.road.shooter import SHOOTER


class BonusValues(CommonValues):
    value: int
    text: str


BONUS = Message[BonusValues]("road.bonus")


@action(
    "road.bonus",
    {
        "value": Whole(gettext_lazy("Bonus"), -MAX_MODIFIER, MAX_MODIFIER),
        "text": Text(gettext_lazy("When it applies"), 200),
    },
    roles=GM,
    sheet="played",
)
def give_bonus(play: Play, sheet: Sheet, value: int, text: str) -> Report:
    SHOOTER.write(sheet, with_bonus(shooter_of(sheet), Bonus(0, play.group_of(sheet).scene.id, {"": text}, value)))
    return BONUS.report({"value": value, "text": text}, audience=PRIVATE)


@BONUS.card
def bonus_card(values: BonusValues, game: Game) -> Card:
    return Card(_("{bonus} for later: {condition}").format(bonus=signed(values["value"]), condition=values["text"]))


DOWNED = Message[CommonValues]("road.downed")


@action("road.downed", sheet="played")
def downed(play: Play, sheet: Sheet) -> Report:
    """This is for an enemy who has no sheet. One who has a sheet brings the bonus by himself."""
    if not reward_for_downing(play, sheet):
        raise Refusal("no_reward", Phrase("No perk of this character has anything left to give for that."))
    return DOWNED.report({})


@DOWNED.card
def downed_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Has downed an enemy"))

"""Style dice are awarded by the GM, given away, or spent on a reroll."""

from __future__ import annotations

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import CHARACTER, Game
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message, Nothing
from campaign.engine.play import Play
from campaign.engine.rolls import check_style_dice, own_roll_at, reroll_with_style
from campaign.log.cards import Card
from rules import style
from rules.refusal import Phrase, Refusal
from sheets.fields import Id
from sheets.models import Sheet

TO = Id(gettext_lazy("To whom"))


class Warned(TypedDict, total=False):
    warning: str


class AwardValues(CommonValues, Warned):
    pass


AWARD = Message[AwardValues, Nothing, Warned]("style.award")


def award_die(play: Play, sheet: Sheet) -> bool:
    """The result says whether more players than usual have now had one in this scene."""
    check_style_dice(play)
    scene = play.group_of(sheet).scene
    others = sum(scene.id in other.style.awarded_in for other in play.sheets)
    sheet.style = style.award(sheet.style, scene)
    return others >= style.PLAYERS_A_SCENE


@action("style.award", roles=GM, sheet="played")
def award(play: Play, sheet: Sheet) -> Report:
    return AWARD.report({}, secret={"warning": "crowded_scene"} if award_die(play, sheet) else {})


@AWARD.card
def award_card(values: AwardValues, game: Game) -> Card:
    written = Card("◆ " + _("Gets a style die"))
    if "warning" in values:
        written.add(_("More than two players have had a style die in this scene."), flagged=True)
    return written


def comrade_at(play: Play, number: int, giver: Sheet) -> Sheet:
    comrade = play.sheet_in_sight_at(number)
    if comrade is giver or comrade.kind != CHARACTER:
        raise Refusal("not_a_comrade", Phrase("Choose another player's character."))
    return comrade


class GiftValues(CommonValues):
    to: int
    to_name: str


GIFT = Message[GiftValues]("style.give")


@action("style.give", {"to": TO}, sheet="played")
def give(play: Play, sheet: Sheet, to: int) -> Report:
    check_style_dice(play)
    comrade = comrade_at(play, to, sheet)
    sheet.style = style.spend(sheet.style)
    comrade.style = style.receive(comrade.style)
    return GIFT.report({"to": comrade.number, "to_name": comrade.name})


@GIFT.card
def give_card(values: GiftValues, game: Game) -> Card:
    return Card("◆ " + _("Gives a style die to {name}").format(name=values["to_name"]))


@action("style.reroll", {"entry": ENTRY}, sheet="optional", dice=True)
def reroll(play: Play, sheet: Sheet | None, entry: int) -> Report:
    return reroll_with_style(play, *own_roll_at(play, entry))

"""A move lets a character hold questions, and ask them later."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.road.actions.sheet_facts import shooter_of
from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import Words, with_one_spent
from rules.refusal import Phrase, Refusal
from sheets.fields import Id, Text, Whole
from sheets.models import Sheet
from sheets.road.shooter import SHOOTER


class QuestionValues(CommonValues):
    asked: Words
    listed: bool  # one of the move's own, which the GM must answer


QUESTION = Message[QuestionValues]("road.ask")


@action(
    "road.ask",
    {
        "hold": Id(gettext_lazy("Held questions")),
        "question": Whole(gettext_lazy("Question"), 1, 99, required=False),
        "text": Text(gettext_lazy("Your own question"), required=False),
    },
    sheet="played",
    audience=True,
)
def ask(play: Play, sheet: Sheet, hold: int, question: int = 0, text: str = "") -> Report:
    shooter, scene = shooter_of(sheet), play.group_of(sheet).scene.id
    held = lists.item_at((one for one in shooter.holds if one.scene == scene), hold)
    if bool(text) == bool(question) or question > len(held.questions):
        raise Refusal("bad_argument", Phrase("Pick one of the questions, or write your own."))
    SHOOTER.write(sheet, replace(shooter, holds=with_one_spent(shooter.holds, held)))
    return QUESTION.report({"asked": {"": text} if text else held.questions[question - 1], "listed": not text})


@QUESTION.card
def ask_card(values: QuestionValues, game: Game) -> Card:
    written = Card(in_readers_language(values["asked"]))
    written.add(_("The GM answers honestly.") if values["listed"] else _("The GM need not answer."))
    return written

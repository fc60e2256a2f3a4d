"""A marine inspires, scorns or threatens, and the GM decides what comes of it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Meta, Struct

from campaign.actions.several_sheets import Named, about, with_names
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.log.cards import Card
from campaign.models import Record, Roll
from campaign.tarawa.actions.declaration import comrade_in_group, declare, parts_for
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change
from campaign.tarawa.actions.points import paid_line, pay_point
from campaign.tarawa.actions.rolls import ActionRolls, take_action
from campaign.tarawa.actions.squad import Advice
from campaign.tarawa.turns.phrases import words_line
from rules.refusal import Phrase, Refusal
from rules.tarawa import counters, mind
from rules.tarawa.marine import COUNTERS, MAX_COUNTER
from rules.tarawa.rolls import STAKES, ActionRoll
from rules.tarawa.words import INSPIRE, KINDS, usual_effect
from rules.text import one_of, signed
from sheets.fields import MAX_LINE, Choice, Id, Text, Whole, check_no_private_tag, optional
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings

MAX_WAITING = 5
BACKINGS = {
    "roll": gettext_lazy("A Leadership roll"),
    "point": gettext_lazy("An attribute point"),
    "style": gettext_lazy("A style die"),
}
MOVED = {name: COUNTERS[name] for name in ("morale", "stress")}


class Spoken(Struct, frozen=True):
    kind: Annotated[str, one_of(KINDS)]
    text: Annotated[str, Meta(max_length=MAX_LINE)]
    hearers: tuple[int, ...]
    comrade: str = ""  # his name, unless it is said to the whole group


SPOKEN = RecordKind("words", Spoken, Phrase("Those words are no longer waiting."))
WORDS = Id(gettext_lazy("Words"))


class WordsValues(CommonValues):
    words: int
    kind: str
    comrade: str
    paid: NotRequired[str]


SAID = Message[WordsValues]("tarawa.words")


@action(
    "tarawa.words",
    {
        "kind": Choice(gettext_lazy("What for"), KINDS),
        "text": Text(gettext_lazy("What he says")),
        "to": Id(gettext_lazy("To whom"), required=False),
        "backing": Choice(gettext_lazy("Backed by"), BACKINGS, required=False),
        "stake": Choice(gettext_lazy("Stake"), STAKES, required=False),
    },
    sheet="played",
    dice=True,
)
def speak(play: Play, sheet: Sheet, kind: str, text: str, to: int | None = None, **how: str) -> Report:
    """With no `to`, he speaks to the whole group. To inspire, he rolls Leadership unless he names another backing."""
    if kind != INSPIRE and how:
        raise Refusal("bad_argument", Phrase("Only inspiring takes a roll or a point."))
    if sum(speaker is sheet for _record, speaker in waiting_words(play)) >= MAX_WAITING:
        raise Refusal("too_many", Phrase("Wait for the GM: {limit} of these are in the queue."), limit=MAX_WAITING)
    hearers = (
        [comrade_in_group(play, sheet, to)]
        if to
        else [one for one in play.in_play(play.group_of(sheet)) if one is not sheet]
    )
    if not hearers:
        raise Refusal("not_a_comrade", Phrase("There is nobody else in this group."))
    check_no_private_tag(text)
    play.add_comment(text)
    spoken = Spoken(kind, text, tuple(one.number for one in hearers), hearers[0].name if to else "")
    record, backing = SPOKEN.add(play, spoken, sheet=sheet.number), how.get("backing", "roll")
    if kind == INSPIRE and backing == "roll":
        report = _roll_leadership(play, sheet, how.get("stake", "low"), record)
        report.public |= {"words": record.number, "inspires": spoken.comrade}
        return report
    public: WordsValues = {"words": record.number, "kind": kind, "comrade": spoken.comrade}
    if kind == INSPIRE:
        public["paid"] = pay_point(sheet, "leadership", backing)
    return SAID.report(public)


def _roll_leadership(play: Play, sheet: Sheet, stake: str, record: Record) -> Report:
    """The roll is an extra one, so it neither counts for an open turn nor closes the roll that does."""
    parts = parts_for(play, sheet, declare(play, sheet, {"attribute": "leadership"}))
    take_action(play, sheet, None, "leadership", stake)
    roll = ActionRoll("leadership", stake, play.dice.roll(100), parts)
    return ActionRolls().start(play, sheet, roll, record.number, aside=True)


@SAID.card
def words_card(values: WordsValues, game: Game) -> Card:
    written = Card(words_line(values["kind"], values["comrade"]))
    if "paid" in values:
        written.add(paid_line(values["paid"]))
    return written


def hearers_of(state: TableState, spoken: Spoken) -> list[Sheet]:
    return [sheet for number in spoken.hearers if (sheet := state.get(Sheet, number)) and not sheet.retired]


def waiting_words(state: TableState) -> Iterator[tuple[Record, Sheet]]:
    for record in SPOKEN.open(state):
        if (speaker := state.get(Sheet, record.sheet)) and hearers_of(state, SPOKEN.read(record)):
            yield record, speaker


def proposal_for(state: TableState, record: Record) -> dict[str, Any]:
    spoken = SPOKEN.read(record)
    field, by = usual_effect(spoken.kind, to_one=bool(spoken.comrade))
    rolls = [ActionRolls().read(roll) for roll in state.find(Roll, parent=record.number)]
    return {"field": field, "by": by, "counters": MOVED, "roll": rolls[0] if rolls else None}


def _close(play: Play, number: int) -> Record:
    record = SPOKEN.at(play, number)
    record.open = False
    for roll in play.find(Roll, parent=record.number):
        play.settle(roll)
    return record


class EffectValues(NewsValues, Named, Advice):
    field: str
    step: int


EFFECT = Message[EffectValues, MarineNews, Advice]("tarawa.words.apply")


@action(
    "tarawa.words.apply",
    {
        "words": WORDS,
        "field": optional(Choice(gettext_lazy("Counter"), MOVED)),
        "by": Whole(gettext_lazy("By how much"), -MAX_COUNTER, MAX_COUNTER, required=False),
    },
    roles=GM,
)
def apply(play: Play, words: int, **changed: Any) -> Report:
    record = _close(play, words)
    spoken, final = SPOKEN.read(record), proposal_for(play, record) | changed
    field, by, settings = final["field"], final["by"], rulings(play.settings)
    hearers = play.sheets_at(one.number for one in hearers_of(play, spoken))
    news = {one.number: change(one, *counters.move(MARINE.read(one), {field: by}, settings)) for one in hearers}
    advice: Advice = {}
    if field == "morale" and mind.is_hard_to_inspire(by, len(hearers)):
        advice["hard_to_inspire"] = True
    report = EFFECT.report({"field": field, "step": by}, news, advice, audience=ALL)
    return about(play, report, hearers)


@EFFECT.card
def effect_card(values: EffectValues, game: Game) -> Card:
    title = _("The words strike home: {change}").format(change=f"{COUNTERS[values['field']]} {signed(values['step'])}")
    return add_news(with_names(Card(title), values), values)


NO_EFFECT = Message[CommonValues]("tarawa.words.drop")


@action("tarawa.words.drop", {"words": WORDS}, roles=GM)
def drop(play: Play, words: int) -> Report:
    return NO_EFFECT.report({}, sheet=play.get(Sheet, _close(play, words).sheet), audience=ALL)


@NO_EFFECT.card
def no_effect_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The words change nothing"))

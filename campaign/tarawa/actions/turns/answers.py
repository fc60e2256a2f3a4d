"""A marine's answer has an option or a proposal of his own, his post, and perhaps a pass taken up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypedDict

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.posts import quote_anew
from campaign.core.games import Game
from campaign.core.viewer import ALL, PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.tarawa.actions.declaration import comrade_in_group
from campaign.tarawa.actions.marine_changes import never_blind
from campaign.tarawa.actions.turns.opening import TERMS, option_from, shown
from campaign.tarawa.turns.board import Board, Place, board_of, open_board, taking_answers
from campaign.tarawa.turns.copied_text import entries_since, replace_in_answers
from campaign.tarawa.turns.counted_rolls import TURN
from campaign.tarawa.turns.phrases import option_line, terms
from rules import lists
from rules.refusal import Phrase, Refusal
from rules.tarawa import turn as rules
from rules.tarawa.effect import OWN_WEAPON
from rules.tarawa.rolls import STAKES
from rules.tarawa.turn import CHOICE, HATCHES, LINK, OWN, POST, TANK, TANK_TASKS, Option
from rules.text import fold
from sheets.fields import Choice, Flag, Id, Link, Many, Markdown, Prose, Text
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import say

OPTION = Text(gettext_lazy("Option"), 2, required=False)
POST_LINK = Link(gettext_lazy("Or a link to it"), required=False)
# Cyrillic letters that look like the options' own.
_LOOKALIKES = {"а": "a", "в": "b", "с": "c", "е": "e", "н": "h", "к": "k", "м": "m", "х": "x", "у": "y"}


def option_named(board: Board, name: str, sheet: Sheet | None = None) -> Option:
    """With a `sheet`, the option must be open to it. One that is hidden from it gets the answer of a missing one."""
    typed = _LOOKALIKES.get(fold(name), fold(name))
    for option in board.turn.options:
        if typed in (option.letter.lower(), str(option.id)) and (sheet is None or option.is_shown_to(sheet.number)):
            if sheet and not option.is_open_to(sheet.number):
                cause = Phrase("Option {letter} is only for {names}.")
                raise Refusal("not_his_option", cause, letter=option.letter, names=", ".join(option.names))
            return option
    raise Refusal("no_such_option", Phrase("This turn has no option {letter}."), letter=name)


def _answering(play: Play, sheet: Sheet, turn: int | None) -> tuple[Board, Place]:
    board = taking_answers(open_board(play, sheet.group, turn))
    return board, board.place(sheet)


def _check_unlocked(place: Place) -> None:
    if place.answer.locked:
        raise Refusal("answer_locked", Phrase("The first die has locked this answer. Only the GM can reopen it."))


class AnswerValues(CommonValues, total=False):
    """An entry holds one step of an answer: an option, a proposal, a post, or a tank's hatch and tasks."""

    option: Stored  # an Option
    covers: str
    proposal: str
    post: str
    link: str
    hatch: str
    tasks: Sequence[str]
    turn: int
    late: bool
    was: str  # the post that this one replaces, which only its writer and the GM get


class Replaced(TypedDict):
    was: str


ANSWER = Message[AnswerValues, Replaced]("tarawa.turn.answer")


def address_parts(play: Play, board: Board, sheet: Sheet, parts: Sequence[str]) -> None:
    """Each part of an answer has the audience that it was given with."""
    never_blind(play)
    if play.audience is None and board.place(sheet).answer.starts_private(*parts):
        play.audience = PRIVATE
    board.set_privacy(play, sheet, parts)


def _record(play: Play, board: Board, sheet: Sheet, parts: list[str], public: AnswerValues, **values: Any) -> Report:
    address_parts(play, board, sheet, parts)
    if board.update_answer(play, sheet, **values).late:
        public["late"] = True
    return ANSWER.report(public | {"turn": board.record.number})


@action(
    "tarawa.turn.answer",
    {
        "option": OPTION,
        "proposal": Prose(gettext_lazy("Your own idea"), 2000, required=False),
        "stake": Choice(gettext_lazy("Stake"), STAKES, required=False),
        "cover": Id(gettext_lazy("Whom to cover"), required=False),
        "weapon": Id(gettext_lazy("Weapon"), required=False),
        "turn": TURN,
    },
    sheet="played",
    audience=True,
    is_a_choice=True,
)
def answer(
    play: Play,
    sheet: Sheet,
    option: str = "",
    proposal: str = "",
    stake: str | None = None,
    cover: int | None = None,
    weapon: int | None = None,
    turn: int | None = None,
) -> Report:
    board, place = _answering(play, sheet, turn)
    _check_unlocked(place)
    if bool(option) == bool(proposal):
        raise Refusal("bad_argument", Phrase("Either pick an option or write your own."))
    if place.answer.reply:
        raise Refusal("own_way", Phrase("The GM has replied to your proposal, so there is no going back to the list."))
    stake = rules.tank_stake(place.answer.tank_tasks) if place.answer.tank_tasks else stake
    if proposal:
        return _record(
            play, board, sheet, [CHOICE], {"proposal": proposal}, option=OWN, proposal=proposal, stake=stake, cover=None
        )

    chosen = option_named(board, option, sheet)
    if chosen.hidden:
        play.audience = PRIVATE
    if weapon is not None and not (chosen.weapon == OWN_WEAPON and lists.item_at(place.marine.gear, weapon).weapon):
        raise Refusal("bad_argument", Phrase("Pick a weapon that has task dice, and only where each fires his own."))
    if stake and chosen.stake not in (None, stake):
        raise Refusal("fixed_stake", Phrase("The stake is already set: {stake}."), stake=STAKES[chosen.stake or ""])
    if (chosen.kind == "cover") != (cover is not None):
        raise Refusal("bad_argument", Phrase("Name a comrade to cover with a covering option, and only with one."))
    if chosen.id not in place.answer.paid:
        rules.pay_price(place.marine, chosen, rulings(play.settings))  # refuses now what he could not pay later
    public: AnswerValues = {"option": shown(chosen)}
    if cover is not None:
        public["covers"] = comrade_in_group(play, sheet, cover).name
    return _record(
        play, board, sheet, [CHOICE], public, option=chosen.id, proposal="", stake=stake, cover=cover, weapon=weapon
    )


@action(
    "tarawa.turn.post",
    {
        "post": Markdown(gettext_lazy("Your post"), required=False),
        "link": POST_LINK,
        "whole": Flag(gettext_lazy("The audience is for both the post and the link")),
        "turn": TURN,
    },
    sheet="played",
    audience=True,
)
def write_post(play: Play, sheet: Sheet, turn: int | None = None, whole: bool = False, **written: str) -> Report:
    board, place = _answering(play, sheet, turn)
    if not place.is_the_players_post:
        board.update_answer(play, sheet, post="", link="")
        place = board.place(sheet)
    if whole or (play.audience and not written):
        written = {POST: place.answer.post, LINK: place.answer.link} | written
    public: AnswerValues = {}
    if "post" in written:
        public["post"] = written["post"]
    if "link" in written:
        public["link"] = written["link"]
    was, is_changed = place.answer.post, written.get(POST, place.answer.post) != place.answer.post
    if was and is_changed:
        public["edited"] = True
    if was and POST in written:  # even the same words may now have a narrower audience
        _blank_out(play, board, sheet, was)
    report = _record(play, board, sheet, list(written), public, author=sheet.seat, **written)
    if was and is_changed:
        report.personal[place.answer.author or sheet.seat or play.seat.number] = {"was": was}
    return report


def _blank_out(play: Play, board: Board, sheet: Sheet, post: str) -> None:
    """A post that is replaced goes from the entries that held it."""
    for entry in entries_since(play, board.turn.since):
        replace_in_answers(play, entry, {sheet.number}, POST, post, "")
    quote_anew(play)


@action(
    "tarawa.turn.tank",
    {
        "hatch": Choice(gettext_lazy("Hatch"), HATCHES),
        "tasks": Many(gettext_lazy("The commander's tasks"), Choice("", TANK_TASKS), len(TANK_TASKS)),
        "turn": TURN,
    },
    sheet="played",
    audience=True,
)
def command_tank(
    play: Play, sheet: Sheet, hatch: str, tasks: list[str] | None = None, turn: int | None = None
) -> Report:
    board, place = _answering(play, sheet, turn)
    _check_unlocked(place)
    if not place.marine.commands_tank:
        raise Refusal("no_tank", Phrase("This marine commands no tank."))
    chosen = tuple(dict.fromkeys(tasks or ()))
    stake = rules.tank_stake(chosen)
    if place.option and place.option.stake not in (None, stake):
        raise Refusal(
            "fixed_stake", Phrase("The stake is already set: {stake}."), stake=STAKES[place.option.stake or ""]
        )
    public: AnswerValues = {"hatch": hatch, "tasks": chosen}
    return _record(play, board, sheet, [TANK], public, hatch=hatch, tank_tasks=chosen, stake=stake)


@ANSWER.card
def answer_card(values: AnswerValues, game: Game) -> Card:
    if "option" in values:
        written = Card(option_line(msgspec.convert(values["option"], Option), with_terms=False))
        if "covers" in values:
            written.add(_("Covers {name}").format(name=values["covers"]))
    elif "hatch" in values:
        written = Card(say(HATCHES[values["hatch"]]))
        written.add(", ".join(say(TANK_TASKS[task]) for task in values["tasks"]))
    else:
        written = Card(_("Proposes his own way") if "proposal" in values else _("Writes his post"))
        written.prose = values.get("post", "")
        for text in (values.get("proposal"), values.get("link")):
            written.add(text or "")
    if "was" in values:
        written.add(_("It was: {text}").format(text=values["was"]))
    if values.get("late"):
        written.add(_("After the deadline"), flagged=True)
    return written


class ReplyValues(CommonValues):
    option: Stored  # an Option


REPLY = Message[ReplyValues]("tarawa.turn.reply")


@action("tarawa.turn.reply", TERMS, roles=GM, sheet="played")
def reply(play: Play, sheet: Sheet, **given: Any) -> Report:
    board, place = _answering(play, sheet, None)
    _check_unlocked(place)
    if place.answer.option != OWN:
        raise Refusal("no_proposal", Phrase("This marine has proposed nothing."))
    if given.get("kind") == "cover":
        raise Refusal("bad_argument", Phrase("Offer covering as one of the turn's options."))
    option = option_from(play, OWN, {"text": place.answer.proposal, **given})
    board.update_answer(play, sheet, reply=option, stake=option.stake or place.answer.stake)
    return REPLY.report({"option": shown(option)}, audience=PRIVATE if place.answer.is_private(CHOICE) else ALL)


@REPLY.card
def reply_card(values: ReplyValues, game: Game) -> Card:
    written = Card(_("The GM's reply to the proposal"))
    written.add(" · ".join(terms(msgspec.convert(values["option"], Option))) or _("An action roll, at either stake"))
    return written


class PassText(TypedDict, total=False):
    text: str


class PassValues(CommonValues, PassText):
    pass


PASS_OFFER = Message[PassValues]("tarawa.pass")


@action(
    "tarawa.pass", {"text": Text(gettext_lazy("A question or theme"), 1000)}, roles=GM, sheet="played", audience=True
)
def offer_pass(play: Play, sheet: Sheet, text: str) -> Report:
    never_blind(play)
    MARINE.write(sheet, replace(MARINE.read(sheet), pass_offered=text))
    return PASS_OFFER.report({"text": text}, audience=PRIVATE)


@PASS_OFFER.card
def pass_card(values: PassValues, game: Game) -> Card:
    written = Card(_("A pass to play out"))
    written.add(values["text"])
    return written


PASS_TAKEN = Message[PassValues, PassText]("tarawa.take_pass")


@action("tarawa.take_pass", {"turn": TURN}, sheet="played", audience=True)
def take_pass(play: Play, sheet: Sheet, turn: int | None = None) -> Report:
    marine = MARINE.read(sheet)
    if not marine.pass_offered:
        raise Refusal("no_pass", Phrase("The GM has handed this marine no pass."))
    if turn is not None or board_of(play, sheet.group):
        _answering(play, sheet, turn)
    never_blind(play)
    MARINE.write(sheet, replace(marine, pass_offered="", pass_taken=True))
    return PASS_TAKEN.report({}, personal={sheet.number: {"text": marine.pass_offered}}, audience=PRIVATE)


@PASS_TAKEN.card
def take_pass_card(values: PassValues, game: Game) -> Card:
    written = Card(_("Takes up the pass"))
    written.add(values.get("text", ""))
    return written

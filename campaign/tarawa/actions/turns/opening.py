from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NotRequired, cast

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.scenes import PICTURE, SceneSecrets, SceneValues, scene_lines
from campaign.core.games import Game
from campaign.core.viewer import BLIND, PRIVATE
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.play import MAX_SHEETS, Play
from campaign.engine.records import RecordKind
from campaign.log.cards import Card
from campaign.models import Group
from campaign.tarawa.actions.declaration import MODIFIER, MOVEMENT
from campaign.tarawa.turns.board import TASKS, TURNS, Board, Turn, check_no_turn, open_board, taking_answers
from campaign.tarawa.turns.phrases import option_line
from rules.refusal import Forbidden, Phrase, Refusal
from rules.tarawa.effect import DIFFICULTIES, OPTION_WEAPONS
from rules.tarawa.marine import ACTION_ATTRIBUTES, ATTRIBUTES, MAX_COUNTER
from rules.tarawa.rolls import STAKES
from rules.tarawa.turn import KINDS, LETTERS, MARKS, TAGS, Option, free_id
from rules.text import signed
from sheets.fields import Choice, Fields, Flag, Id, Many, Markdown, Moment, Row, Text, Whole
from sheets.models import Sheet, stored
from sheets.tarawa.marine import MARINE

MAX_OPTIONS = 12
DRAFTS = RecordKind("draft", Turn, one_at_a_time=True)


def _choice(label: Any, options: Any) -> Choice:
    return Choice(label, options, required=False)


def _points(label: Any) -> Whole:
    return Whole(label, 0, MAX_COUNTER, required=False)


TERMS: Fields = {
    "attribute": _choice(gettext_lazy("Attribute"), ACTION_ATTRIBUTES),
    "stake": _choice(gettext_lazy("Stake"), STAKES),
    "tag": _choice(gettext_lazy("Tag"), TAGS),
    "mark": _choice(gettext_lazy("Secret mark"), MARKS),
    "kind": _choice(gettext_lazy("What it takes"), KINDS),
    "difficulty": _choice(gettext_lazy("Difficulty"), DIFFICULTIES),
    "modifier": MODIFIER,
    "movement": MOVEMENT,
    "stress": _points(gettext_lazy("Price: Stress")),
    "morale": _points(gettext_lazy("Price: Morale")),
    "point": _choice(gettext_lazy("Price: a point"), ATTRIBUTES),
    "exertion": Flag(gettext_lazy("Price: exertion")),
    "fail_stress": _points(gettext_lazy("Failure: Stress")),
    "fail_morale": _points(gettext_lazy("Failure: Morale lost")),
    "fail_condition": _points(gettext_lazy("Failure: Condition lost")),
    "weapon": _choice(gettext_lazy("Task dice"), OPTION_WEAPONS),
    "task": Id(gettext_lazy("Group task"), required=False),
    "apart": Flag(gettext_lazy("Off on his own")),
}
ADDRESS: Fields = {
    "only": Many(gettext_lazy("Only for"), Id(gettext_lazy("Sheet")), MAX_SHEETS),
    "hidden": Flag(gettext_lazy("Hide it from the others")),
}
OPTIONS = Many(
    gettext_lazy("Options"),
    Row(
        {
            "text": Text(gettext_lazy("Option"), 1000),
            **TERMS,
            **ADDRESS,
            "default": Flag(gettext_lazy("Option for those who miss it")),
        }
    ),
    MAX_OPTIONS,
)
SITUATION = Markdown(gettext_lazy("Situation"), required=False)
DEADLINE = Moment(gettext_lazy("Deadline"), required=False)
DEFAULT = _choice(gettext_lazy("Option for those who miss it"), {chr(ord("A") + n): "" for n in range(LETTERS)})
WRITTEN: Fields = {
    "text": SITUATION,
    "picture": PICTURE,
    "options": OPTIONS,
    "deadline": DEADLINE,
    "default": DEFAULT,
}


def option_from(play: Play, option_id: int, terms: dict[str, Any]) -> Option:
    if "task" in terms:
        TASKS.at(play, terms["task"])
    return msgspec.convert({"id": option_id, **terms}, Option)


def offered_option(play: Play, option_id: int, terms: dict[str, Any]) -> Option:
    """An option that was written earlier may name a marine who has left the table since."""
    addressed = [sheet for number in dict.fromkeys(terms.get("only", ())) if (sheet := play.get(Sheet, number))]
    if (terms.get("only") or terms.get("hidden")) and not addressed:
        raise Refusal("nobody_chosen", Phrase("Say which marines this option is for: {text}"), text=terms["text"][:60])
    address = {"only": [one.number for one in addressed], "names": [one.name for one in addressed]}
    option = option_from(play, option_id, terms | address)
    return option if "kind" in terms or option.has_roll_terms else replace(option, kind="free")


def shown(option: Option) -> Stored:
    """Players get an option in this form."""
    public: Stored = stored(replace(option, mark=None))
    return public


def check_addressed(play: Play, sheets: Iterable[int], group: int | None) -> None:
    """An option in the open names its marines, and a closed group must not learn who is in another."""
    for sheet in (play.get(Sheet, number) for number in sheets) if play.groups_are_closed else ():
        if sheet and sheet.group != group:
            cause = Phrase("This option would name {name} to another group. Hide it, or open a turn for each group.")
            raise Refusal("other_group", cause, name=sheet.name)


def may_be_the_default(option: Option) -> bool:
    return option.kind != "cover" and not option.only


def _default(letter: str | None, options: tuple[Option, ...]) -> int | None:
    chosen = next((option for option in options if option.letter == letter), None)
    if letter and not (chosen and may_be_the_default(chosen)):
        raise Refusal("no_such_option", Phrase("Option {letter} cannot be the default."), letter=letter)
    return chosen.id if chosen else None


def written_turn(play: Play, values: dict[str, Any]) -> Turn:
    options: tuple[Option, ...] = ()
    for row in values.get("options", ()):
        options += (offered_option(play, free_id([one.id for one in options], hidden=row.get("hidden", False)), row),)
    # The form ticks the default on its row, since letters shift when a row above is left empty.
    ticked = (
        option.letter for option, row in zip(options, values.get("options", ()), strict=True) if row.get("default")
    )
    default = _default(next(ticked, values.get("default")), options)
    options = tuple(sorted(options, key=lambda one: one.id))
    text, picture = values.get("text", ""), values.get("picture")
    return Turn(text=text, picture=picture, options=options, deadline=values.get("deadline"), default=default)


DRAFT = Message[CommonValues]("tarawa.turn.draft")


@action("tarawa.turn.draft", WRITTEN, roles=GM, group=True)
def draft(play: Play, group: Group, **values: Any) -> Report:
    for old in DRAFTS.open(play, group.number):
        old.open = False
    DRAFTS.add(play, written_turn(play, values), group=group.number)
    return DRAFT.report({}, audience=BLIND)


@DRAFT.card
def draft_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Saves a draft of the next turn"))


class OpeningValues(CommonValues, SceneSecrets):
    turn: int  # its id
    count: int
    text: str
    options: list[Stored]  # each an Option
    picture: NotRequired[int | None]
    title: NotRequired[str]  # of a prepared scene that begins with it
    danger: NotRequired[str]


OPENING = Message[OpeningValues]("tarawa.turn.open")


@action("tarawa.turn.open", {**WRITTEN, "groups": Many(gettext_lazy("Groups"), Id(""), 20)}, roles=GM, group=True)
def open_turn(play: Play, group: Group, groups: list[int] | None = None, **values: Any) -> Report:
    chosen = [play.group_at(number) for number in dict.fromkeys(groups or [group.number])]
    count = 1 + max(one.state.get("turns", 0) for one in chosen)
    now = timezone.now().isoformat(timespec="seconds")
    turn = replace(written_turn(play, values), count=count, opened=now, since=play.seq)
    records = []
    for one in chosen:
        check_no_turn(play, one)
        check_addressed(play, (sheet for option in turn.open_options for sheet in option.only), one.number)
        one.state = {**one.state, "turns": count}
        records.append(TURNS.add(play, turn, group=one.number))
    for used in DRAFTS.open(play, group.number):
        used.open = False
    public: OpeningValues = {
        "turn": records[0].number,
        "count": count,
        "text": turn.text,
        "options": [*map(shown, turn.open_options)],
    }
    if turn.picture:
        public["picture"] = turn.picture
    if len(play.groups) > 1:
        public["groups"] = [one.name for one in chosen]
    inside = [sheet for one in chosen for sheet in play.in_play(one)]
    return OPENING.report(public, readers=inside)


@OPENING.card
def open_card(values: OpeningValues, game: Game) -> Card:
    written = Card(_("Turn {count}").format(count=values["count"]), banner=True)
    written.prose, written.picture = values["text"], values.get("picture")
    for option in values["options"]:
        written.add(option_line(msgspec.convert(option, Option)))
    if "title" in values:
        written.title += f" · {values['title']}"
        written.lines += scene_lines(cast(SceneValues, values), game)
    return written


class TermsValues(CommonValues):
    modifier: NotRequired[int]


NEW_TERMS = Message[TermsValues]("tarawa.turn.set")


@action(
    "tarawa.turn.set",
    roles=GM,
    group=True,
    writes=lambda game, sheet: {"modifier": MODIFIER, "deadline": DEADLINE, "default": DEFAULT, "unheard": SHEETS},
)
def set_turn(play: Play, group: Group, values: dict[str, Any]) -> Report:
    board = open_board(play, group.number)
    if "default" in values:
        values["default"] = _default(values["default"], board.turn.options)
    if values.get("unheard"):
        values["unheard"] = [sheet.number for sheet in play.sheets_at(values["unheard"])]
    values = {name: value or getattr(Turn(), name) for name, value in values.items()}  # a blank clears it
    TURNS.update(board.record, **values)
    public: TermsValues = {"modifier": values["modifier"]} if "modifier" in values else {}
    return NEW_TERMS.report(public, audience=None if public else BLIND, redraw=True)


@NEW_TERMS.card
def set_card(values: TermsValues, game: Game) -> Card:
    if "modifier" not in values:
        return Card(_("Changes the turn's terms"))
    return Card(_("The squad's modifier this turn: {modifier}").format(modifier=signed(values["modifier"])))


def close(play: Play, board: Board) -> None:
    board.record.open = False
    play.leave_behind(board.rolls)


class TurnValues(CommonValues):
    count: int


CANCELLATION = Message[TurnValues]("tarawa.turn.cancel")


@action("tarawa.turn.cancel", roles=GM, group=True)
def cancel(play: Play, group: Group) -> Report:
    board = open_board(play, group.number)
    close(play, board)
    return CANCELLATION.report({"count": board.turn.count}, redraw=True)


@CANCELLATION.card
def cancel_card(values: TurnValues, game: Game) -> Card:
    return Card(_("Turn {count} is cancelled").format(count=values["count"]), banner=True)


class OrderValues(CommonValues):
    text: str


ORDER = Message[OrderValues]("tarawa.order")


@action("tarawa.order", {"text": Text(gettext_lazy("Order"), 1000)}, sheet="played")
def give_order(play: Play, sheet: Sheet, text: str) -> Report:
    if not (play.seat.is_gm or MARINE.read(sheet).commander):
        raise Forbidden("not_in_command", Phrase("Only the commander gives orders. The GM names him."))
    TURNS.update(taking_answers(open_board(play, sheet.group)).record, order=text, commander=sheet.name)
    # It is shown on the turn and kept out of the open log, since some may not hear it.
    return ORDER.report({"text": text}, audience=PRIVATE, redraw=True)


@ORDER.card
def order_card(values: OrderValues, game: Game) -> Card:
    written = Card(_("Gives an order"))
    written.add(values["text"])
    return written

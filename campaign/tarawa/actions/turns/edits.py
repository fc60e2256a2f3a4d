"""A turn's prose stands in the chronicle and can be edited: the opening, the options, a post and the outcome."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NotRequired, TypedDict

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.posts import quote_anew, rewrite
from campaign.actions.scenes import PICTURE
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.play import Play
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card, Line
from campaign.log.passages import PASSAGES, PassageKind
from campaign.models import Entry, Group, Record
from campaign.tarawa.actions.turns.answers import ANSWER, OPTION, option_named
from campaign.tarawa.actions.turns.opening import (
    ADDRESS,
    CANCELLATION,
    MAX_OPTIONS,
    OPENING,
    SITUATION,
    TERMS,
    TurnValues,
    check_addressed,
    may_be_the_default,
    offered_option,
    shown,
)
from campaign.tarawa.actions.turns.outcome import OUTCOME, PROSE
from campaign.tarawa.turns.board import ANSWERS, TURNS, Board, Turn, open_board, taking_answers
from campaign.tarawa.turns.copied_text import entries_since, replace_in_answers
from campaign.tarawa.turns.counted_rolls import TURN
from campaign.tarawa.turns.phrases import option_line
from rules.refusal import Phrase, Refusal
from rules.tarawa.turn import POST, Option, free_id
from sheets.fields import Flag, Id, Many, Row, Text
from sheets.models import Sheet


def _turns_changed_by(play: Play, entry: Entry) -> Iterator[Record]:
    for number in dict.fromkeys(change[1] for change in entry.changes if change[0] == "record"):
        if (record := play.get(Record, number)) and record.kind == TURNS.id:
            yield record


def entry_that(state: TableState, message: str, turn: Record) -> Entry | None:
    """The result is the entry that opened this turn, or that applied it."""
    found = Entry.objects.filter(table=state.table, view=Entry.STORY, message=message, undone_by=None)
    found = found.filter(seq__gte=turn.made_by, public__count=turn.state["count"]).order_by("-seq")
    return next((one for one in found if any(change[:2] == ["record", turn.number] for change in one.changes)), None)


def _entry_that(play: Play, message: str, turn: Record) -> Entry:
    if entry := entry_that(play, message, turn):
        return entry
    raise Refusal("cannot_edit", Phrase("The log has no entry for this turn."))


def _copy_opening(play: Play, entry: Entry, text: str) -> None:
    for record in _turns_changed_by(play, entry):
        TURNS.update(record, text=text, edited=True)


def _copy_post(play: Play, entry: Entry, text: str) -> None:
    """The turn's own copy is left alone, so that undoing its end does not undo this edit. Only the GM gets that one."""
    turn, old = play.get(Record, entry.public["turn"]), entry.public.get(POST, "")
    answers = ANSWERS.all(play, sheet=entry.sheet, parent=entry.public["turn"])
    answer = next((one for one in answers if one.state[POST] == old), None)
    if turn is None or answer is None:
        return
    ANSWERS.update(answer, post=text)
    last = _entry_that(play, OUTCOME.id, turn).seq if turn.state["outcome"] else play.seq
    for one in entries_since(play, TURNS.read(turn).since, last) if old else ():
        if one.seq != entry.seq:
            replace_in_answers(play, one, {entry.sheet or 0}, POST, old, text)


def _copy_outcome(play: Play, entry: Entry, text: str) -> None:
    """The prose stands in the turn, in the entry that applied it, and in each that has rewritten it."""
    for record in _turns_changed_by(play, entry):
        if outcome := TURNS.read(record).outcome:
            TURNS.update(record, outcome=outcome | {"prose": text, "edited": bool(outcome["prose"])})
        told = Entry.objects.filter(table=play.table, message__in=(OUTCOME.id, NEW_PROSE.id))
        for one in told.filter(public__count=entry.public["count"]).exclude(seq=entry.seq):
            if record in _turns_changed_by(play, one):
                play.reword(one, prose=text)


class ProseValues(TurnValues, total=False):
    prose: str
    was: str  # for the GM


NEW_PROSE = Message[ProseValues]("tarawa.turn.prose")

PASSAGES.add(OPENING.id, PassageKind("chapter", "text", copy_edit=_copy_opening))
PASSAGES.add(CANCELLATION.id, PassageKind("event"))
PASSAGES.add(
    ANSWER.id,
    PassageKind(
        "post",
        POST,
        counts=lambda values: bool(values.get(POST) or values.get("link")),
        slot=lambda values: (POST, values["sheet"], values["turn"]),
        copy_edit=_copy_post,
    ),
)
PASSAGES.add(OUTCOME.id, PassageKind("event", "prose", copy_edit=_copy_outcome))


@action("tarawa.turn.prose", {"turn": Id(gettext_lazy("Turn")), "prose": PROSE}, roles=GM, group=True)
def write_prose(play: Play, group: Group, turn: int, prose: str = "") -> Report:
    record = TURNS.at(play, turn, closed_too=True)
    outcome = TURNS.read(record).outcome
    if outcome is None:
        raise Refusal("not_resolved", Phrase("This turn has no result yet."))
    applied = _entry_that(play, OUTCOME.id, record)
    if prose != outcome["prose"]:
        rewrite(play, applied, prose)
    report = NEW_PROSE.report({"count": outcome["count"], "prose": prose}, follows=applied)
    if outcome["prose"] not in ("", prose):
        report.secret["was"] = outcome["prose"]
    return report


@NEW_PROSE.card
def prose_card(values: ProseValues, game: Game) -> Card:
    written = Card(_("Turn {count} is over").format(count=values["count"]), banner=True, prose=values["prose"])
    if "was" in values:
        written.add(_("It was: {text}").format(text=values["was"]))
    return written


def as_promised(turn: Turn) -> object:
    return turn.text, turn.options


def _edited_options(play: Play, board: Board, rows: list[dict[str, Any]]) -> dict[int, Option]:
    """An option that is hidden, or brought into the open, gets a new letter."""
    options = {one.id: one for one in board.turn.options}
    used = {*options, *board.turn.removed}
    for row in rows:
        terms = {name: value for name, value in row.items() if name not in ("letter", "remove")}
        old = option_named(board, row["letter"]) if row.get("letter") else None
        if row.get("remove"):
            options.pop(old.id if old else 0, None)
        elif not terms.get("text"):
            raise Refusal("bad_argument", Phrase("An option needs its words. To take it away, tick “Remove”."))
        elif old and terms.keys() == {"text"}:
            options[old.id] = replace(old, **terms)
        elif old and old.hidden == terms.get("hidden", False):
            options[old.id] = offered_option(play, old.id, terms)
        else:
            options.pop(old.id if old else 0, None)
            used.add(new_id := free_id(used, hidden=terms.get("hidden", False)))
            options[new_id] = offered_option(play, new_id, terms)
    if len(options) > MAX_OPTIONS:
        raise Refusal("too_many", Phrase("A turn has {limit} options at most."), limit=MAX_OPTIONS)
    return dict(sorted(options.items()))


def _check_terms_are_free(board: Board, options: dict[int, Option]) -> None:
    """Whoever has picked an option has agreed to its terms. It may still be opened to more marines."""
    for place in board.places():
        if (old := board.option(place.answer.option)) is None:
            continue
        new = options.get(old.id)
        kept = new and replace(new, text=old.text, mark=old.mark, only=old.only, names=old.names) == old
        if not (new and kept and new.is_open_to(place.sheet.number)):
            cause = Phrase("{name} has picked option {letter}. Change only its words, or reopen his answer first.")
            raise Refusal("option_taken", cause, name=place.sheet.name, letter=old.letter)
    if (default := options.get(board.turn.default or 0)) and not may_be_the_default(default):
        raise Refusal("no_such_option", Phrase("Option {letter} cannot be the default."), letter=default.letter)


class OwnOptions(TypedDict):
    own_options: list[Stored]  # each an Option


def _own_options(options: Sequence[Option]) -> dict[int, OwnOptions]:
    """A hidden option goes into the personal parts of those to whom it is addressed."""
    found: dict[int, OwnOptions] = {}
    for option in (one for one in options if one.hidden):
        for sheet in option.only:
            found.setdefault(sheet, {"own_options": []})["own_options"].append(shown(option))
    return found


def _own_option_lines(each: Sequence[OwnOptions]) -> list[Line]:
    options = {option["id"]: option for one in each for option in one["own_options"]}
    return [Line(option_line(msgspec.convert(option, Option)), flagged=True) for option in options.values()]


class Replaced(TypedDict, total=False):
    was: str
    options_were: list[str]


class TurnEditValues(CommonValues, Replaced):
    count: int
    each: NotRequired[list[OwnOptions]]


TURN_EDIT = Message[TurnEditValues, OwnOptions, Replaced]("tarawa.turn.edit")
_EDITED_OPTION = Row(
    {
        "letter": OPTION,
        "text": Text(gettext_lazy("Option"), 1000, required=False),
        **TERMS,
        **ADDRESS,
        "remove": Flag(gettext_lazy("Remove")),
    }
)


def _set_options(play: Play, opening: Entry, before: Turn, options: dict[int, Option], **more: Any) -> set[int]:
    """One opening may be for several groups. The result is the marines who have answered in any of them."""
    answered: set[int] = set()
    removed = (*before.removed, *(one.id for one in before.options if one.id not in options))
    for record in _turns_changed_by(play, opening):
        if not record.open and tuple(options.values()) != before.options:
            raise Refusal("turn_over", Phrase("Another group has finished this turn, so its options must stay."))
        if record.open:
            board = taking_answers(Board(play, record))
            _check_terms_are_free(board, options)
            named = {sheet for one in options.values() if not one.hidden for sheet in one.only}
            check_addressed(play, named - {sheet for one in before.open_options for sheet in one.only}, record.group)
            default = board.turn.default if board.turn.default in options else None
            TURNS.update(record, options=list(options.values()), removed=removed, default=default, **more)
            answered |= {answer.sheet or 0 for answer in ANSWERS.all(play, parent=record.number)}
    return answered


@action(
    "tarawa.turn.edit",
    {
        "text": SITUATION,
        "picture": PICTURE,
        "options": Many(gettext_lazy("Options"), _EDITED_OPTION, 2 * MAX_OPTIONS),
        "turn": TURN,
    },
    roles=GM,
    group=True,
)
def edit_turn(play: Play, group: Group, turn: int | None = None, **said: Any) -> Report:
    """A row with a `letter` replaces or removes that option, or only its words if it has nothing else.

    A row without one adds an option.
    """
    board = taking_answers(open_board(play, group.number, turn))
    before, opening = board.turn, _entry_that(play, OPENING.id, board.record)
    refuse_if_stale(play, as_promised(before))
    options = _edited_options(play, board, said.get("options", []))
    picture = said.get("picture") if "picture" in play.given else before.picture
    were, are = ([*map(shown, some)] for some in (before.options, options.values()))
    changed = [old for old in before.options if shown(old) not in are]
    fresh = [new for new in options.values() if shown(new) not in were]
    is_edited = any(not old.hidden for old in changed)
    is_seen = is_edited or any(not new.hidden for new in fresh)  # A new secret must stir no other player's page.

    answered = _set_options(play, opening, before, options, picture=picture, edited=before.edited or is_edited)
    if is_seen or picture != before.picture:
        edited = bool(is_edited or opening.public.get("edited"))
        play.reword(opening, options=[*map(shown, board.turn.open_options)], picture=picture, edited=edited)
    for entry in entries_since(play, opening.seq + 1) if changed else ():
        for old in (one for one in changed if one.id in options):
            replace_in_answers(play, entry, answered, "option", old.text, options[old.id].text)
    text = said.get("text", before.text)
    if text != before.text:
        rewrite(play, opening, text)
    quote_anew(play)

    replaced: Replaced = {
        "was": before.text if text != before.text else "",
        "options_were": [f"{old.letter}. {old.text}" for old in changed],
    }
    told = (play.get(Sheet, sheet) for one in (*changed, *fresh) if one.hidden for sheet in one.only)
    readers = list(dict.fromkeys(filter(None, told)))
    public: TurnEditValues = {"count": before.count}
    return TURN_EDIT.report(public, _own_options(fresh), replaced, audience=PRIVATE, readers=readers, redraw=is_seen)


@TURN_EDIT.card
def edit_card(values: TurnEditValues, game: Game) -> Card:
    written = Card(_("Edits turn {count}").format(count=values["count"]), prose=values.get("was", ""))
    for line in values.get("options_were", ()):
        written.add(_("It was: {text}").format(text=line))
    written.lines += _own_option_lines(values.get("each", ()))
    return written

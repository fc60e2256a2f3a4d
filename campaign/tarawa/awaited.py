"""A Tarawa table waits for the players' answers, and for the GM's replies and the end of a turn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.awaited import ANY_ACTION, Awaited, Deadline
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.awaited import played_by
from campaign.log.cards import group_name
from campaign.models import Entry, Record, Seat
from campaign.tarawa.actions.turns.answers import PASS_OFFER, REPLY
from campaign.tarawa.actions.turns.outcome import OUTCOME
from campaign.tarawa.actions.turns.questions import QUESTIONS, STEP, Question
from campaign.tarawa.actions.words import SPOKEN, proposal_for, waiting_words
from campaign.tarawa.panels.turn_forms import reply_form
from campaign.tarawa.turns.board import TURNS, Board, Place, Proposal, Turn, board_of
from campaign.tarawa.turns.phrases import words_line
from rules.scene import UNKNOWN
from rules.tarawa.casualties import GRADES
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE
from sheets.words import say

FOLLOWS = ("turn", "answer", "question", "words", "counted-roll", "sheet")
ENDING = ("tarawa.turn.apply", "tarawa.turn.reopen")
REPLYING = ("tarawa.turn.reply", "tarawa.turn.answer", "tarawa.turn.enter", "tarawa.turn.unlock")


def awaited(state: TableState, viewer: Viewer) -> Iterator[Awaited]:
    if not viewer.is_gm:
        for sheet in played_by(state, viewer):
            yield from _from_a_player(state, sheet)
        return
    yield from _questions(state)
    yield from _words(state)
    for record in TURNS.open(state):
        yield from _in_a_turn(Board(state, record))


def _deadline(turn: Turn) -> Deadline | None:
    if turn.deadline is None:
        return None
    return Deadline(datetime.fromisoformat(turn.opened or turn.deadline), datetime.fromisoformat(turn.deadline))


def deadlines(state: TableState) -> Iterator[Deadline]:
    return filter(None, (_deadline(TURNS.read(record)) for record in TURNS.open(state)))


def news_for(state: TableState, viewer: Viewer, entry: Entry) -> str:
    if entry.message == OUTCOME.id:
        turn = state.get(Record, entry.secret.get("applied", {}).get("turn"))
        held = state.find(Sheet, seat=viewer.seat)
        return "outcome" if turn and any(sheet.group == turn.group for sheet in held) else ""
    if entry.sheet not in viewer.sheets:
        return ""
    is_settled = entry.message == STEP.id and entry.public["step"] in ("answered", "declined")
    return "answer" if is_settled or entry.message in (REPLY.id, PASS_OFFER.id) else ""


def _from_a_player(state: TableState, sheet: Sheet) -> Iterator[Awaited]:
    board = board_of(state, sheet.group)
    if board and not board.turn.proposal and (place := board.place(sheet).as_seen(by_player=True)).is_awaited:
        yield _answer(board, place)
    for record in QUESTIONS.open(state):
        if record.sheet == sheet.number and QUESTIONS.read(record).stage == "priced":
            text = _("The GM asks whether {name} will pay for an answer.").format(name=sheet.name)
            yield Awaited("price", record.number, text, sheet.number, tab="game", piece=record)


def _answer(board: Board, place: Place) -> Awaited:
    """A die answers the turn too. Before an option is picked, it also takes the options away."""
    turn, sheet = board.turn, place.sheet
    text = _("Turn {count} awaits an answer from {name}.").format(count=turn.count, name=sheet.name)
    answer = Awaited("turn", board.record.number, text, sheet.number, "game", quote=turn.text, deadline=_deadline(turn))
    if place.has_begun or not place.has_options:
        return replace(answer, settled_by=("tarawa.turn.", "tarawa.roll", "tarawa.luck", "tarawa.burn"))
    loss = _("{name} has picked no option in turn {count}, and cannot pick one after this.")
    return replace(
        answer, settled_by=("tarawa.turn.",), step="pick", loss=loss.format(count=turn.count, name=sheet.name)
    )


def _questions(state: TableState) -> Iterator[Awaited]:
    for record in QUESTIONS.open(state):
        question, sheet = QUESTIONS.read(record), state.get(Sheet, record.sheet)
        if sheet and question.stage != "priced":
            text = _("{name} asks: {question}").format(name=sheet.name, question=question.text)
            form = partial(_question_form, state, sheet, question)
            yield Awaited(
                "question",
                record.number,
                text,
                sheet.number,
                buttons="tarawa/needs/question.html",
                context=form,
                piece=record,
            )


def _words(state: TableState) -> Iterator[Awaited]:
    for record, speaker in waiting_words(state):
        spoken, form = SPOKEN.read(record), partial(proposal_for, state, record)
        text = f"{speaker.name}. {words_line(spoken.kind, spoken.comrade)} — {spoken.text}"
        buttons = "tarawa/needs/words.html"
        yield Awaited("words", record.number, text, speaker.number, buttons=buttons, context=form, piece=record)


def _question_form(state: TableState, sheet: Sheet, question: Question) -> dict[str, Any]:
    return {"question": question, "asker": MARINE.view(sheet, state.settings, trusted=True)}


def _in_a_turn(board: Board) -> Iterator[Awaited]:
    turn, number = board.turn, board.record.number
    name = _("Turn {count}").format(count=turn.count)
    if len(board.state.groups) > 1:
        name += f" ({group_name(board.group.name)})"
    if turn.proposal:
        text = _("{turn} is resolved, and waits to be applied.").format(turn=name)
        hits = partial(_hits, board, turn.proposal)
        yield Awaited("proposal", number, text, buttons="tarawa/needs/proposal.html", context=hits, settled_by=ENDING)
        return

    places = [place for place in board.places() if place.is_in_the_count]
    proposing = [place for place in places if place.awaits_reply]
    for place in proposing:
        text = _("{name} proposes: {idea}").format(name=place.sheet.name, idea=place.answer.proposal)
        sheet, form = place.sheet.number, partial(reply_form, board.state, place.sheet)
        yield Awaited("idea", sheet, text, sheet, buttons="tarawa/needs/idea.html", context=form, settled_by=REPLYING)
    if places and not proposing and not any(place.is_awaited for place in places):
        kind, text = "answers", _("{turn}: everyone has answered.")
    elif turn.is_overdue:
        kind, text = "deadline", _("{turn}: the deadline has passed.")
    else:
        return
    context = partial(_resolution, board)
    yield Awaited(
        kind,
        number,
        text.format(turn=name),
        buttons="tarawa/needs/resolution.html",
        context=context,
        settled_by=ANY_ACTION,
    )


def _resolution(board: Board) -> dict[str, Any]:
    scene = board.group.scene
    return {"group": board.group.number, "can_roll_luck": scene.danger != UNKNOWN or scene.secret_danger}


def _hits(board: Board, proposal: Proposal) -> dict[str, Any]:
    hit_sheets = ((board.state.get(Sheet, hit.sheet), hit.grade) for hit in proposal.hits)
    return {
        "group": board.group.number,
        "has_another_gm": len(board.state.find(Seat, role=Seat.GM)) > 1,
        "hits": [(sheet.name, say(GRADES[grade])) for sheet, grade in hit_sheets if sheet],
    }

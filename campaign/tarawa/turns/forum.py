"""A turn's text for a forum is built only from what everyone may know."""

from __future__ import annotations

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.story.markup import Bold, Heading, Items, Paragraph, Post, Quote, Written
from campaign.tarawa.turns.board import Board, Place, Turn
from campaign.tarawa.turns.phrases import (
    TaskView,
    changes_lines,
    hit_line,
    place_summary,
    summary_line,
    task_line,
    terms,
)
from rules.scene import DANGERS
from rules.tarawa.turn import Option
from rules.text import signed
from sheets.words import say


def _deadline(board: Board) -> str:
    turn, sentences = board.turn, []
    if turn.deadline:
        time = f"{datetime.fromisoformat(turn.deadline):%Y-%m-%d %H:%M}"
        sentences.append(_("Answer by {time} UTC.").format(time=time))
    if default := board.option(turn.default):
        sentences.append(_("Whoever does not answer takes option {letter}.").format(letter=default.letter))
    return " ".join(sentences)


def _option(option: Option) -> tuple[str, ...]:
    listed = " · ".join(terms(option))
    return Bold(f"{option.letter}."), f" {option.text}", f" ({listed})" if listed else ""


def opening(board: Board, tasks: list[TaskView]) -> Post:
    turn, scene = board.turn, board.group.scene
    modifier = _("The squad's modifier this turn: {modifier}").format(modifier=signed(turn.modifier))
    return [
        Heading(" · ".join(filter(None, (_("Turn {count}").format(count=turn.count), scene.title)))),
        Paragraph(_("Danger: {level}").format(level=say(DANGERS[scene.danger]))),
        Paragraph(Written(turn.text)),
        Quote(f"{turn.commander}: {turn.order}" if turn.order and not turn.unheard else ""),
        Items([_option(option) for option in turn.open_options]),
        Paragraph(modifier if turn.modifier else ""),
        Items([(task_line(task),) for task in tasks]),
        Paragraph(_deadline(board)),
    ]


def reminder(board: Board, awaited: list[str]) -> Post:
    names = _("Turn {count} is waiting for: {names}.").format(count=board.turn.count, names=", ".join(awaited))
    return [Paragraph(names), Paragraph(_deadline(board))]


def result(turn: Turn) -> Post:
    outcome = turn.outcome
    assert outcome
    post: Post = [Heading(_("Turn {count} is over").format(count=turn.count)), Paragraph(Written(outcome["prose"]))]
    post.append(
        Items([(Bold(one["name"]), f": {summary_line(one)}") for one in outcome["answers"] if summary_line(one)])
    )
    for one in outcome["answers"]:
        words = "\n\n".join(filter(None, (one.get("post"), one.get("link"))))
        post.append(Quote(Written(words), folded_as=one["name"]))
    post.append(Items([(task_line(task),) for task in outcome["tasks"]]))
    post.append(Items([(line,) for line in changes_lines(outcome.get("changes", {}))]))
    post.append(Heading(_("Casualties")) if outcome["hits"] else Paragraph(_("Nobody is hit.")))
    return [*post, Items([(hit_line(hit),) for hit in outcome["hits"]])]


def own_answer(place: Place) -> Post:
    """A player posts this in the open, so whatever he has kept private stays out."""
    seen = place.as_seen(by_player=False)
    line = summary_line(place_summary(seen))
    return [Paragraph(Written(seen.answer.post)), Items([(line,)] if line else [])]

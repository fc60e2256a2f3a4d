"""A turn as text for a forum. It is built only from what everyone may know."""

from __future__ import annotations

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.log.cards import Values
from campaign.story.markup import Bold, Heading, Items, Paragraph, Post, Quote
from campaign.tarawa.turns.board import Board, Place, Turn
from campaign.tarawa.turns.phrases import hit_line, place_summary, summary_line, task_line, terms
from rules.scene import DANGERS
from rules.text import signed
from sheets.words import say


def _deadline(board: Board) -> str:
    turn = board.turn
    default = board.option(turn.default)
    told = [
        turn.deadline
        and _("Answer by {time} UTC.").format(time=f"{datetime.fromisoformat(turn.deadline):%Y-%m-%d %H:%M}"),
        default and _("Whoever does not answer takes option {letter}.").format(letter=default.letter),
    ]
    return " ".join(one for one in told if one)


def opening(board: Board, tasks: list[Values]) -> Post:
    turn, scene = board.turn, board.group.scene
    options = [
        (Bold(f"{one.letter}."), f" {one.text}", f" ({' · '.join(terms(one))})" * bool(terms(one)))
        for one in turn.options
    ]
    return [
        Heading(" · ".join(filter(None, (_("Turn {count}").format(count=turn.count), scene.title)))),
        Paragraph(_("Danger: {level}").format(level=say(DANGERS[scene.danger]))),
        Paragraph(turn.text),
        Quote(f"{turn.commander}: {turn.order}" if turn.order and not turn.unheard else ""),
        Items(options),
        Paragraph(
            _("The squad's modifier this turn: {modifier}").format(modifier=signed(turn.modifier)) * bool(turn.modifier)
        ),
        Items([(task_line(task),) for task in tasks]),
        Paragraph(_deadline(board)),
    ]


def reminder(board: Board, awaited: list[str]) -> Post:
    names = _("Turn {count} is waiting for: {names}.").format(count=board.turn.count, names=", ".join(awaited))
    return [Paragraph(names), Paragraph(_deadline(board))]


def result(turn: Turn) -> Post:
    outcome = turn.outcome
    assert outcome
    post: Post = [Heading(_("Turn {count} is over").format(count=turn.count)), Paragraph(outcome["prose"])]
    post.append(
        Items([(Bold(one["name"]), f": {summary_line(one)}") for one in outcome["answers"] if summary_line(one)])
    )
    for one in outcome["answers"]:
        post.append(Quote("\n".join(filter(None, (one.get("post"), one.get("link")))), folded_as=one["name"]))
    post.append(Items([(task_line(task),) for task in outcome["tasks"]]))
    post.append(Heading(_("Casualties")) if outcome["hits"] else Paragraph(_("Nobody is hit.")))
    return [*post, Items([(hit_line(hit),) for hit in outcome["hits"]])]


def own_answer(place: Place) -> Post:
    """For a player to post in the open: his private rolls stay out."""
    summary = place_summary(place.as_seen(by_player=False))
    return [Paragraph(place.answer.post), Items([(summary_line(summary),)] if summary_line(summary) else [])]

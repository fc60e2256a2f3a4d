from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from campaign.tarawa.turns.board import Board, Place, board_of
from campaign.tarawa.turns.hit_chances import hit_chances
from rules.tarawa import ladder
from rules.tarawa.ladder import FACTORS, Standing
from rules.text import signed
from sheets.words import say

ON_THE_BOARD = 12  # marines. Every roll may move them all, so those above are fetched on request


class Line(NamedTuple):
    """A line has the marines on one rung with the same reasons and the same chance."""

    names: list[str]
    steps: str
    chance: int | None


class Rung(NamedTuple):
    score: int
    lines: list[Line]


def _rungs(standings: list[Standing], places: list[Place], chances: dict[int, int]) -> list[Rung]:
    """Rungs go from the top of the ladder down."""
    reasons = {**FACTORS, "circumstances": _("Circumstances")}
    names = {place.sheet.number: place.sheet.name for place in places}
    rungs = []
    for score, on_it in groupby(standings, key=lambda one: one.score):
        alike: dict[tuple[str, int | None], list[str]] = {}
        for one in on_it:
            steps = ", ".join(f"{say(reasons[why])} {signed(step)}" for why, step in one.steps)
            alike.setdefault((steps, chances.get(one.sheet)), []).append(names[one.sheet])
        rungs.append(Rung(score, [Line(named, *shared) for shared, named in alike.items()]))
    return rungs[::-1]


def ladder_context(board: Board, places: list[Place], *, whole: bool = False) -> Context:
    from_the_bottom = [one for rung in ladder.rungs(board.standings(places)) for one in rung]
    shown = from_the_bottom if whole else from_the_bottom[:ON_THE_BOARD]
    chances = {} if board.turn.proposal else hit_chances(board)
    return {"rungs": _rungs(shown, places, chances), "above": len(from_the_bottom) - len(shown)}


def whole_ladder(page: OpenPage, query: QueryDict) -> Context:
    board = board_of(page.state, page.group.number)
    return ladder_context(board, board.places(), whole=True) if board else {}


LADDER = GamePage("tarawa/whole_ladder.html", whole_ladder)

"""Charts show the dice that a table has rolled, and a sheet's counters over the days."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.core.state import TableState
from campaign.engine.actions import SEATED
from campaign.engine.counter_history import Moment, counter_history
from campaign.log.thrown_dice import LATEST_ROLLS, Thrown, thrown_dice
from campaign.models import Seat
from campaign.web.access import seated
from rules.dice import luck
from rules.dice.luck import FEWEST_DICE, Face
from sheets.fields import number_in
from sheets.models import Sheet

MOST_CHARTS = 8
UNUSUAL = 0.05
RAREST = 10_000  # the approximations are not good for more
WIDTH, HEIGHT = 300, 60  # of a chart's drawing, in its own units


@require_safe
@seated(*SEATED)
def dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    thrown = [one for one in thrown_dice(seat.table, state.viewer(seat)) if one.faces]
    names = {one.roller: one.name for one in thrown}
    whose = number_in(request.GET.get("of"))
    shown = [one for one in thrown if one.roller == whose] if whose in names else thrown
    rolled = [face for one in shown if not one.typed for face in one.faces]
    context = {
        "table": seat.table,
        "game": state.game,
        "names": names.items(),
        "whose": whose if whose in names else None,
        "verdict": _on_luck(luck.luck_of(rolled)) if rolled else "",
        "charts": _charts(rolled),
        "typed_charts": _charts([face for one in shown if one.typed for face in one.faces]),
        "latest": LATEST_ROLLS,
        **({} if whose in names else _ranking(thrown, names)),
    }
    return render(request, "charts/dice.html", context)


def _how_often(chance: float) -> str:
    if chance >= UNUSUAL:
        return _("That is nothing unusual for fair dice.")
    if chance * RAREST < 1:
        return _("That is very unusual: fair dice hardly ever do it.")
    return _("That is unusual: fair dice do it about once in {times} games like this one.").format(
        times=round(1 / chance)
    )


def _on_luck(found: luck.Luck, among: int = 1) -> str:
    if found.dice < FEWEST_DICE:
        return _("There are too few dice to say whether they are unusual.")
    told = _("The average die was better than {percent} throws in 100, where 50 is expected.")
    return f"{told.format(percent=round(100 * found.rank))} {_how_often(luck.among(found.chance, among))}"


def _charts(faces: Sequence[Face]) -> list[dict[str, Any]]:
    """Each size of die gets a chart, and the commonest comes first."""
    by_size = defaultdict(list)
    for one in faces:
        by_size[one.sides].append(one.face)
    commonest = sorted(by_size.items(), key=lambda item: -len(item[1]))[:MOST_CHARTS]
    return [_chart(sides, rolled) for sides, rolled in commonest]


def _chart(sides: int, rolled: Sequence[int]) -> dict[str, Any]:
    bars = luck.bars(sides, rolled)
    tallest, width = max(max(bar.rolled, bar.expected) for bar in bars), WIDTH / len(bars)
    fit = luck.chance_of_a_worse_fit(bars)
    return {
        "sides": sides,
        "count": len(rolled),
        "average": sum(rolled) / len(rolled),
        "fair": (sides + 1) / 2,
        "fit": "" if fit is None else _how_often(fit),
        "bars": [
            {
                "label": bar.first if bar.first == bar.last else f"{bar.first}–{bar.last}",
                "short_label": bar.first if bar.first == bar.last else f"≤{bar.last}",
                "rolled": bar.rolled,
                "expected": bar.expected,
                "left": place * width,
                "middle": (place + 0.5) * width,
                "width": width,
                "height": HEIGHT * bar.rolled / tallest,
                "top": HEIGHT * (1 - bar.rolled / tallest),
                "line": HEIGHT * (1 - bar.expected / tallest),
            }
            for place, bar in enumerate(bars)
        ],
    }


def _ranking(thrown: Sequence[Thrown], names: dict[int, str]) -> dict[str, Any]:
    by_roller: dict[int, list[Face]] = defaultdict(list)
    for one in thrown:
        if not one.typed:
            by_roller[one.roller] += one.faces
    ranked = sorted(
        ((luck.luck_of(faces), roller) for roller, faces in by_roller.items()), key=lambda one: -one[0].deviations
    )
    rows: list[dict[str, Any]] = [
        {"id": roller, "name": names[roller], "dice": found.dice, "rank": round(100 * found.rank)}
        | {"verdict": _on_luck(found, among=len(ranked))}
        for found, roller in ranked
    ]
    seasoned = [row for row in rows if row["dice"] >= FEWEST_DICE]
    rivals = seasoned if len(seasoned) > 1 else rows
    return {"ranking": rows, "luckiest": rivals[0], "unluckiest": rivals[-1]} if len(rows) > 1 else {}


@require_safe
@seated(*SEATED)
def days(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    sheet = state.get(Sheet, number_in(request.GET.get("sheet")))
    if sheet is None or not state.viewer(seat).controls(sheet):
        raise PermissionDenied
    moments = counter_history(state, sheet)
    lines = [_line(label, moments) for label in moments[-1].counters]
    return render(request, "charts/days.html", {"lines": lines, "days": _days(moments), "moved": len(moments) > 1})


def _line(label: str, moments: Sequence[Moment]) -> dict[str, Any]:
    """The line has a step for each moment. A counter that was not there yet counts as zero."""
    values, step = [moment.counters.get(label, 0) for moment in moments], WIDTH / len(moments)
    heights = [HEIGHT * (1 - value / max(1, *values)) for value in values]
    path = f"M0 {HEIGHT}" + "".join(f"V{height:.1f}h{step:.2f}" for height in heights) + f"V{HEIGHT}"
    return {"label": label, "path": path, "now": values[-1], "least": min(values), "most": max(values)}


def _days(moments: Sequence[Moment]) -> list[dict[str, Any]]:
    found, left = [], 0.0
    for day, some in groupby(moment.day for moment in moments):
        width = WIDTH * len(list(some)) / len(moments)
        found.append({"day": day, "left": left, "has_room": width > WIDTH / 8})
        left += width
    return found

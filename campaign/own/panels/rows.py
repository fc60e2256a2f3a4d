"""Moves and playbooks are drawn, and offered in the catalog's form, in the words of the table's rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django.template.loader import get_template
from django.utils.translation import gettext as _

from campaign.core.games import RowHooks
from campaign.core.state import TableState
from campaign.own.actions.effects import effect_in_words
from campaign.own.actions.facts import band_name, offered_moves
from campaign.own.actions.moves import fixed_stat
from rules.catalog.models import in_readers_language
from rules.catalog.snapshot import by_language
from rules.own.game_rules import Band, Rules, called
from rules.own.moves import ANY, ASK, HIT, OTHER_STATS, OTHER_WHENS, START, Line, Move, lines_of
from rules.own.values import COUNTED
from rules.text import minus, signed
from sheets.own.catalog import MOVES, PLAYBOOKS
from sheets.own.kinds import name_of
from sheets.own.settings import rules_of
from sheets.words import say

Context = dict[str, Any]


def span_of(bands: Sequence[Band], first: int, last: int) -> str:
    """The totals of the bands from the first to the last are written as `7–9` or `10+`."""
    low, high = bands[first].start, (bands[last + 1].start or 0) - 1 if last + 1 < len(bands) else None
    if low is None:
        return "" if high is None else f"≤{minus(high)}"
    return f"{minus(low)}+" if high is None else minus(low) if low == high else f"{minus(low)}–{minus(high)}"


def _heading(rules: Rules, line: Line) -> tuple[str, str]:
    """The result is when a line applies, and its tone. A band that the rules lack keeps its own name."""
    places = [place for place, band in enumerate(rules.bands) if band.id in line.bands]
    if line.mode == "hold":
        return _("Hold"), ""
    if not places:
        return "" if line.when == ANY else line.when, ""
    tones = {rules.bands[place].tone for place in places}
    is_a_run = places == list(range(places[0], places[-1] + 1))
    spans = (
        [span_of(rules.bands, places[0], places[-1])]
        if is_a_run
        else [span_of(rules.bands, one, one) for one in places]
    )
    return ", ".join(spans), tones.pop() if len(tones) == 1 else ""


def outcomes_of(rules: Rules, move: Move) -> Iterator[Context]:
    """The best outcome comes first."""
    grouped: dict[tuple[str, str], list[Line]] = {}
    places = {band.id: place for place, band in enumerate(rules.bands)}
    lines = [line for line in lines_of(move, rules.bands) if any(line.text.values()) or line.effect or line.picks]
    for line in sorted(
        lines,
        key=lambda one: (
            one.mode == "hold",
            one.when == HIT and one.mode != "automatic",
            -max(map(places.__getitem__, one.bands), default=99),
        ),
    ):
        grouped.setdefault(_heading(rules, line), []).append(line)
    for (when, tone), some in grouped.items():
        drawn = [(line, effect_in_words(rules, line)) for line in some]
        yield {
            "when": when,
            "tone": tone,
            "certain": [one for one in drawn if one[0].mode == "automatic"],
            "choices": [one for one in drawn if one[0].mode != "automatic"],
        }


def stat_name(rules: Rules, move: Move) -> str:
    stat = fixed_stat(rules, move)
    return name_of(stat) if stat else say(OTHER_STATS.get(move.stat, move.stat))


def _starts(rules: Rules, playbook: Mapping[str, Any]) -> Iterator[str]:
    for line in playbook["starts"]:
        text = in_readers_language(line["text"])
        if line["gives"] == "stat":
            stat = called(rules.stats, line["stat"])
            yield f"{name_of(stat) if stat else line['stat']} {signed(line['amount'])}"
        elif line["gives"] == "value":
            value = called(rules.values, line["value"])
            yield f"{name_of(value) if value else line['value']}: {text}"
        else:
            yield text


def playbook_context(state: TableState, playbook: Mapping[str, Any]) -> Context:
    own = [move for move in offered_moves(state) if move.playbook == playbook["id"]]
    return {
        "playbook": playbook,
        "starts": list(_starts(rules_of(state.settings), playbook)),
        "first_moves": [in_readers_language(move.name) for move in own if move.access == START],
        "later_moves": [in_readers_language(move.name) for move in own if move.access != START],
    }


def _drawn(state: TableState, kind: str, row: dict[str, Any]) -> str:
    if kind == PLAYBOOKS.name:
        return get_template("own/playbook.html").render(playbook_context(state, by_language(row)) | {"titled": True})
    if kind != MOVES.name:
        return ""
    rules, move = rules_of(state.settings), msgspec.convert(by_language(row), Move)
    context = {"move": move, "stat": stat_name(rules, move), "outcomes": list(outcomes_of(rules, move)), "titled": True}
    return get_template("own/move_text.html").render(context)


def _changeable(rules: Rules) -> Iterator[tuple[str, str]]:
    for value in rules.values:
        if value.kind in (*COUNTED, "tick"):
            yield value.id, name_of(value)
        yield from ((f"{value.id}:{one.id}", f"{name_of(value)}: {name_of(one)}") for one in value.options)


def _options(state: TableState, kind: str, column: str) -> Mapping[str, Any] | None:
    rules = rules_of(state.settings)
    stats = {one.id: name_of(one) for one in rules.stats}
    if kind == PLAYBOOKS.name:
        return {"stat": {"": "—", **stats}, "value": {"": "—"} | {one.id: name_of(one) for one in rules.values}}.get(
            column
        )
    bands = {
        band.id: f"{span_of(rules.bands, place, place)} {band_name(band)}" for place, band in enumerate(rules.bands)
    }
    numbers = {one.id: name_of(one) for one in rules.values if one.kind == "number" and one.id not in stats}
    of_moves: dict[str, Mapping[str, Any]] = {
        "stat": {**stats, **numbers, **OTHER_STATS},
        "when": {**dict(reversed(bands.items())), **OTHER_WHENS},
        "value": {"": "—", **dict(_changeable(rules))},
    }
    return of_moves.get(column) if kind == MOVES.name else None


def _new(state: TableState, kind: str) -> dict[str, Any]:
    """A new move has a line for each outcome, and a new playbook one for each stat."""
    rules = rules_of(state.settings)
    if kind == MOVES.name:
        lines = [{"when": band.id, "mode": "automatic"} for band in reversed(rules.bands)]
        return {"lines": lines, "stat": rules.stats[0].id if rules.stats else ASK}
    return {"starts": [{"gives": "stat", "stat": one.id} for one in rules.stats]} if kind == PLAYBOOKS.name else {}


ROW_HOOKS = RowHooks(_options, _new, _drawn)

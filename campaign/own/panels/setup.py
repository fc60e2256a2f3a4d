"""The GM sets the game up on one page, and everyone reads the result in the rules reference."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict
from msgspec.structs import asdict

from campaign.core.state import TableState
from campaign.engine.stale_previews import preview_digest
from campaign.own.actions.facts import band_name
from campaign.own.actions.rules import OPTION, ROLLING, VALUE, rolling_rules
from campaign.own.panels.rows import span_of
from campaign.own.settings import ACCENTS
from campaign.panels.common import FieldSpec
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from rules.catalog.models import in_readers_language
from rules.dice.odds import percent
from rules.moves import band_odds
from rules.own.game_rules import MOST_BANDS, MOST_STATS, TONES, called, starts_of
from rules.own.values import COUNTED, KINDS, MOST_OPTIONS, Option, Value
from rules.text import signed
from sheets.fields import MAX_LINE, Text
from sheets.own.catalog import MOVES, PLAYBOOKS
from sheets.own.kinds import name_of
from sheets.own.settings import rules_of

SPARE_ROWS = 8
ASKED = VALUE.keys() - {"value", "npc", "options"}
SHOWN_MODIFIERS = (-1, 0, 1, 2, 3)


def _with_spares(rows: Sequence[Context], limit: int) -> list[Context]:
    spare = {"id": "", "name": "", "start": None, "tone": "good", "modifier": "", "on": ""}
    return [*rows, *[spare] * SPARE_ROWS][:limit]


def _subject_name(state: TableState, subject: str) -> str:
    if stat := called(rules_of(state.settings).stats, subject):
        return name_of(stat)
    if (row := state.settings.catalog.rows[MOVES.name].get(subject)) is None:
        return subject
    return "?" if state.settings.is_hidden(row) else in_readers_language(row["name"])


def _condition(state: TableState, one: Option) -> Context:
    on = ", ".join(_subject_name(state, subject) for subject in one.on)
    sway = f"({': '.join(filter(None, (on, signed(one.modifier))))})" if one.modifier else ""
    return {"id": one.id, "name": name_of(one), "modifier": one.modifier or "", "on": on, "sway": sway}


def _value(state: TableState, value: Value) -> Context:
    options = [_condition(state, one) for one in value.options]
    return _condition(state, value) | {"declared": value, "kind": KINDS[value.kind], "listed": options}


def _form_of(state: TableState, value: Value) -> Context:
    known = _value(state, value)
    typed = asdict(value) | {name: known[name] for name in ("name", "on")} | {"text": in_readers_language(value.text)}
    fields = {**VALUE, "on": Text(VALUE["on"].label, MAX_LINE, required=False, help_text=VALUE["on"].help_text)}
    return known | {
        "inputs": [FieldSpec(name, field, typed[name]) for name, field in fields.items() if name in ASKED],
        "options": [
            row | {"cells": [(name, field.label, row[name]) for name, field in OPTION.items() if name != "id"]}
            for row in _with_spares(known["listed"], MOST_OPTIONS)
        ],
        "promise": preview_digest(value),
    }


def reference(state: TableState) -> dict[str, Any]:
    rules = rules_of(state.settings)
    odds = [band_odds(rules.formula, modifier, starts_of(rules.bands)) for modifier in SHOWN_MODIFIERS]
    marked = called(rules.values, rules.experience) if rules.experience else None
    return {
        "rules": rules,
        "bands": [
            {"id": band.id, "name": band_name(band), "start": band.start, "tone": band.tone}
            | {"span": span_of(rules.bands, place, place), "odds": [percent(one[place]) for one in odds if one]}
            for place, band in enumerate(rules.bands)
        ],
        "modifiers": SHOWN_MODIFIERS if odds[0] else (),
        "stats": [{"id": one.id, "name": name_of(one)} for one in rules.stats],
        "values": [_value(state, one) for one in rules.values],
        "marked": name_of(marked) if marked else "",
    }


def _setup(page: OpenPage, query: QueryDict) -> Context:
    state, known = page.state, reference(page.state)
    rules, rows = known["rules"], state.settings.catalog.rows
    return known | {
        "band_rows": _with_spares(known["bands"], MOST_BANDS),
        "stat_rows": _with_spares(known["stats"], MOST_STATS),
        "rolling_inputs": [
            FieldSpec(name, Text(ROLLING[name].label, MAX_LINE, required=False), "" if typed is None else typed)
            for name, typed in asdict(rules).items()
            if name in ("formula", "least", "most", "help")
        ],
        "values": [_form_of(state, one) for one in rules.values],
        "npc_values": [_form_of(state, one) for one in rules.npc_values],
        "new_value": _form_of(state, Value("", kind="boxes", most=5, at_hand=True)),
        "markable": {one.id: name_of(one) for one in rules.values if one.kind in COUNTED},
        "tones": TONES,
        "accents": ACCENTS,
        "promise": preview_digest(rolling_rules(rules)),
        "move_count": len(rows[MOVES.name]),
        "playbook_count": len(rows[PLAYBOOKS.name]),
    }


SETUP_PAGES = {"setup": GamePage("own/setup.html", _setup)}

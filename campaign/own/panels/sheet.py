"""The Sheet tab is drawn from the table's rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _

from campaign.engine.actions import PLAYER
from campaign.own.actions.facts import moves_of, offered_moves
from campaign.own.panels.figures import figures
from campaign.own.panels.rows import outcomes_of, stat_name
from campaign.panels.catalog_search import Offer, search_page
from campaign.panels.common import FieldSpec, gear, is_character, sheet_form
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel, Rows, printed
from campaign.prose.forums import Plain
from rules.catalog.models import in_readers_language
from rules.catalog.rows import Values
from rules.own.moves import BASIC
from rules.own.sheets import MAX_STAT
from rules.own.values import LONGEST_TEXT, MOST, Value
from sheets.fields import MAX_NAME, Choice, Flag, Prose, Text, Whole
from sheets.models import Sheet
from sheets.own.catalog import MOVES, PLAYBOOKS
from sheets.own.kinds import HERO, name_of
from sheets.own.settings import rules_of


def _field(declared: Value) -> forms.Field:
    label, said = name_of(declared), dict[str, Any](help_text=in_readers_language(declared.text), required=False)
    if declared.kind == "tick":
        return Flag(label, **said)
    if declared.kind == "one":
        return Choice(
            label, {"": "—"} | {one.id: name_of(one) for one in declared.options}, **said | {"required": True}
        )
    if declared.kind in ("text", "die"):
        return Prose(label, LONGEST_TEXT, **said) if declared.kind == "text" else Text(label, MAX_NAME, **said)
    return Whole(label, *declared.bounds(MOST), **said)


def _inputs(one: Context) -> Iterator[FieldSpec]:
    yield FieldSpec(f"values.{one['id']}", _field(one["declared"]), one["value"])
    if one["declared"].kind == "resource":
        label = _("{name}, at most").format(name=one["name"])
        yield FieldSpec(f"limits.{one['id']}", Whole(label, 0, MOST), one["most"])


def _own_moves(page: OpenPage, sheet: Sheet) -> list[Context]:
    rules, hero = rules_of(page.state.settings), HERO.read(sheet)
    return [
        {
            "move": move,
            "stat": stat_name(rules, move),
            "outcomes": list(outcomes_of(rules, move)),
            "is_taken": move.id in hero.moves,
            "giving_up": urlencode({"changes.moves.0.row": move.id, "changes.moves.0.value": ""}),
        }
        for move in moves_of(page.state, hero)
        if move.access != BASIC
    ]


def _to_take(page: OpenPage, sheet: Sheet) -> list[Values]:
    """The moves of the character's own playbook come first."""
    if sheet.kind != HERO.id:
        return []
    hero, rows = HERO.read(sheet), page.state.settings.catalog.rows[MOVES.name]
    held = {move.id for move in moves_of(page.state, hero)}
    left = (move for move in offered_moves(page.state) if move.id not in held)
    return [
        rows[move.id] for move in sorted(left, key=lambda move: (move.playbook != hero.playbook, bool(move.playbook)))
    ]


def _taking(page: OpenPage, sheet: Sheet, row: Values) -> Offer:
    playbook = page.state.settings.catalog.rows[PLAYBOOKS.name].get(row["playbook"], {}).get("name", {})
    note = (in_readers_language(playbook), Plain().prose(in_readers_language(row["text"])))
    return Offer("sheet.set", {"changes.moves.0.value": row["id"]}, ". ".join(filter(None, note)))


def sheet_page(page: OpenPage) -> Context:
    assert page.sheet
    view, settings = page.context()["sheet"], page.state.settings
    context: Context = {**sheet_form(page), **gear(page), **figures(page, view), "may_build": False}
    is_locked, is_a_hero = view["locked"] and not page.viewer.is_gm, page.sheet.kind == HERO.id
    stats = (one for one in rules_of(settings).stats if is_a_hero)
    for one in context["figures"]:
        one["inputs"] = list(_inputs(one))
    moves = _own_moves(page, page.sheet) if is_a_hero else []
    return context | {
        "stat_inputs": [
            FieldSpec(f"stats.{one.id}", Whole(name_of(one), -MAX_STAT, MAX_STAT), view["stats"][one.id], is_locked)
            for one in stats
        ],
        "moves": moves,
        "may_change": is_a_hero and not is_locked and not view["retired"],
        "can_take": is_a_hero and len(offered_moves(page.state)) > len(moves_of(page.state, HERO.read(page.sheet))),
        "playbooks": [
            one for one in settings.offered(PLAYBOOKS.name) if view.get("playbook") not in (None, "", one["id"])
        ],
    }


def _in_print(page: OpenPage) -> Context:
    assert page.sheet
    return figures(page, page.context()["sheet"]) | {
        "moves": _own_moves(page, page.sheet) if page.sheet.kind == HERO.id else []
    }


_PARTY = Rows(
    "own/party_row.html",
    is_character,
    lambda page, sheet: figures(page, page.view(sheet)),
    ("any sheet", "any figures"),
)
SHEET_PANELS = [
    Panel("sheet", "own/sheet.html", sheet_page, follows=("focus",)),
    Panel("party", "panels/party.html", roles=PLAYER, rows=_PARTY),
]
SHEET_PAGES = {"print": printed("own/print.html", _in_print), "take-move": search_page(_to_take, _taking)}

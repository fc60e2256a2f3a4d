"""Tarawa's parts of the player's page and the dashboard."""

from __future__ import annotations

from typing import Any

from campaign.engine.actions import GM
from campaign.live.panels import Context, Panel, Rows
from campaign.live.screen import Screen
from campaign.live.shared_panels import gifts, is_character, party, sheet_form, squad_row
from campaign.tarawa.rolls import odds_context
from rules.dice.odds import percent
from rules.tarawa import rolls
from rules.tarawa.marine import ATTRIBUTES, COUNTERS
from sheets.models import Sheet
from sheets.tarawa.marine import HINTS

SHORT_ATTRIBUTES = ATTRIBUTES | {"intellectual": "Intel", "leadership": "Lead"}


def figures(view: dict[str, Any]) -> Context:
    """A marine's counters and pools as lists, if this viewer may see them."""
    if "rerolls" not in view:
        return {"sheet": view}
    counters = [{"name": name, "label": label, "value": view[name]} for name, label in COUNTERS.items()]
    pools = [
        {
            "name": name,
            "label": label,
            "short": SHORT_ATTRIBUTES[name],
            "hint": HINTS[name],
            "left": view["rerolls"][name],
            "used": max(0, view[name] - view["burned"][name] - view["rerolls"][name]),
        }
        for name, label in ATTRIBUTES.items()
    ]
    return {"sheet": view, "counters": counters, "pools": pools}


def status(screen: Screen) -> Context:
    return figures(screen.context()["sheet"])


def play(screen: Screen) -> Context:
    return status(screen) | odds_context(()) | {"luck": [percent(chance) for chance in rolls.luck_odds().values()]}


def deeds(screen: Screen) -> Context:
    can_burn = screen.state.table.day < screen.state.settings["last_day"]
    return status(screen) | gifts(screen) | {"can_burn": can_burn}


def row(screen: Screen, sheet: Sheet) -> Context:
    context = squad_row(screen, sheet)
    return context | figures(context["sheet"])


PANELS = [
    Panel("status", "tarawa/status.html", status, follows=("focus",)),
    Panel("play", "tarawa/play.html", play, follows=("focus",)),
    Panel("deeds", "tarawa/deeds.html", deeds, follows=("focus",)),
    Panel("sheet", "tarawa/sheet.html", sheet_form, follows=("focus",)),
    Panel(
        "squad",
        "tarawa/squad.html",
        lambda screen: {"counters": COUNTERS.values()},
        roles=GM,
        rows=Rows("tarawa/squad_row.html", is_character, row),
    ),
    party("tarawa/party_row.html", figures),
]

"""Road Shooters' parts of the player's page and the dashboard."""

from __future__ import annotations

from typing import Any

from campaign.engine.actions import GM
from campaign.live.panels import Context, Panel, Rows
from campaign.live.screen import Screen
from campaign.live.shared_panels import gifts, is_character, party, sheet_form, squad_row
from campaign.road.moves import offers
from rules.road.shooter import STATS
from sheets.models import Sheet


def figures(view: dict[str, Any]) -> Context:
    return {"sheet": view, "stats": [(name, label, view[name]) for name, label in STATS.items() if name in view]}


def status(screen: Screen) -> Context:
    return figures(screen.context()["sheet"])


def play(screen: Screen) -> Context:
    assert screen.sheet
    return status(screen) | {"moves": offers(screen.state, screen.sheet)}


def row(screen: Screen, sheet: Sheet) -> Context:
    context = squad_row(screen, sheet)
    return context | figures(context["sheet"])


PANELS = [
    Panel("status", "road/status.html", status, follows=("focus",)),
    Panel("play", "road/play.html", play, follows=("focus",)),
    Panel("deeds", "parts/give_style.html", gifts, follows=("focus",)),
    Panel("sheet", "road/sheet.html", sheet_form, follows=("focus",)),
    Panel("squad", "road/squad.html", roles=GM, rows=Rows("road/squad_row.html", is_character, row)),
    party("road/party_row.html", figures),
]

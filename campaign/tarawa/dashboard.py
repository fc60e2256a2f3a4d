"""The GM's panels and pages for the squad."""

from __future__ import annotations

from django.http import QueryDict

from campaign.engine.actions import GM
from campaign.live.panels import Context, Page, Panel, Rows
from campaign.live.screen import Screen
from campaign.live.shared_panels import is_character, squad_row
from campaign.tarawa.clock import time_of
from campaign.tarawa.figures import figures
from campaign.tarawa.roster import MARINES
from campaign.tarawa.settings import SHARES, named
from rules.tarawa import mind
from rules.tarawa.marine import COUNTERS
from rules.tarawa.rest import ACTIVITIES
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE


def row(screen: Screen, sheet: Sheet) -> Context:
    context = squad_row(screen, sheet)
    return context | figures(context["sheet"])


def tools(screen: Screen) -> Context:
    settings = screen.state.settings
    return {
        "group": screen.group.number,
        "time": time_of(screen.group),
        "marines": [{"id": sheet.number, "name": sheet.name} for sheet in screen.state.in_play(screen.group)],
        "counters": COUNTERS,
        "activities": ACTIVITIES,
        "shares": SHARES,
        "states": [one | {"label": named(one["name"])} for one in settings["states"]],
        "consumables": [
            one | {"label": named(one["name"]), "moves": [(COUNTERS[n], one[n]) for n in COUNTERS if one.get(n)]}
            for one in settings["consumables"]
        ],
    }


def manage(screen: Screen) -> Context:
    assert screen.sheet
    rush = mind.rush_in(MARINE.read(screen.sheet), screen.group.scene.id)
    return figures(screen.context()["sheet"]) | {"bonus": rush.bonus}


def roster(screen: Screen, query: QueryDict) -> Context:
    return {"marines": MARINES, "time": time_of(screen.group)}


GM_PANELS = [
    Panel(
        "squad",
        "tarawa/squad.html",
        lambda screen: {"counters": COUNTERS.values()},
        roles=GM,
        rows=Rows("tarawa/squad_row.html", is_character, row),
    ),
    Panel("tools", "tarawa/tools.html", tools, roles=GM),
    Panel("game-manage", "tarawa/manage.html", manage, roles=GM, follows=("focus",)),
]
PAGES = {"roster": Page("tarawa/roster.html", roster)}

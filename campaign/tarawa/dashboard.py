"""The GM's panels and pages for the squad."""

from __future__ import annotations

from django.http import QueryDict

from campaign.engine.actions import GM
from campaign.live.common_panels import groups, is_character, squad_row
from campaign.live.panels import Context, Page, Panel, Rows
from campaign.live.screen import Screen
from campaign.tarawa.clock import time_of
from campaign.tarawa.figures import figures
from campaign.tarawa.platoon import DUTIES
from campaign.tarawa.roster import MARINES
from campaign.tarawa.settings import SHARES, named
from campaign.tarawa.turns.dashboard import BOARD, OPENING
from rules.tarawa import mind
from rules.tarawa.marine import COUNTERS
from rules.tarawa.rest import ACTIVITIES
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, NPC


def in_group(screen: Screen, sheet: Sheet) -> bool:
    return is_character(screen, sheet) and sheet.group == screen.group.number


def squad(screen: Screen) -> Context:
    npcs = [sheet for sheet in screen.state.sheets if sheet.kind == NPC.id and sheet.group == screen.group.number]
    return {"counters": COUNTERS.values(), "npcs": [screen.view(sheet) for sheet in npcs], "groups": groups(screen)}


def row(screen: Screen, sheet: Sheet) -> Context:
    context = squad_row(screen, sheet)
    return context | figures(context["sheet"])


def tools(screen: Screen) -> Context:
    settings = screen.state.settings
    return {
        "group": screen.group.number,
        "time": time_of(screen.group),
        "marines": [{"id": sheet.number, "name": sheet.name} for sheet in screen.state.in_play(screen.group)],
        "groups": groups(screen),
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
    duties = [(name, field, getattr(MARINE.read(screen.sheet), name)) for name, field in DUTIES.items()]
    return figures(screen.context()["sheet"]) | {
        "bonus": rush.bonus,
        "duties": duties,
        "prefix": f"duty-{screen.sheet.number}",
    }


def roster(screen: Screen, query: QueryDict) -> Context:
    return {"marines": MARINES, "group": screen.group.number, "time": time_of(screen.group)}


GM_PANELS = [
    Panel(
        "squad",
        "tarawa/squad.html",
        squad,
        roles=GM,
        rows=Rows("tarawa/squad_row.html", in_group, row),
    ),
    BOARD,
    Panel("tools", "tarawa/tools.html", tools, roles=GM),
    Panel("game-manage", "tarawa/manage.html", manage, roles=GM, follows=("focus",)),
]
GM_PAGES = {"roster": Page("tarawa/roster.html", roster), "opening": OPENING}

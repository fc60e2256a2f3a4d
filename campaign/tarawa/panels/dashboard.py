from __future__ import annotations

import json

from django.http import QueryDict

from campaign.engine.actions import GM
from campaign.panels.common import groups, is_character, squad_row
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, Rows
from campaign.tarawa.actions.clock import time_of
from campaign.tarawa.actions.platoon import DUTIES, regroup
from campaign.tarawa.actions.roster import MARINES
from campaign.tarawa.panels.ladder import LADDER
from campaign.tarawa.panels.sheet_context import figures
from campaign.tarawa.panels.turn_board import BOARD, REMINDER
from campaign.tarawa.panels.turn_forms import EDITING, OPENING
from campaign.tarawa.settings import SHARES, named
from campaign.tarawa.squad_paste import read_squad
from campaign.tarawa.turns.board import board_of
from rules.refusal import Refusal
from rules.tarawa import mind
from rules.tarawa.marine import COUNTERS
from rules.tarawa.rest import ACTIVITIES
from sheets.fields import number_in
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, NPC
from sheets.words import explain, why_not


def in_group(page: OpenPage, sheet: Sheet) -> bool:
    return is_character(page, sheet) and sheet.group == page.group.number


def squad(page: OpenPage) -> Context:
    npcs = [sheet for sheet in page.state.sheets if sheet.kind == NPC.id and sheet.group == page.group.number]
    return {"counters": COUNTERS.values(), "npcs": [page.view(sheet) for sheet in npcs], "groups": groups(page)}


def row(page: OpenPage, sheet: Sheet) -> Context:
    context = squad_row(page, sheet)
    return context | figures(context["sheet"])


def tools(page: OpenPage) -> Context:
    state, settings, here = page.state, page.state.settings, page.state.in_play(page.group)
    return {
        "cannot_move": {one.number: why_not(regroup, state, here, one, None) for one in state.groups},
        "cannot_merge": {one.number: why_not(regroup, state, here, one, page.group) for one in state.groups},
        "group": page.group.number,
        "time": time_of(page.group),
        "marines": [{"id": sheet.number, "name": sheet.name} for sheet in here],
        "groups": groups(page),
        "turn_is_open": board_of(page.state, page.group.number) is not None,
        "counters": COUNTERS,
        "activities": ACTIVITIES,
        "shares": SHARES,
        "states": [one | {"label": named(one["name"])} for one in settings["states"]],
        "consumables": [
            one | {"label": named(one["name"]), "moves": [(COUNTERS[n], one[n]) for n in COUNTERS if one.get(n)]}
            for one in settings["consumables"]
        ],
    }


def manage(page: OpenPage) -> Context:
    assert page.sheet
    rush = mind.rush_in(MARINE.read(page.sheet), page.group.scene.id)
    duties = [(name, field, getattr(MARINE.read(page.sheet), name)) for name, field in DUTIES.items()]
    return figures(page.context()["sheet"]) | {
        "bonus": rush.bonus,
        "duties": duties,
        "prefix": f"duty-{page.sheet.number}",
    }


def roster(page: OpenPage, query: QueryDict) -> Context:
    return {"marines": MARINES, "group": page.group.number, "time": time_of(page.group)}


def squad_paste(page: OpenPage, query: QueryDict) -> Context:
    """`row` and `column` are the cell of the grid that the text was pasted into."""
    row, column = (number_in(query.get(name)) or 0 for name in ("row", "column"))
    try:
        found = read_squad(query.get("text", ""), first_column=column, room=max(0, MARINES.limit - row))
    except Refusal as refusal:
        return {"marines": "[]", "refusal": explain(refusal)}
    return {"marines": json.dumps(found.marines), "rows": len(found.marines), "notes": found.notes}


GM_PANELS = [
    Panel(
        "squad",
        "tarawa/squad.html",
        squad,
        roles=GM,
        rows=Rows("tarawa/squad_row.html", in_group, row),
    ),
    BOARD,
    Panel("tools", "tarawa/tools.html", tools, roles=GM, follows=("turn",)),
    Panel("game-manage", "tarawa/manage.html", manage, roles=GM, follows=("focus",)),
]
GM_PAGES = {
    "roster": GamePage("tarawa/roster.html", roster),
    "squad-paste": GamePage("tarawa/squad_paste.html", squad_paste),
    "opening": OPENING,
    "editing": EDITING,
    "ladder": LADDER,
    "reminder": REMINDER,
}

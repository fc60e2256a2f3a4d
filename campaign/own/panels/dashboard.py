"""The GM sees the party and the non-player characters. Players and the shared screen see those who are on show."""

from __future__ import annotations

from campaign.actions.cast import SHOWN, how_shown
from campaign.engine.actions import GM, PLAYER
from campaign.own.panels.figures import figures
from campaign.panels.common import is_character, squad_row
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel, Rows
from campaign.panels.shared_screen import SCREEN
from sheets.models import Sheet
from sheets.own.catalog import MOVES
from sheets.own.kinds import NPC
from sheets.own.settings import rules_of


def _is_an_npc(page: OpenPage, sheet: Sheet) -> bool:
    return sheet.kind == NPC.id and page.viewer.knows(sheet) and page.viewer.sees(sheet)


def _figures(page: OpenPage, sheet: Sheet) -> Context:
    return figures(page, page.view(sheet))


def _row(page: OpenPage, sheet: Sheet) -> Context:
    context = squad_row(page, sheet)
    return context | figures(page, context["sheet"])


def _board(page: OpenPage) -> Context:
    settings = page.state.settings
    return {"shown": SHOWN, "is_new": not (rules_of(settings).stats or settings.catalog.rows[MOVES.name])}


def _manage(page: OpenPage) -> Context:
    assert page.sheet
    return {"shown": SHOWN, "now_shown": how_shown(page.sheet)}


_ON_SHOW = Rows("own/npc.html", _is_an_npc, _figures, ("any figures",))
DASHBOARD_PANELS = [
    Panel("squad", "own/squad.html", roles=GM, rows=Rows("own/squad_row.html", is_character, _row)),
    Panel("board", "own/board.html", _board, GM, rows=Rows("own/squad_row.html", _is_an_npc, _row)),
    Panel("game-manage", "own/manage.html", _manage, GM, ("focus",)),
    Panel("game-tab", "own/scene.html", roles=PLAYER, rows=_ON_SHOW),
    Panel("stage", "own/stage.html", roles=SCREEN, rows=_ON_SHOW),
]

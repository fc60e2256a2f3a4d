from __future__ import annotations

from campaign.actions.cast import SHOWN, how_shown
from campaign.engine.actions import GM
from campaign.fallout.actions.saves import check_all_can_pay
from campaign.fallout.panels.player import SAVE_TOPICS, fight, ledger
from campaign.fallout.staging import new_enemies
from campaign.panels.common import is_character, squad_row
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, Rows
from campaign.panels.several_sheets import several_sheets
from rules.fallout.dweller import HARMS
from sheets.words import why_not


def board(page: OpenPage) -> Context:
    return fight(page) | new_enemies(page.state) | {"cannot_save": why_not(check_all_can_pay, page.state)}


def manage(page: OpenPage) -> Context:
    assert page.sheet
    return ledger(page) | {"shown": SHOWN, "now_shown": how_shown(page.sheet)}


GM_PANELS = [
    Panel(
        "squad",
        "panels/squad.html",
        roles=GM,
        rows=Rows("fallout/squad_row.html", is_character, squad_row),
    ),
    Panel("board", "fallout/board.html", board, roles=GM, follows=("sheet", *SAVE_TOPICS)),
    Panel("game-manage", "fallout/manage.html", manage, roles=GM, follows=("focus",)),
]
GM_PAGES = {
    "several": GamePage(
        "fallout/several_sheets.html", lambda page, query: several_sheets(page, query) | {"harms": HARMS}
    )
}

"""A page's panels depend on its game and its seat's role."""

from __future__ import annotations

from campaign.core.games import Game
from campaign.panels.awaited import awaited_panels
from campaign.panels.builder import BUILDER
from campaign.panels.catalog_search import GEAR_SEARCH
from campaign.panels.common import COMMON_PANELS
from campaign.panels.dashboard import DASHBOARD_PANELS
from campaign.panels.loot import LOOT_PAGES, STASHES
from campaign.panels.notebook import NOTEBOOK_PAGES
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Panel
from campaign.panels.people import PEOPLE_PAGES
from campaign.panels.preparations import ADDING, PREPARATION_PANELS
from campaign.panels.sessions import SESSION_PAGES, SESSION_PANELS
from campaign.panels.several_sheets import SEVERAL_SHEETS
from campaign.panels.shared_screen import SCREEN_PANELS
from campaign.panels.story import STORY_PANELS

MENU_PANELS = (
    Panel("menu-head", "table/menu_head.html"),
    Panel("real-dice", "parts/real_dice.html"),
    Panel("seat-name", "parts/seat_name.html", lambda page: {"prefix": "own-seat"}),
)
IN_EVERY_GAME = (
    *COMMON_PANELS,
    *MENU_PANELS,
    *DASHBOARD_PANELS,
    *SCREEN_PANELS,
    *STORY_PANELS,
    *PREPARATION_PANELS,
    STASHES,
    *SESSION_PANELS,
)
SHARED_PAGES = {
    "adding": ADDING,
    "builder": BUILDER,
    "find-gear": GEAR_SEARCH,
    "several": SEVERAL_SHEETS,
    **NOTEBOOK_PAGES,
    **LOOT_PAGES,
    **PEOPLE_PAGES,
    **SESSION_PAGES,
}


def panels_for(game: Game) -> tuple[Panel, ...]:
    return (*awaited_panels(game.awaited_follows), *game.panels)


def panels_of(page: OpenPage) -> list[Panel]:
    return [panel for panel in (*IN_EVERY_GAME, *panels_for(page.state.game)) if page.seat.role in panel.roles]

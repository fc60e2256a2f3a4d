"""Which panels a page has."""

from __future__ import annotations

from campaign.live.common_panels import COMMON_PANELS
from campaign.live.dashboard import DASHBOARD_PANELS
from campaign.live.panels import Panel
from campaign.live.screen import Screen
from campaign.live.shared_screen import SCREEN_PANELS

_IN_EVERY_GAME = (*COMMON_PANELS, *DASHBOARD_PANELS, *SCREEN_PANELS)


def panels_of(screen: Screen) -> list[Panel]:
    return [panel for panel in (*_IN_EVERY_GAME, *screen.state.game.panels) if screen.seat.role in panel.roles]

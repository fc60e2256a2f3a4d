"""The shared screen is a TV or a stream, and has these panels."""

from __future__ import annotations

from campaign.log.cards import group_name
from campaign.models import Seat
from campaign.panels.common import is_character
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel, Rows
from rules.scene import DANGERS
from sheets.models import Sheet

SCREEN = (Seat.SCREEN,)


def scenes(page: OpenPage) -> Context:
    """Everyone looks at the screen, so groups that may not read each other get no scenes on it."""
    state, groups = page.state, page.state.groups
    return {
        "day": min(map(state.day_in, groups)) if state.settings["open_groups"] or not groups[1:] else state.table.day,
        "scenes": [
            (scene := state.view_scene(group, page.viewer))
            | {"danger_name": DANGERS[scene["danger"]], "group": group_name(group.name) if groups[1:] else ""}
            | {"shows_danger": state.game.shows_danger(scene["danger"])}
            | {"clock": state.game.clock(group) if state.game.clock else ""}
            for group in groups
            if state.settings["open_groups"] or not groups[1:]
        ],
    }


def is_shown(page: OpenPage, sheet: Sheet) -> bool:
    return is_character(page, sheet) and page.viewer.sees(sheet) and not sheet.retired


def tracks(page: OpenPage, sheet: Sheet) -> Context:
    kind, settings = page.state.kind_of(sheet), page.state.settings
    body = kind.read(page.state.as_others_know(sheet))
    view = page.view(sheet)
    return {
        "statuses": view["statuses"],
        "marks": kind.shown_as_statuses(view),
        "name": sheet.name,
        "portrait": sheet.portrait,
        "tracks": kind.on_screen(body, settings) if settings["screen_tracks"] else (),
    }


SCREEN_PANELS = [
    Panel("scenes", "panels/screen_scenes.html", scenes, SCREEN),
    Panel(
        "tracks",
        "panels/rows.html",
        roles=SCREEN,
        rows=Rows("panels/screen_row.html", is_shown, tracks, ("any tracks",)),
    ),
]

"""What awaits a seat is drawn as the GM's "Needs you", and as a player's banner and dots."""

from __future__ import annotations

from functools import cache

from django.template.loader import get_template

from campaign.core.awaited import Awaited
from campaign.engine.actions import GM, PLAYER
from campaign.engine.applications import APPLICATIONS
from campaign.engine.awaited import awaited_by
from campaign.engine.breaks import BREAKS, EPILOGUES
from campaign.engine.proposed_rows import PROPOSED
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel


def awaited_on(page: OpenPage) -> list[Awaited]:
    return awaited_by(page.state, page.seat, page.viewer)


def needs_you(page: OpenPage) -> Context:
    shared = page.context() | {"group_on_show": page.group.number}
    return {
        "needs": [
            (one, get_template(one.buttons).render(shared | {"need": one} | one.context()) if one.buttons else "")
            for one in awaited_on(page)
        ]
    }


@cache
def awaited_panels(follows: tuple[str, ...]) -> tuple[Panel, Panel]:
    """`follows` are the game's own topics."""
    return (
        Panel("needs-you", "panels/needs_you.html", needs_you, GM, (PROPOSED.id, APPLICATIONS.id, *follows)),
        Panel(
            "awaited",
            "panels/awaited.html",
            lambda page: {"awaited": awaited_on(page)},
            PLAYER,
            ("ask", BREAKS.id, EPILOGUES.id, *follows),
        ),
    )

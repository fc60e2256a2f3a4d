"""The shared screen shows the open turns."""

from __future__ import annotations

from campaign.models import Entry
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel
from campaign.panels.shared_screen import SCREEN
from campaign.tarawa.turns.board import TURNS


def turns(page: OpenPage) -> Context:
    open_turns = [] if page.state.groups_are_closed else [TURNS.read(record) for record in TURNS.open(page.state)]
    return {
        "turns": [
            {
                "count": turn.count,
                "text": turn.text,
                "picture": turn.picture,
                "options": [(one.letter, one.text) for one in turn.open_options],
            }
            for turn in open_turns
        ]
    }


STAGE = Panel("stage", "tarawa/stage.html", turns, SCREEN, follows=("turn", Entry.STORY))

"""One dialog puts a status on several sheets. A game may add its own damage and healing to it."""

from __future__ import annotations

from django.http import QueryDict

from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage


def several_sheets(page: OpenPage, query: QueryDict) -> Context:
    """The dialog opens with the sheet on show ticked."""
    here = sorted(page.state.in_play(page.group), key=lambda one: not page.state.kind_of(one).is_ally)
    return {
        "characters": [
            {"id": one.number, "name": one.shown_name, "is_elsewhere": one is not page.sheet} for one in here
        ]
    }


SEVERAL_SHEETS = GamePage("table/several_sheets.html", several_sheets)

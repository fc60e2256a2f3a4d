"""An open page knows whose it is, and which sheet it shows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.translation import get_language

from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.models import Group, Seat
from sheets.models import Sheet
from sheets.stash import STASH


@dataclass
class OpenPage:
    state: TableState
    seat: Seat
    viewer: Viewer
    focus: int | None = None  # the sheet that the page asked for, or on the dashboard a group
    offers: Mapping[int, str] = field(default_factory=dict)  # by roll, in a first paint: see `first_paint.py`
    language: str = field(default_factory=lambda: get_language() or "")

    @cached_property
    def sheet(self) -> Sheet | None:
        asked = self.state.get(Sheet, self.focus)
        is_open = asked and asked.kind != STASH and self.viewer.controls(asked)
        return asked if is_open else self.state.main_sheet(self.viewer)

    @cached_property
    def group(self) -> Group:
        asked = next((group for group in self.state.groups if group.number == self.focus), None)
        return asked if asked and self.viewer.is_gm else self.state.group_of(self.sheet)

    def view(self, sheet: Sheet) -> dict[str, Any]:
        return self.state.view_sheet(sheet, self.viewer)

    @cached_property
    def _context(self) -> dict[str, Any]:
        table = self.state.table
        return {
            "table": {"id": table.pk, "name": table.name, "day": table.day, "seq": table.seq},
            "game": self.state.game,
            "settings": self.state.settings,
            "me": {"number": self.seat.number, "name": self.seat.name, "owner": self.seat.owner},
            "gm": self.viewer.is_gm,
            "sheet": self.view(self.sheet) if self.sheet else None,
        }

    def context(self) -> dict[str, Any]:
        """Every template of the page may use these values. Templates get views of things, never the rows themselves."""
        return self._context

"""The GM's panels: the party, the save and the fight."""

from __future__ import annotations

from campaign.engine.actions import GM
from campaign.fallout.panels.player import SAVE_TOPICS, fight, ledger
from campaign.panels.common import is_character, squad_row
from campaign.panels.panel import Panel, Rows

GM_PANELS = [
    Panel(
        "squad",
        "panels/squad.html",
        roles=GM,
        rows=Rows("fallout/squad_row.html", is_character, squad_row),
    ),
    Panel("board", "fallout/board.html", fight, roles=GM, follows=("sheet", *SAVE_TOPICS)),
    Panel("game-manage", "fallout/manage.html", ledger, roles=GM, follows=("focus",)),
]

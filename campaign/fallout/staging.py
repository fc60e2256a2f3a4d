from __future__ import annotations

from typing import Any

from campaign.actions.cast import SHOWN, numbers_of
from campaign.core.games import Staging
from campaign.core.state import TableState
from campaign.panels.catalog_search import template_options
from sheets.fallout.dweller import ENEMY
from sheets.fallout.gear import has_base_game


def new_enemies(state: TableState) -> dict[str, Any]:
    if not has_base_game(state.settings):
        return {}
    numbers = {name: field for name, field in numbers_of(ENEMY).items() if name != "hp"}
    return {"templates": template_options(state, "creatures"), "numbers": numbers, "shown": SHOWN}


STAGING = Staging(adding="fallout/board/new_enemy.html", context=new_enemies)

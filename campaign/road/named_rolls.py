from __future__ import annotations

from functools import partial

from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState
from campaign.road.actions.declaration import moves_for
from rules.catalog.snapshot import SECRET
from sheets.models import Sheet
from sheets.road.shooter import SHOOTER


def named_rolls(state: TableState) -> list[NamedRoll]:
    moves = [move for move in state.settings.offered("moves") if move["stat"] != "no-roll"]
    rolls = [(move["id"], move["name"], {"move": move["id"]}) for move in moves]
    for move in [move for move in moves if move["unskilled"]][:1]:
        skills = state.settings.offered("skills")
        rolls += [(f"skill {one['id']}", one["name"], {"move": move["id"], "skill": one["id"]}) for one in skills]
    return [
        NamedRoll(roll, name, ("road.move",), arguments, "2d6", form="move", is_open_to=partial(_has, arguments))
        for roll, name, arguments in rolls
    ]


def _has(arguments: dict[str, str], state: TableState, sheet: Sheet) -> bool:
    """A player cannot be asked for a secret move or skill, since their page would not offer it."""
    rows = state.settings.catalog.rows
    is_secret = any(rows[f"{name}s"][row_id].get(SECRET) for name, row_id in arguments.items())
    if sheet.kind != SHOOTER.id or (sheet.seat and is_secret):
        return False
    return any(one.id == arguments["move"] for one in moves_for(state, SHOOTER.read(sheet)))

"""This table's moves and skills by name."""

from __future__ import annotations

from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState


def named_rolls(state: TableState) -> list[NamedRoll]:
    moves = [move for move in state.settings.offered("moves") if move["stat"] != "no-roll"]
    rolls = [(move["id"], move["name"], {"move": move["id"]}) for move in moves]
    for move in [move for move in moves if move["unskilled"]][:1]:
        skills = state.settings.offered("skills")
        rolls += [(f"skill {one['id']}", one["name"], {"move": move["id"], "skill": one["id"]}) for one in skills]
    return [NamedRoll(roll, name, ("road.move",), arguments, "2d6", form="move") for roll, name, arguments in rolls]

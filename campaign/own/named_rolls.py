from __future__ import annotations

from functools import partial

from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState
from campaign.own.actions.facts import moves_of, offered_moves
from rules.own.moves import NO_ROLL
from sheets.models import Sheet, stored
from sheets.own.kinds import HERO
from sheets.own.settings import rules_of
from sheets.settings import secret_rows_offered


def named_rolls(state: TableState) -> list[NamedRoll]:
    """A secret move is left out, since a player's page would not offer it."""
    rules = rules_of(state.settings)

    def of_moves() -> list[NamedRoll]:
        return [
            NamedRoll(
                move.id, move.name, ("own.move",), {"move": move.id}, form="move", is_open_to=partial(_has, move.id)
            )
            for move in offered_moves(state)
            if move.stat != NO_ROLL
        ]

    stats = [
        NamedRoll(
            f"stat {one.id}",
            stored(one.name) or {"": one.id},
            ("own.roll",),
            {"stat": one.id},
            rules.formula,
            form="move",
        )
        for one in rules.stats
    ]
    with secret_rows_offered(False):
        return [*stats, *state.settings.remembered("named own moves", of_moves)]


def _has(move: str, state: TableState, sheet: Sheet) -> bool:
    return sheet.kind == HERO.id and any(one.id == move for one in moves_of(state, HERO.read(sheet)))

"""These functions read a character, and say whether the table plays the base game."""

from __future__ import annotations

from campaign.core.state import TableState
from campaign.engine.play import check_character
from rules.fallout import derived
from rules.fallout.dweller import Dweller
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
from sheets.models import Sheet


def dweller_of(sheet: Sheet) -> Dweller:
    return DWELLER.read(check_character(sheet))


def check_base_game(state: TableState) -> None:
    if not has_base_game(state.settings):
        raise Refusal(
            "no_base_game", Phrase("This table plays without the base game. The GM can turn it on in Settings.")
        )


def stat_of(state: TableState, dweller: Dweller, name: str) -> int:
    return derived.stat(dweller, name) if has_base_game(state.settings) else getattr(dweller, name)

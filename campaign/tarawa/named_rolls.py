from __future__ import annotations

from functools import cache, partial

from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState
from campaign.tarawa.actions.declaration import as_asked, check_fit_to_act, parts_for
from campaign.tarawa.turns.phrases import luck_name
from rules.dice.odds import percent
from rules.tarawa.marine import ACTION_ATTRIBUTES
from rules.tarawa.modifiers import Declared, total
from rules.tarawa.rolls import PURPOSES, STAKES, chance
from sheets.models import Sheet
from sheets.words import each_language, say


def _odds(attribute: str, stake: str, state: TableState, sheet: Sheet) -> str:
    declared = as_asked(state, sheet, Declared(attribute, state.group_of(sheet).scene.id))
    return f"{percent(chance(stake, total(parts_for(state, sheet, declared))))}%"


def _at_stake(attribute: str, stake: str) -> NamedRoll:
    name = each_language(lambda: f"{ACTION_ATTRIBUTES[attribute]} · {say(STAKES[stake])}")
    arguments, odds = {"attribute": attribute, "stake": stake}, partial(_odds, attribute, stake)
    return NamedRoll(f"{attribute} {stake}", name, ("tarawa.roll",), arguments, "d100", odds=odds)


@cache
def _every_roll() -> list[NamedRoll]:
    """A roll that names a turn is the turn's own, and never one that was asked for."""
    rolls = []
    for attribute, name in ACTION_ATTRIBUTES.items():
        stakes, arguments = (
            tuple(_at_stake(attribute, stake) for stake in STAKES),
            {"attribute": attribute, "turn": None},
        )
        rolls.append(
            NamedRoll(attribute, {"": name}, ("tarawa.roll",), arguments, check=check_fit_to_act, either=stakes)
        )
    for purpose in PURPOSES:
        names, arguments = each_language(partial(luck_name, purpose)), {"purpose": purpose, "turn": None}
        rolls.append(NamedRoll(f"luck {purpose}", names, ("tarawa.luck",), arguments, "d100"))
    return rolls


def named_rolls(state: TableState) -> list[NamedRoll]:
    return _every_roll()

"""Tarawa's rolls by name."""

from __future__ import annotations

from functools import cache, partial

from campaign.named_rolls import NamedRoll
from campaign.state import TableState
from campaign.tarawa.rolls import outlook
from campaign.tarawa.turns.telling import luck_name
from rules.tarawa.marine import ACTION_ATTRIBUTES
from rules.tarawa.modifiers import Declared, Part
from rules.tarawa.rolls import PURPOSES, STAKES
from sheets.models import Sheet
from sheets.words import each_language, say


def _odds(attribute: str, stake: str, state: TableState, sheet: Sheet, modifier: int) -> str:
    declared = Declared(attribute, state.group_of(sheet).scene.id, given=[Part("gm", modifier)])
    return next(f"{chance}%" for one, _name, chance in outlook(state, sheet, declared)["stakes"] if one == stake)


def _action(attribute: str, stake: str) -> NamedRoll:
    name = each_language(lambda: f"{ACTION_ATTRIBUTES[attribute]} · {say(STAKES[stake])}")
    arguments = {"attribute": attribute, "stake": stake}
    return NamedRoll(
        f"{attribute} {stake}", name, "tarawa.roll", arguments, "d100", odds=partial(_odds, attribute, stake)
    )


@cache
def _every_roll() -> list[NamedRoll]:
    rolls = []
    for attribute, name in ACTION_ATTRIBUTES.items():
        stakes = tuple(_action(attribute, stake) for stake in STAKES)
        rolls += [NamedRoll(attribute, {"": name}, either=stakes), *stakes]
    for purpose in PURPOSES:
        names = each_language(partial(luck_name, purpose))
        rolls.append(NamedRoll(f"luck {purpose}", names, "tarawa.luck", {"purpose": purpose}, "d100"))
    return rolls


def named_rolls(state: TableState) -> list[NamedRoll]:
    return _every_roll()

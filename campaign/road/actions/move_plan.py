"""A move is planned before its dice: what it costs, and which earlier rolls it closes."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

from campaign.core.viewer import ALL, BLIND
from campaign.engine.play import Play
from campaign.models import Roll
from campaign.road.actions.declaration import (
    Declared,
    declare,
)
from campaign.road.actions.harm import News
from campaign.road.actions.move_card import MoveRolls
from rules.moves import Words
from rules.road.harm import Harm
from rules.road.setup import Setup, prepare
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.shooter import SHOOTER


class Price(NamedTuple):
    energy: int
    ammo: Sequence[tuple[Words, int]]  # by his own weapon, or by the partner's name
    used_up: Sequence[Words] = ()


def pay(news: News, sheet: Sheet, declared: Declared, setup: Setup) -> Price:
    """A partner's boxes go at once, as his own do: while they waited for the GM, they could be fired again."""
    before = news.watch(sheet)["energy"]
    SHOOTER.write(sheet, setup.shooter)
    ammo = news.spent(sheet)
    if declared.partner and setup.partners_ammo and (partner := news.sheet(declared.partner.number)):
        news.inflict(partner, Harm(ammo=setup.partners_ammo))
        ammo += [({"": partner.name}, boxes) for _weapon, boxes in news.spent(partner)]
    return Price(before.clean - news.watch(sheet)["energy"].clean, ammo, news.used_up(sheet))


def plan(play: Play, sheet: Sheet, said: dict[str, Any]) -> tuple[Declared, Setup, Price]:
    """The move is worked out up to its dice, with nothing paid yet."""
    declared, shooter = declare(play, sheet, said), SHOOTER.read(sheet)
    setup = prepare(shooter, perks_of(shooter, play.settings), declared.attempt)
    return declared, setup, pay(News(play, on_copies=True), copy.copy(sheet), declared, setup)


def terms(declared: Declared, setup: Setup, price: Price) -> object:
    """A move's form promises these terms."""
    return declared.attempt.move.id, setup.parts, setup.unawares, price, declared.attempt.distance


def is_aside(play: Play, sheet: Sheet) -> bool:
    """A move that fewer people hear than usual leaves the last open one be: its closing would give this one away."""
    return play.address(play.audience or ALL, sheet) != play.address(ALL, sheet)


def closed_by_a_move(play: Play, sheet: Sheet) -> list[Roll]:
    if play.audience == BLIND:
        return []
    moves = [roll for roll in play.open_rolls(sheet) if roll.kind == MoveRolls.id]
    return [roll for roll in moves if roll.slot != MoveRolls.id] if is_aside(play, sheet) else moves

"""A Road Shooter's sheet."""

from __future__ import annotations

from rules.road.shooter import HIGHEST_STAT, LOWEST_STAT, STATS, Shooter
from sheets.fields import Whole
from sheets.kinds import SheetKind


class ShooterKind(SheetKind[Shooter]):
    id = "character"
    body_type = Shooter
    fields = {name: Whole(label, LOWEST_STAT, HIGHEST_STAT) for name, label in STATS.items()}
    build = frozenset(STATS)


SHOOTER = ShooterKind()

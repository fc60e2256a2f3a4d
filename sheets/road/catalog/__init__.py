"""The catalog's rows are turned into what Road Shooters' rules read."""

from __future__ import annotations

from typing import TypeVar

import msgspec

from rules.road.rows import PerkRow
from rules.road.shooter import Shooter
from sheets.settings import Settings

Typed = TypeVar("Typed")


def typed_rows(settings: Settings, kind: str, row_type: type[Typed]) -> dict[str, Typed]:
    """Retired and switched-off rows are included."""
    catalog = settings.catalog
    rows: dict[str, Typed] | None = catalog.derived.get(kind)
    if rows is None:
        rows = {row_id: msgspec.convert(row, row_type) for row_id, row in catalog.rows[kind].items()}
        catalog.derived[kind] = rows
    return rows


def perks_of(shooter: Shooter, settings: Settings) -> list[PerkRow]:
    """A retired perk goes on working. One that the GM has switched off does not."""
    if not shooter.perks:
        return []
    rows = typed_rows(settings, "perks", PerkRow)
    return [rows[perk] for perk in shooter.perks if perk in rows and not settings.is_off("perks", perk)]

"""A price is read off the sheet that the rules give back."""

from __future__ import annotations

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.core.state import TableState
from campaign.engine.stale_previews import preview_digest
from rules.catalog.models import in_readers_language
from rules.moves import Words
from rules.road import shooter as character
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.shooter import SHOOTER


def energy_price(table: TableState, sheet: Sheet, *costs: int) -> int:
    """The price follows the rule of `spend_energy`, which takes each cost apart."""
    shooter = SHOOTER.read(sheet)
    perks = perks_of(shooter, table.settings)
    return sum(character.energy_cost(shooter, perks, cost) for cost in costs)


def energy_note(table: TableState, sheet: Sheet, cost: int, *more: int) -> tuple[str, str]:
    """The result is what it costs the character, and why not if he cannot pay."""
    price = energy_price(table, sheet, cost, *more)
    note = _("{cost} Energy").format(cost=price) if price else ""
    can_pay = price <= SHOOTER.tracks(SHOOTER.read(sheet), table.settings)["energy"].clean
    return note, "" if can_pay else _("needs {cost} Energy").format(cost=price)


def energy_promise(table: TableState, sheet: Sheet, cost: int) -> dict[str, str]:
    """A button says by this argument what price it showed."""
    return {"promise": preview_digest(energy_price(table, sheet, cost))}


def ammo_text(shares: Sequence[tuple[Words, int]]) -> str:
    """The text counts all the boxes, and says where they come from if that is more than one place."""
    if not shares:
        return ""
    total = _("ammo −{}").format(sum(boxes for _name, boxes in shares))
    each = ", ".join(f"{in_readers_language(name)} −{boxes}" for name, boxes in shares)
    return f"{total} ({each})" if len(shares) > 1 else total

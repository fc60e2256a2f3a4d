"""The dice in the log are counted once each, as far as one seat may see them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from campaign.core.games import GAMES
from campaign.core.viewer import Viewer
from campaign.log.cards import Values, values_for, write
from campaign.log.entries import entries
from campaign.models import Table
from rules.dice.luck import Face

LATEST_ROLLS = 5000


class Thrown(NamedTuple):
    roller: int  # the sheet, or for a roll with none the seat
    name: str
    typed: bool
    faces: list[Face]


def thrown_dice(table: Table, viewer: Viewer) -> Iterator[Thrown]:
    """A roll's later cards repeat its dice. Only a reroll brings new ones."""
    rolls = entries(table).filter(viewer.heard(), roll__isnull=False).defer("changes").order_by("-seq")
    rerolls_seen: dict[int | None, int] = {}
    for entry in reversed(rolls[:LATEST_ROLLS]):
        values = values_for(entry, viewer)
        rerolls = len(values.get("earlier", ()))
        is_new = _has_new_dice(values, rerolls > rerolls_seen.get(entry.roll, -1))
        if not entry.undone_by or entry.roll not in rerolls_seen:
            rerolls_seen[entry.roll] = rerolls
        if is_new:
            card = write(entry.message, values, GAMES[table.game])
            dice = (die for die in (*card.dice, *card.undrawn) if isinstance(die.sides, int) and die.sides > 1)
            faces = [Face(int(die.sides), die.face, die.low_is_good) for die in dice]
            yield Thrown(entry.sheet or entry.seat, values.get("who") or values["by"], "typed" in values, faces)


def _has_new_dice(values: Values, has_grown: bool) -> bool:
    """Any other `change`, such as the GM's ruling, may have set the die by hand."""
    return has_grown and values.get("change", "reroll") == "reroll"

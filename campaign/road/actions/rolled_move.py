from __future__ import annotations

from msgspec import Struct

from rules import moves
from rules.moves import Words
from rules.road.moves import MoveRoll
from rules.road.rows import Consequence
from rules.road.setup import Strike


class RolledMove(Struct, frozen=True):
    """A rolled move keeps the catalog's words and rules as they were, since a later edit must not change it."""

    move: str
    texts: dict[str, Words]
    roll: MoveRoll
    listed: tuple[Consequence, ...] = ()
    picks: dict[str, int] = {}
    gm_picks: bool = False
    unskilled: bool = False
    strike: Strike | None = None
    weapons: dict[str, Words] = {}  # id → name, since another item may take the id of one that was given away
    target: int | None = None
    target_name: str = ""
    area: tuple[int, ...] = ()  # the enemies whom its fire covers
    area_names: tuple[str, ...] = ()  # of those whom players see
    vehicle: int | None = None
    rams: bool = False
    boost: int = 0  # what 1 Energy may still add
    helpers: tuple[int, ...] = ()
    distance: str | None = None
    distance_by: str = ""  # "road", "site", "chase" or "named"
    warnings: tuple[str, ...] = ()
    drives: bool = False
    ground: str = ""  # the way that the driver has asked for

    def offered(self, *modes: str) -> dict[int, Consequence]:
        return moves.offered(self.listed, self.roll.outcome, *modes)

    @property
    def target_names(self) -> tuple[str, ...]:
        return (self.target_name,) if self.target_name else ()

    @property
    def automatic(self) -> list[Consequence]:
        return list(self.offered("automatic").values())

    @property
    def picks_needed(self) -> int:
        return moves.picks_needed(self.listed, self.roll.outcome, self.picks)

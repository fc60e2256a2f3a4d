"""An enemy has Morale besides Health and Energy."""

from __future__ import annotations

from msgspec import Struct

from rules.road.boxes import Boxes, Wear
from rules.road.places import THEIRS
from rules.road.weapons import Item


class Enemy(Struct, frozen=True):
    health_boxes: int = 3
    energy_boxes: int = 3
    morale_boxes: int = 3
    armour: int = 0
    gear: tuple[Item, ...] = ()
    perks: tuple[str, ...] = ()  # only as reminders for the GM
    health: Wear = Wear()
    energy: Wear = Wear()
    morale: Wear = Wear()
    fire: int = 0
    revealed: bool = False  # players see his numbers
    names: dict[str, str] = {}  # by language
    at: int | None = None  # his place on the road, while he is on foot
    side: str = THEIRS
    money: int = 0

    def track(self, name: str) -> Boxes:
        return Boxes.of(getattr(self, f"{name}_boxes"), getattr(self, name))

    @property
    def is_down(self) -> bool:
        return not (self.track("health").clean and self.track("energy").clean)

    @property
    def is_broken(self) -> bool:
        """He surrenders or flees. One with no Morale track never does."""
        return bool(self.morale_boxes) and not self.track("morale").clean

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules import lists
from rules.refusal import Phrase, Refusal
from rules.road.boxes import Boxes, Wear
from rules.road.places import NOBODY
from rules.road.weapons import Item
from rules.stacks import load_of
from rules.text import one_of

DEFECTS = {  # in the order of the d6
    "view": Phrase("View blocked"),
    "headlight": Phrase("Headlight smashed"),
    "leak": Phrase("Tank or battery holed"),
    "tyre": Phrase("Tyre blown"),
    "hull": Phrase("Hull damaged"),
    "cosmetic": Phrase("Cosmetic damage"),
}
MAX_FIRE = 3


class Defect(Struct, frozen=True):
    id: int
    kind: Annotated[str, one_of(DEFECTS)]


class Vehicle(Struct, frozen=True):
    boxes: int = 6
    hull: int = 0  # undamaged
    fuel: int = 6
    wheels: int = 4
    headlights: int = 2
    cargo_limit: int = 10
    damage: Wear = Wear()
    defects: tuple[Defect, ...] = ()
    gear: tuple[Item, ...] = ()
    driver: int | None = None
    passengers: tuple[int, ...] = ()
    fire: int = 0
    revealed: bool = True  # players see its numbers and reach its cargo
    names: dict[str, str] = {}  # by language
    at: int | None = None  # its place on the road
    side: str = NOBODY

    @property
    def track(self) -> Boxes:
        return Boxes.of(self.boxes, self.damage)

    @property
    def aboard(self) -> tuple[int | None, ...]:
        """The driver comes first, even if there is none."""
        return (self.driver, *self.passengers)

    def count(self, defect: str) -> int:
        return sum(one.kind == defect for one in self.defects)

    @property
    def hull_now(self) -> int:
        return max(0, self.hull - self.count("hull"))

    @property
    def is_destroyed(self) -> bool:
        return self.track.lost == self.boxes


def boarded(vehicle: Vehicle, riders: Sequence[int], side: str | None) -> Vehicle:
    """The first takes the wheel if it is free, and the vehicle then takes the `side`, if one is given."""
    if vehicle.driver is not None:
        return replace(vehicle, passengers=(*vehicle.passengers, *riders))
    return replace(vehicle, driver=riders[0], passengers=(*vehicle.passengers, *riders[1:]), side=side or vehicle.side)


def check_drives(vehicle: Vehicle) -> None:
    if not vehicle.track.clean:
        raise Refusal("wrecked", Phrase("A vehicle with no clean box does not drive."))


def check_repairable(vehicle: Vehicle) -> None:
    if vehicle.is_destroyed:
        raise Refusal("destroyed", Phrase("This vehicle is destroyed for good."))


def check_cargo(vehicle: Vehicle) -> None:
    if load_of(vehicle.gear) > vehicle.cargo_limit:
        raise Refusal(
            "no_room", Phrase("There is no room: this vehicle's cargo limit is {limit}."), limit=vehicle.cargo_limit
        )


def suffer(vehicle: Vehicle, defect: str) -> Vehicle:
    if defect == "hull" and not vehicle.hull_now:
        return replace(vehicle, damage=vehicle.track.batter(1).wear)
    most = {"headlight": vehicle.headlights, "tyre": vehicle.wheels, "hull": vehicle.hull}.get(defect, 1)
    if vehicle.count(defect) < most:
        vehicle = replace(vehicle, defects=lists.put(vehicle.defects, Defect(lists.next_id(vehicle.defects), defect)))
    return replace(vehicle, fire=min(MAX_FIRE, vehicle.fire + 1)) if defect == "leak" and vehicle.fire else vehicle


def set_fire(vehicle: Vehicle, stage: int) -> Vehicle:
    """A leak feeds a fire that starts, as it does one that is already burning."""
    flares = stage and not vehicle.fire and vehicle.count("leak")
    return replace(vehicle, fire=min(MAX_FIRE, stage + bool(flares)))


def minor_defects(vehicle: Vehicle) -> list[Defect]:
    """The one that hinders most comes first. A damaged hull is not minor."""
    worst_first = ("leak", "tyre", "view", "headlight", "cosmetic")
    return [one for kind in worst_first for one in vehicle.defects if one.kind == kind]


def defect_to_mend(vehicle: Vehicle, chosen: int | None) -> Defect | None:
    found = next((one for one in minor_defects(vehicle) if chosen in (None, one.id)), None)
    if found is None and chosen is not None:
        raise Refusal("no_such_defect", Phrase("That defect is gone, or is not a minor one."))
    return found


def mend(vehicle: Vehicle, chosen: int | None = None) -> Vehicle:
    defect = defect_to_mend(vehicle, chosen)
    return replace(vehicle, defects=lists.without(vehicle.defects, defect.id)) if defect else vehicle


def sight_penalty(vehicle: Vehicle, night: bool, penalty: int) -> int:
    dark = night and vehicle.count("headlight") >= vehicle.headlights
    return penalty if dark or vehicle.count("view") else 0


def ram_damage(speed: int, their_speed: int | None) -> int:
    """Each vehicle takes this much. The other's speed counts only head-on."""
    return speed if their_speed is None else 2 * (speed + their_speed)

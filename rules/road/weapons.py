from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules import lists, stacks
from rules.moves import Words
from rules.refusal import Phrase, Refusal
from rules.text import one_of

RANGES = {
    "personal": Phrase("Personal"),
    "close": Phrase("Close range"),
    "medium": Phrase("Medium range"),
    "long": Phrase("Long"),
    "sniper": Phrase("Sniper"),
}
CHASES = {
    "personal": Phrase("A chase, within arm's reach"),
    "close": Phrase("A chase at close range"),
    "medium": Phrase("A chase at medium range"),
    "long": Phrase("A chase at long range"),
    "sniper": Phrase("A chase at sniper's range"),
}
ITEM_KINDS = {
    "item": Phrase("Not a weapon"),
    "gun": Phrase("Gun"),
    "melee": Phrase("Melee weapon"),
    "thrown": Phrase("Thrown weapon"),
}
HARMS = {
    "ordinary": Phrase("Ordinary"),
    "nonlethal": Phrase("Non-lethal"),
    "fire": Phrase("Fire"),
    "explosion": Phrase("Explosion"),
}
_STEP = {name: step for step, name in enumerate(RANGES)}


class Item(Struct, frozen=True):
    id: int
    name: Words
    load: int
    kind: Annotated[str, one_of(ITEM_KINDS)] = "item"
    damage: int = 0
    harm: Annotated[str, one_of(HARMS)] = "ordinary"
    range_from: Annotated[str, one_of(RANGES)] = "personal"
    range_to: Annotated[str, one_of(RANGES)] = "personal"
    ammo: int = 0  # the length of its track; none, and it never runs out
    ammo_crossed: int = 0
    burst: bool = False
    armour: int = 0
    count: int = 1
    price: int = 0

    @property
    def ammo_left(self) -> int:
        return max(0, self.ammo - self.ammo_crossed)


FISTS = Item(0, {}, 0, "melee", damage=1, harm="nonlethal")


def range_penalty(weapon: Item, distance: str) -> int:
    """A gun works at any range, at −1 for each step outside its span. Nothing else does."""
    too_far = _STEP[distance] - _STEP[weapon.range_to]
    if weapon.kind == "gun":
        return -max(0, too_far, _STEP[weapon.range_from] - _STEP[distance])
    check_reach({"melee": min(weapon.range_to, "close", key=_STEP.__getitem__)}.get(weapon.kind, "medium"), distance)
    return 0


def check_reach(reach: str, distance: str) -> None:
    if _STEP[distance] > _STEP[reach]:
        raise Refusal("out_of_reach", Phrase("That reaches no further than: {reach}."), reach=RANGES[reach])


def reaches(weapon: Item, distance: str | None) -> bool:
    try:
        range_penalty(weapon, distance or "personal")
    except Refusal:
        return False
    return True


def is_further(distance: str | None, than: str) -> bool:
    return distance is not None and _STEP[distance] > _STEP[than]


def after_throwing(gear: tuple[Item, ...], weapon: Item) -> tuple[Item, ...]:
    """What explodes or burns is used up. A bundle of them has an ammo track, and loses a box."""
    if weapon.kind != "thrown" or weapon.harm not in ("fire", "explosion"):
        return gear
    return lists.put(gear, cross_ammo(weapon, 1)) if weapon.ammo else stacks.with_one_used(gear, weapon.id)


def falls_short(weapon: Item, distance: str | None) -> bool:
    return distance is not None and _STEP[distance] >= _STEP["long"] > _STEP[weapon.range_to]


def check_loaded(weapon: Item) -> None:
    if weapon.ammo and not weapon.ammo_left:
        raise Refusal("empty", Phrase("The weapon is empty. Reload it first."))


def cross_ammo(weapon: Item, boxes: int) -> Item:
    if weapon.ammo and boxes > weapon.ammo_left:
        raise _short_of_ammo(boxes, weapon.ammo_left)
    return replace(weapon, ammo_crossed=weapon.ammo_crossed + boxes) if weapon.ammo else weapon


def ammo_spent(before: Sequence[Item], after: Sequence[Item]) -> list[tuple[Words, int]]:
    """The result is the boxes that each weapon has lost, by its name."""
    left = {item.id: item.ammo_left for item in before}
    return [(item.name, left[item.id] - item.ammo_left) for item in after if left.get(item.id, 0) > item.ammo_left]


def share_out(boxes: int, weapons: Sequence[Item]) -> list[int]:
    """The first weapon supplies all the boxes that it can, and the next what is lacking."""
    shares: list[int] = []
    for weapon in weapons:
        lacking = boxes - sum(shares)
        shares.append(min(lacking, weapon.ammo_left) if weapon.ammo else lacking)
    if sum(shares) < boxes:
        raise _short_of_ammo(boxes, sum(shares))
    return shares


def _short_of_ammo(needed: int, left: int) -> Refusal:
    return Refusal(
        "no_ammo", Phrase("Not enough ammo: this takes {needed}, and there is {left}."), needed=needed, left=left
    )

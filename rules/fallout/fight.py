from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from rules import lists
from rules.fallout.derived import value_of, worn
from rules.fallout.dweller import Dweller, Enemy, Item
from rules.refusal import Phrase, Refusal

STEP, RELOAD, AIMING = 1, 2, 1
USUAL_ATTACK, USUAL_MEDICINE = 5, 2  # for an item that names no cost
USUAL_PERCEPTION = 5  # an enemy has no stats
MAX_HP = 9999
FISTS = Item(0, {}, damage="1d4", cost=3, skill="unarmed", range=1)
HAND_TO_HAND = ("unarmed", "melee-weapons")


def in_hand(gear: Sequence[Item]) -> Item | None:
    """The weapon in hand is the one that he holds, or else the last that he got."""
    weapons = [item for item in gear if item.damage]
    return next((item for item in weapons if item.in_use), weapons[-1] if weapons else None)


def with_in_use(gear: tuple[Item, ...], chosen: Item, *, in_use: bool = True) -> tuple[Item, ...]:
    """One weapon is in hand, and one armour is worn."""

    def gives_way(item: Item) -> bool:
        return in_use and bool((chosen.damage and item.damage) or (chosen.is_armour and item.is_armour))

    return tuple(
        replace(item, in_use=in_use if item.id == chosen.id else item.in_use and not gives_way(item)) for item in gear
    )


def as_received(before: Sequence[Item], gear: tuple[Item, ...]) -> tuple[Item, ...]:
    """New armour is put on if none is worn. Nothing else comes in use, whatever its last owner did with it."""
    had = {item.id for item in before}
    for new in [item for item in gear if item.id not in had]:
        gear = with_in_use(gear, new, in_use=False)
        if new.is_armour and worn(gear) is None:
            gear = with_in_use(gear, new)
    return gear


def attack_cost(weapon: Item, *, aimed: bool = False) -> int:
    return (weapon.cost or USUAL_ATTACK) + AIMING * aimed


def is_hand_to_hand(weapon: Item, distance: int, *, by_an_enemy: bool) -> bool:
    """An enemy's attack may name no skill, and then only its range tells a bite from a shot."""
    if by_an_enemy and not weapon.skill:
        return max(weapon.range, distance) <= 1
    return weapon.skill in HAND_TO_HAND


def action_points_left(dweller: Dweller) -> int:
    return max(0, value_of(dweller, "action_points") - dweller.points_spent)


def spend(dweller: Dweller, cost: int, *, allowed: bool = False) -> Dweller:
    left = action_points_left(dweller)
    if cost > left and not allowed:
        cause = Phrase("This takes {cost} action points, and there are {left}. The GM may allow it.")
        raise Refusal("no_action_points", cause, cost=cost, left=left)
    return replace(dweller, points_spent=dweller.points_spent + min(cost, left))


def fire(gear: tuple[Item, ...], weapon: Item) -> tuple[Item, ...]:
    if weapon.ammo and not weapon.loaded:
        raise Refusal("empty", Phrase("The weapon is empty. Reload it first."))
    return lists.put(gear, replace(lists.item_at(gear, weapon.id), fired=weapon.fired + 1)) if weapon.ammo else gear


def reloaded(weapon: Item) -> Item:
    if not weapon.ammo or not weapon.fired:
        raise Refusal("is_loaded", Phrase("This weapon needs no reloading."))
    if not weapon.spare:
        raise Refusal("no_ammo", Phrase("There is no spare ammo for this weapon."))
    rounds = min(weapon.fired, weapon.spare)
    return replace(weapon, fired=weapon.fired - rounds, spare=weapon.spare - rounds)


def range_penalty(weapon: Item, perception: int, distance: int) -> int:
    return 3 * max(0, distance - (weapon.range + 2 * perception - 1))


def armour_class(body: Dweller | Enemy) -> int:
    if isinstance(body, Dweller):
        return value_of(body, "armour_class")
    armour = worn(body.gear)
    return body.armour_class + (armour.armour_class if armour else 0)


def protection(body: Dweller | Enemy, harm: str) -> tuple[int, int]:
    """Protection is a threshold and a resistance. An enemy's own hold against any harm, unless armour's are higher."""
    armour = worn(body.gear)
    threshold, resistance = armour.against(harm) if armour else (0, 0)
    return (threshold, resistance) if isinstance(body, Dweller) else (max(threshold, body.dt), max(resistance, body.dr))


def through_armour(damage: int, threshold: int, resistance: int) -> int:
    past = max(0, damage - threshold)
    return past - past * resistance // 100


def healed(dweller: Dweller, points: int) -> Dweller:
    """Healing stops at the maximum. Hit points that were set above it stay."""
    most = min(MAX_HP, value_of(dweller, "max_hp"))
    return replace(dweller, hp=max(dweller.hp, min(most, dweller.hp + points)))


def rested(dweller: Dweller, hours: int) -> Dweller:
    return healed(dweller, hours // 6 * value_of(dweller, "healing_rate"))


def following_the_maximum(before: Dweller, after: Dweller) -> Dweller:
    was, now = (min(MAX_HP, value_of(one, "max_hp")) for one in (before, after))
    if before.hp > was:
        return after
    return replace(after, hp=now if before.hp == was else min(before.hp, now))

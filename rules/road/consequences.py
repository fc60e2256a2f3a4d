"""The dice decide which consequences follow, and these rules add them up."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from rules.road.harm import Harm
from rules.road.rows import Consequence
from rules.road.setup import Strike
from rules.road.weapons import FISTS, Item, falls_short


def amount(following: Sequence[Consequence], *effects: str) -> int:
    return sum(one.amount for one in following if one.effect in effects)


def has(following: Sequence[Consequence], effect: str) -> bool:
    return any(one.effect == effect for one in following)


def _harm(damage: int, how: str, **more: bool | int) -> Harm:
    kind, track = ("ordinary", "energy") if how == "nonlethal" else (how, "health")
    return Harm(max(0, damage), kind, track, ignites=how == "fire", **more)  # type: ignore[arg-type]


def dealt(strike: Strike | None, following: Sequence[Consequence]) -> Harm:
    """Range halves first, rounding down; then the move, once, rounding up. Armour comes last, on the target."""
    morale = amount(following, "morale")
    if strike is None or not has(following, "deal"):
        return Harm(morale=morale)
    damage = strike.damage + strike.bonus + amount(following, "deal", "damage")
    if strike.falls_short:
        damage //= 2
    if has(following, "half"):
        damage = -(-damage // 2)
    return _harm(damage, strike.harm, pierces=has(following, "pierce"), attack=True, morale=morale)


def dealt_to_the_pinned(strike: Strike | None) -> Harm:
    """A pinned enemy who acts takes the weapon's damage at the range that it was fired from."""
    return replace(dealt(strike, [Consequence("hit", "automatic", effect="deal")]), attack=False)


def taken_in_a_ram(strike: Strike, following: Sequence[Consequence]) -> Harm:
    return Harm(max(0, strike.damage - amount(following, "guard")) if has(following, "trade") else 0)


def taken_from(their_gear: Sequence[Item], following: Sequence[Consequence]) -> Harm:
    """Hand to hand, the other side strikes back with its best melee weapon, or with fists."""
    weapon = max((item for item in their_gear if item.kind == "melee"), key=lambda item: item.damage, default=FISTS)
    return _harm(weapon.damage - amount(following, "guard") if has(following, "trade") else 0, weapon.harm)


def dealt_by_an_enemy(weapon: Item, distance: str | None) -> Harm:
    """Enemies do not roll."""
    return _harm(weapon.damage // 2 if falls_short(weapon, distance) else weapon.damage, weapon.harm, attack=True)

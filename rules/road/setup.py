"""Before the dice, a move has its modifiers, its price, and the blow that it may strike."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules import lists
from rules.moves import Part
from rules.refusal import Phrase, Refusal
from rules.road import shooter as character
from rules.road import vehicle as vehicles
from rules.road import weapons
from rules.road.rows import MoveRow, PerkEffect, PerkRow, SkillRow
from rules.road.shooter import STATS, Bonus, Perks, Shooter
from rules.road.vehicle import Vehicle
from rules.road.weapons import FISTS, Item


class Attempt(Struct, frozen=True):
    """An attempt is what the roller declares, and what surrounds him."""

    move: MoveRow
    scene: int = 0
    skill: SkillRow | None = None
    stat: str | None = None
    modifier: int = 0
    statuses: Sequence[Part] = ()
    weapons: tuple[Item, ...] = ()
    partners_weapon: Item | None = None
    extra_ammo: int = 0
    distance: str | None = None
    target: int | None = None
    target_vehicle: Vehicle | None = None
    vehicle: Vehicle | None = None
    speed: int = 1
    their_speed: int | None = None
    night: bool = False
    sight_penalty: int = -2
    perks: Sequence[str] = ()  # those ticked
    bonuses: Sequence[int] = ()


class Strike(Struct, frozen=True, omit_defaults=True):
    damage: int
    harm: str = "ordinary"
    falls_short: bool = False  # halved by range
    bonus: int = 0  # from perks


class Setup(Struct, frozen=True):
    parts: tuple[Part, ...]
    shooter: Shooter  # having paid
    strike: Strike | None
    unawares: bool = False
    partners_ammo: int = 0


def optional_perks(perks: Perks, move: MoveRow) -> list[tuple[PerkRow, PerkEffect]]:
    offered = character.effects(perks, "modifier", "damage", "steady")
    return [(perk, effect) for perk, effect in offered if effect.applies_to(move) and effect.is_optional]


def offered_bonuses(shooter: Shooter, move: MoveRow, scene: int, target: int | None) -> list[Bonus]:
    current = (bonus for bonus in shooter.bonuses if bonus.scene == scene and move.is_among(bonus.scope))
    return [bonus for bonus in current if None in (bonus.target, target) or bonus.target == target]


def prepare(shooter: Shooter, perks: Perks, attempt: Attempt) -> Setup:
    move = attempt.move
    stat = move.stat if move.stat in STATS else attempt.stat if move.stat == "any" else None
    parts = [Part(stat, shooter.stat(stat))] if stat else []
    shooter = character.spend_energy(
        character.act(shooter, perks), perks, move.energy + (attempt.skill.energy if attempt.skill else 0)
    )
    shooter, from_weapons, partners_ammo = _fire(shooter, attempt)
    shooter, from_perks, extra_damage, steady = _use_perks(shooter, perks, attempt)
    shooter, used = _use_bonuses(shooter, attempt)

    around = [Part("modifier", attempt.modifier), *attempt.statuses, *from_weapons, *_from_vehicles(attempt)]
    parts += [part for part in around if part.value > 0 or (part.value and not steady)]
    parts += [*from_perks, *(Part("bonus", bonus.value, bonus.text) for bonus in used if bonus.value)]
    strike = _strike(attempt)
    strike = replace(strike, bonus=extra_damage) if strike else None
    return Setup(tuple(parts), shooter, strike, any(bonus.unawares for bonus in used), partners_ammo)


def _fire(shooter: Shooter, attempt: Attempt) -> tuple[Shooter, list[Part], int]:
    move, held = attempt.move, attempt.weapons
    if attempt.extra_ammo > (move.extra_ammo if held else 0):
        cause = Phrase("Extra ammo needs a weapon, and this move takes {most} at most.")
        raise Refusal("extra_ammo", cause, most=move.extra_ammo)
    if attempt.skill and attempt.skill.reach and attempt.distance:
        weapons.check_reach(attempt.skill.reach, attempt.distance)
    if not held:
        return shooter, [], 0

    firing = held if move.two_weapons else held[:1]
    for weapon in firing:
        weapons.check_loaded(weapon)
    cost = move.ammo + attempt.extra_ammo
    if attempt.target_vehicle and any(weapon.harm not in ("fire", "explosion") for weapon in firing):
        cost += move.vehicle_ammo
    spare = [attempt.partners_weapon] if attempt.partners_weapon else []
    shares = [cost] * len(held) if move.two_weapons else weapons.share_out(cost, [*held, *spare])
    for weapon, share in zip(held, shares, strict=False):
        shooter = replace(shooter, gear=lists.put(shooter.gear, weapons.cross_ammo(weapon, share)))
    shooter = replace(shooter, gear=weapons.after_throwing(shooter.gear, firing[0]))

    parts = [Part("ammo", attempt.extra_ammo), Part("burst", move.burst_bonus * any(one.burst for one in firing))]
    if attempt.distance and not (attempt.skill and attempt.skill.reach):  # a thrown knife flies past its reach in hand
        parts.append(Part("range", min(weapons.range_penalty(weapon, attempt.distance) for weapon in firing)))
    return shooter, parts, sum(shares[len(held) :])


def _from_vehicles(attempt: Attempt) -> list[Part]:
    parts = []
    if attempt.vehicle and attempt.move.is_among("driving"):
        vehicles.check_drives(attempt.vehicle)
        parts.append(Part("tyres", -attempt.vehicle.count("tyre")))
        if attempt.move.kind == "driving":
            parts.append(Part("sight", vehicles.sight_penalty(attempt.vehicle, attempt.night, attempt.sight_penalty)))
    if attempt.target_vehicle and attempt.target_vehicle.count("tyre") and not attempt.skill:
        parts.append(Part("their-tyres", 1))
    return parts


def _use_perks(shooter: Shooter, perks: Perks, attempt: Attempt) -> tuple[Shooter, list[Part], int, bool]:
    if set(attempt.perks) - {perk.id for perk, _effect in optional_perks(perks, attempt.move)}:
        raise Refusal(
            "perk_does_not_apply", Phrase("That perk is not this character's, or does nothing for this move.")
        )
    parts, damage, steady, before = [], 0, False, shooter
    for perk, effect in character.effects(perks, "modifier", "damage", "steady"):
        if not effect.applies_to(attempt.move) or (effect.is_optional and perk.id not in attempt.perks):
            continue
        # One use of a perk brings all of its effects.
        used = character.use_perk(replace(shooter, used=before.used), perks, perk, effect, attempt.scene)
        shooter = replace(used, used=shooter.used | used.used)
        if effect.kind == "damage":
            damage += effect.amount
        steady |= effect.kind == "steady"
        if effect.kind != "damage":
            parts.append(Part("perk", effect.amount if effect.kind == "modifier" else 0, perk.name))
    return shooter, parts, damage, steady


def _use_bonuses(shooter: Shooter, attempt: Attempt) -> tuple[Shooter, list[Bonus]]:
    offered = offered_bonuses(shooter, attempt.move, attempt.scene, attempt.target)
    used = [bonus for bonus in offered if bonus.id in attempt.bonuses]
    if len(used) < len(set(attempt.bonuses)):
        raise Refusal("no_such_bonus", Phrase("That bonus is gone, or does not apply to this roll."))
    kept = (one for one in shooter.bonuses if one.lasts == "scene" or (one.lasts == "once" and one not in used))
    return replace(shooter, bonuses=tuple(kept)), used


def _strike(attempt: Attempt) -> Strike | None:
    if attempt.move.kind == "ram":
        return Strike(vehicles.ram_damage(attempt.speed, attempt.their_speed))
    firing = attempt.weapons if attempt.move.two_weapons else attempt.weapons[:1]
    weapon = max(firing, key=lambda one: one.damage, default=FISTS if attempt.move.kind == "melee" else None)
    if weapon is FISTS and attempt.distance:
        weapons.check_reach(FISTS.range_to, attempt.distance)
    return Strike(weapon.damage, weapon.harm, weapons.falls_short(weapon, attempt.distance)) if weapon else None

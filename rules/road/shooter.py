from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from rules import moves
from rules.moves import Hold
from rules.refusal import Phrase, Refusal
from rules.road.boxes import Boxes, Wear
from rules.road.places import OURS
from rules.road.rows import PerkEffect, PerkRow
from rules.road.weapons import Item
from rules.stacks import load_of

STATS = {
    "might": Phrase("Might"),
    "aim": Phrase("Aim"),
    "expertise": Phrase("Expertise"),
    "personality": Phrase("Personality"),
    "luck": Phrase("Luck"),
}
TRACKS = {
    "health": Phrase("Health"),
    "energy": Phrase("Energy"),
    "morale": Phrase("Morale"),
    "damage": Phrase("Damage taken"),
}
LOWEST_STAT = -1
HIGHEST_STAT = 2
USUAL_BOXES = 5
Perks = Sequence[PerkRow]


class Bonus(moves.Bonus, frozen=True):
    """It holds in its scene, and only if ticked. It lasts "once", until the very "next" move, or the whole "scene"."""

    target: int | None = None
    scope: str = ""
    unawares: bool = False  # no roll is needed


class Trap(Struct, frozen=True):
    id: int
    skill: str
    text: str


class Shooter(Struct, frozen=True):
    might: int = 0
    aim: int = 0
    expertise: int = 0
    personality: int = 0
    luck: int = 0
    skills: tuple[str, ...] = ()
    perks: tuple[str, ...] = ()
    gear: tuple[Item, ...] = ()
    health: Wear = Wear()
    energy: Wear = Wear()
    fire: int = 0
    bonuses: tuple[Bonus, ...] = ()
    holds: tuple[Hold, ...] = ()
    traps: tuple[Trap, ...] = ()
    used: dict[str, int] = field(default_factory=dict)  # a once-a-scene perk → the scene
    last_move_made: bool = False
    last_shot: dict[str, int | str] = field(default_factory=dict)
    at: int | None = None  # his place on the road, while he is on foot
    side: str = OURS
    money: int = 0

    def stat(self, name: str) -> int:
        return int(getattr(self, name))


def effects(perks: Perks, *kinds: str) -> Iterator[tuple[PerkRow, PerkEffect]]:
    return ((perk, effect) for perk in perks for effect in perk.effects if effect.kind in kinds)


def track(shooter: Shooter, perks: Perks, name: str) -> Boxes:
    extra = sum(effect.amount for _perk, effect in effects(perks, "box") if effect.track == name)
    return Boxes.of(max(1, USUAL_BOXES + extra), getattr(shooter, name))


def load(shooter: Shooter) -> int:
    return load_of(shooter.gear)


def load_limit(shooter: Shooter, perks: Perks) -> int:
    return max(0, shooter.might + 4 + sum(effect.amount for _perk, effect in effects(perks, "load")))


def burden(shooter: Shooter, perks: Perks) -> str | None:
    carried, limit = load(shooter), load_limit(shooter, perks)
    return "stuck" if carried > 2 * limit else "slowed" if carried > limit else None


def energy_cost(shooter: Shooter, perks: Perks, cost: int) -> int:
    return cost + 1 if cost and burden(shooter, perks) else cost


def spend_energy(shooter: Shooter, perks: Perks, cost: int) -> Shooter:
    cost, energy = energy_cost(shooter, perks, cost), track(shooter, perks, "energy")
    if cost > energy.clean:
        raise Refusal(
            "no_energy", Phrase("This costs {cost} Energy, and there is {left}."), cost=cost, left=energy.clean
        )
    return replace(shooter, energy=energy.cross(cost).wear) if cost else shooter


def act(shooter: Shooter, perks: Perks) -> Shooter:
    """The character makes a move, which he cannot do with no clean Health or Energy."""
    if not track(shooter, perks, "energy").clean:
        raise Refusal("exhausted", Phrase("With no clean Energy a character cannot act."))
    if track(shooter, perks, "health").clean:
        return replace(shooter, last_move_made=False)
    if shooter.last_move_made or not any(effects(perks, "last-move")):
        raise Refusal("helpless", Phrase("With no clean Health a character is helpless, and cannot make moves."))
    return replace(shooter, last_move_made=True)


def is_spent(shooter: Shooter, perk: PerkRow, effect: PerkEffect, scene: int) -> bool:
    return effect.once_a_scene and shooter.used.get(perk.id) == scene


def use_perk(shooter: Shooter, perks: Perks, perk: PerkRow, effect: PerkEffect, scene: int) -> Shooter:
    if is_spent(shooter, perk, effect, scene):
        raise Refusal("perk_used", Phrase("This perk works once a scene, and has been used."))
    used = {**shooter.used, perk.id: scene} if effect.once_a_scene else shooter.used
    return replace(spend_energy(shooter, perks, effect.energy), used=used)

"""The seven stats, the tags and the level make a sheet's numbers. Each keeps the parts that it is the sum of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.fallout.dweller import STATS, Dweller, Item
from rules.refusal import Phrase

STARTING_POINTS = 40
MAX_TAGS = 3
TAG_BONUS = 20
DERIVED = {
    "max_hp": Phrase("Most hit points"),
    "action_points": Phrase("Action points"),
    "armour_class": Phrase("Armour class"),
    "sequence": Phrase("Sequence"),
    "carry_weight": Phrase("Carry weight"),
    "melee_damage": Phrase("Melee damage"),
    "healing_rate": Phrase("Healing rate"),
    "critical_chance": Phrase("Critical chance"),
    "poison_resistance": Phrase("Poison resistance"),
    "radiation_resistance": Phrase("Radiation resistance"),
}


class Skill(NamedTuple):
    name: Phrase
    start: int
    times: int
    stats: tuple[str, ...]


SKILLS = {
    "small-guns": Skill(Phrase("Small guns"), 5, 4, ("agility",)),
    "big-guns": Skill(Phrase("Big guns"), 0, 2, ("agility",)),
    "energy-weapons": Skill(Phrase("Energy weapons"), 0, 2, ("agility",)),
    "unarmed": Skill(Phrase("Unarmed"), 30, 2, ("agility", "strength")),
    "melee-weapons": Skill(Phrase("Melee weapons"), 20, 2, ("agility", "strength")),
    "throwing": Skill(Phrase("Throwing"), 0, 4, ("agility",)),
    "first-aid": Skill(Phrase("First aid"), 0, 2, ("perception", "intelligence")),
    "doctor": Skill(Phrase("Doctor"), 5, 1, ("perception", "intelligence")),
    "sneak": Skill(Phrase("Sneak"), 5, 3, ("agility",)),
    "lockpick": Skill(Phrase("Lockpick"), 10, 1, ("perception", "agility")),
    "steal": Skill(Phrase("Steal"), 0, 3, ("agility",)),
    "traps": Skill(Phrase("Traps"), 10, 1, ("perception", "agility")),
    "science": Skill(Phrase("Science"), 0, 4, ("intelligence",)),
    "repair": Skill(Phrase("Repair"), 0, 3, ("intelligence",)),
    "pilot": Skill(Phrase("Pilot"), 0, 2, ("agility", "perception")),
    "speech": Skill(Phrase("Speech"), 0, 5, ("charisma",)),
    "barter": Skill(Phrase("Barter"), 0, 4, ("charisma",)),
    "gambling": Skill(Phrase("Gambling"), 0, 5, ("luck",)),
    "outdoorsman": Skill(Phrase("Outdoorsman"), 0, 2, ("endurance", "intelligence")),
}
SKILL_NAMES = {skill_id: skill.name for skill_id, skill in SKILLS.items()}


class Part(NamedTuple):
    """`source` is a phrase, or the name of a perk or an armour. `working` has a `{}` for each of the `stats`."""

    source: str | dict[str, str]
    value: int
    working: str = ""
    stats: tuple[str, ...] = ()


BASE = Phrase("Base")


def _from_perks(dweller: Dweller, name: str) -> Iterator[Part]:
    yield from (Part(one.name, one.corrections[name]) for one in dweller.traits if one.corrections.get(name))
    yield from (Part(perk.name, perk.by) for perk in dweller.perks if perk.corrects == name and perk.by)


def stat(dweller: Dweller, name: str) -> int:
    return max(1, int(getattr(dweller, name)) + sum(part.value for part in _from_perks(dweller, name)))


def stat_points(dweller: Dweller) -> int:
    return sum(getattr(dweller, name) for name in STATS)


def worn(gear: Sequence[Item]) -> Item | None:
    return next((item for item in gear if item.in_use and item.is_armour), None)


def _formula(dweller: Dweller, name: str) -> Part:
    st, pe, en, _ch, _in, ag, lk = (stat(dweller, one) for one in STATS)
    formulas: dict[str, tuple[int, str, tuple[str, ...]]] = {
        "max_hp": (15 + st + 2 * en, "15 + {} + 2 × {}", ("strength", "endurance")),
        "action_points": (5 + ag // 2, "5 + {} / 2", ("agility",)),
        "armour_class": (ag, "{}", ("agility",)),
        "sequence": (2 * pe, "2 × {}", ("perception",)),
        "carry_weight": (25 + 25 * st, "25 + 25 × {}", ("strength",)),
        "melee_damage": (max(1, st - 5), "{} − 5, ≥ 1", ("strength",)),
        "healing_rate": (max(1, en // 3), "{} / 3, ≥ 1", ("endurance",)),
        "critical_chance": (lk, "{}", ("luck",)),
        "poison_resistance": (5 * en, "5 × {}", ("endurance",)),
        "radiation_resistance": (2 * en, "2 × {}", ("endurance",)),
    }
    return Part(BASE, *formulas[name])


def _derived_parts(dweller: Dweller, name: str) -> Iterator[Part]:
    yield _formula(dweller, name)
    if name == "max_hp" and (levels := dweller.level - 1):
        each = 3 + stat(dweller, "endurance") // 2
        yield Part(Phrase("From levels"), levels * each, f"{levels} × (3 + {{}} / 2)", ("endurance",))
    if name == "armour_class" and (armour := worn(dweller.gear)):
        yield Part(armour.name, armour.armour_class)


def bought(raw: int) -> int:
    """Steps cost 1 up to 100, then 1 more with each 25, and 6 from 201 on. What is left over waits."""
    value, left = min(raw, 100), max(0, raw - 100)
    for cost in range(2, 6):
        steps = min(25, left // cost)
        value, left = value + steps, left - steps * cost
        if steps < 25:
            return value
    return value + left // 6


def _skill_parts(dweller: Dweller, name: str) -> Iterator[Part]:
    skill, is_tagged = SKILLS[name], name in dweller.tags
    stats = " + ".join("{}" for _stat in skill.stats)
    times = stats if skill.times == 1 else f"{skill.times} × " + (f"({stats})" if skill.stats[1:] else stats)
    base = skill.start + skill.times * sum(stat(dweller, one) for one in skill.stats)
    parts = [Part(BASE, base, f"{skill.start} + {times}" if skill.start else times, skill.stats)]
    if is_tagged:
        parts.append(Part(Phrase("Tagged"), TAG_BONUS))
    if points := dweller.skill_points.get(name):
        parts.append(Part(Phrase("Points put in"), points * (1 + is_tagged), f"2 × {points}" if is_tagged else ""))
    yield from parts
    raw = sum(part.value for part in parts)
    if bought(raw) != raw:
        yield Part(Phrase("Steps above 100 cost more"), bought(raw) - raw)


def parts_of(dweller: Dweller, name: str) -> list[Part]:
    """`name` is a derived value or a skill. Perks and corrections come last, and move the final value."""
    parts = [*(_skill_parts if name in SKILLS else _derived_parts)(dweller, name), *_from_perks(dweller, name)]
    if correction := dweller.corrections.get(name):
        parts.append(Part(Phrase("Correction"), correction))
    return parts


def value_of(dweller: Dweller, name: str) -> int:
    return max(1 if name == "max_hp" else 0, sum(part.value for part in parts_of(dweller, name)))


def points_left(dweller: Dweller) -> int:
    """The levels have brought these skill points, which have yet to be put in."""
    return (dweller.level - 1) * (5 + 2 * stat(dweller, "intelligence")) - sum(dweller.skill_points.values())


def xp_for(level: int) -> int:
    return 500 * level * (level - 1)


def has_earned_a_level(dweller: Dweller) -> bool:
    return dweller.xp >= xp_for(dweller.level + 1)


def with_what_xp_buys(dweller: Dweller) -> Dweller:
    """Once experience has been corrected, a level that it no longer covers stands on the GM's word."""
    covered = (level for level in range(min(dweller.earned_level, dweller.level), 0, -1) if xp_for(level) <= dweller.xp)
    return replace(dweller, earned_level=next(covered, 1))

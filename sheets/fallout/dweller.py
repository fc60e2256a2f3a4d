from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from rules.fallout import derived, fate, fight
from rules.fallout.derived import DERIVED, MAX_TAGS, SKILL_NAMES, SKILLS, STARTING_POINTS
from rules.fallout.dweller import STATS, Dweller, Enemy, Perk
from rules.refusal import Phrase, Refusal
from sheets.fallout.fields import BASE_GAME, BY_ID, GEAR, HP, NAMED
from sheets.fallout.gear import Armed, has_base_game
from sheets.fallout.traits import with_traits
from sheets.fields import Flag, Whole
from sheets.kinds import Notes, Step, Tally
from sheets.models import stored
from sheets.settings import Settings
from sheets.stash import MONEY
from sheets.words import say

MAX_LEVEL = 99
HINTS = {
    "strength": gettext_lazy("Hit points, blows and what you carry"),
    "perception": gettext_lazy("Who acts first, and how far you shoot"),
    "endurance": gettext_lazy("Hit points, and how fast they return"),
    "charisma": gettext_lazy("Talk and trade"),
    "intelligence": gettext_lazy("Know-how, and skill points at each level"),
    "agility": gettext_lazy("Action points, guns and being hard to hit"),
    "luck": gettext_lazy("Fate points and critical hits"),
}


def _stat_points(body: Dweller) -> Tally:
    return Tally(gettext("Stats"), derived.stat_points(body), STARTING_POINTS)


def _tags(body: Dweller) -> Tally:
    return Tally(gettext("Tagged skills"), len(body.tags), MAX_TAGS)


class DwellerKind(Armed[Dweller]):
    id = "character"
    body_type = Dweller
    fields = {
        "level": Whole(gettext_lazy("Level"), 1, MAX_LEVEL),
        "hp": HP,
        **{name: Whole(label, 1, 10, help_text=HINTS[name]) for name, label in STATS.items()},
        **NAMED,
        **BASE_GAME,
        "gear": GEAR,
        "money": MONEY,
    }
    build = frozenset({"level", "skills", *STATS, *BASE_GAME})

    def new(self, settings: Settings) -> Dweller:
        return Dweller(hp=derived.value_of(Dweller(), "max_hp") if has_base_game(settings) else 0)

    def correct(self, body: Dweller, values: dict[str, Any], settings: Settings) -> Dweller:
        if values.get("level", body.level) < body.level:  # the levels above it were a slip, and so were their points
            body = replace(body, fate=replace(body.fate, highest_level=values["level"]))
        if "tags" in values:
            values = values | {"tags": tuple(dict.fromkeys(values["tags"]))}
            if len(values["tags"]) > MAX_TAGS:
                raise Refusal("too_many", Phrase("Up to {limit} skills are tagged."), limit=MAX_TAGS)
        if "perks" in values:
            values = values | {"perks": msgspec.convert(values["perks"], tuple[Perk, ...])}
        if "traits" in values:
            level = values.get("level", body.level)
            values = values | {"traits": with_traits(body.traits, values["traits"], level, settings)}
        after = derived.with_what_xp_buys(super().correct(body, values, settings))
        return fight.following_the_maximum(body, after) if has_base_game(settings) and "hp" not in values else after

    def adjust(self, body: Dweller, name: str, by: int, settings: Settings) -> tuple[Dweller, Notes]:
        if name == "hp" and by > 0 and has_base_game(settings):
            return fight.healed(body, by), {}
        return super().adjust(body, name, by, settings)

    def new_day(self, body: Dweller, settings: Settings) -> tuple[Dweller, Notes]:
        after = fight.healed(body, derived.value_of(body, "healing_rate")) if has_base_game(settings) else body
        return after, {"healed": (body.hp, after.hp)} if after != body else {}

    def steps(self, settings: Settings) -> list[Step]:
        if not has_base_game(settings):
            return [Step(gettext("Stats"), gettext("A stat is added to d20."), (*STATS, "hp"))]
        points = gettext("Share {points} points among the seven.").format(points=STARTING_POINTS)
        tagging = gettext("Pick three. Each gets +20, and grows twice as fast.")
        skills = [
            (name, say(skill.name), ", ".join(say(STATS[one]) for one in skill.stats)) for name, skill in SKILLS.items()
        ]
        return [
            Step(gettext("Stats"), points, (*STATS,), tally=_stat_points),
            Step(gettext("Tagged skills"), tagging, picks=("tags", skills), tally=_tags),
        ]

    def missing(self, body: Dweller, settings: Settings) -> list[str]:
        if not has_base_game(settings):
            return [] if body.hp else [gettext("hit points")]
        short = {
            gettext("stat points: {count}"): STARTING_POINTS - derived.stat_points(body),
            gettext("tagged skills: {count}"): MAX_TAGS - len(body.tags),
        }
        lacking = [text.format(count=count) for text, count in short.items() if count > 0]
        return lacking if fight.in_hand(body.gear) else [*lacking, gettext("a weapon")]

    def excess(self, body: Dweller, settings: Settings) -> Notes:
        over = {"stats": derived.stat_points(body) - STARTING_POINTS, "skill_points": -derived.points_left(body)}
        return {name: by for name, by in over.items() if by > 0} if has_base_game(settings) else {}

    def tell(self, notes: Mapping[str, Any]) -> list[str]:
        told = ["{} {} → {}".format(HP.label, *notes["healed"])] if "healed" in notes else []
        if "stats" in notes:
            over = gettext("The stats add up to {total}, and a new character has {points}.")
            told.append(over.format(total=STARTING_POINTS + notes["stats"], points=STARTING_POINTS))
        if "skill_points" in notes:
            told.append(gettext("Skill points beyond what the levels bring: {0}.").format(notes["skill_points"]))
        return told

    def load_limit(self, body: Dweller, settings: Settings) -> int | None:
        return derived.value_of(body, "carry_weight") if has_base_game(settings) else None

    def at_another_table(self, body: Dweller) -> Dweller:
        return replace(body, check_due=None, aftermath=0, aftermath_scene=0, points_spent=0)

    def for_log(self, view: dict[str, Any], settings: Settings) -> dict[str, Any]:
        if "traits" not in view:
            return view
        rows = settings.catalog.rows["traits"] if view["traits"] else {}
        traits = {"traits": [rows.get(one, {}).get("name", one) for one in view["traits"]]}
        return view | traits | {name: field.prepare_value(view[name]) for name, field in (NAMED | BY_ID).items()}

    def in_full(self, body: Dweller, settings: Settings) -> dict[str, Any]:
        worked_out = self._worked_out(body) if has_base_game(settings) else {}
        return (
            super().in_full(body, settings)
            | worked_out
            | {
                "perks": stored(body.perks),
                "traits": [one.row for one in body.traits],
                "fate": {"available": fate.available(body), "uses_left": fate.uses_left(body)},
                "fate_owed": fate.owed(body),
                "fate_spent": fate.count(body, "spent"),
                "fate_burned": fate.count(body, "burned", "saved"),
                "check_due": body.check_due is not None,
            }
        )

    def _worked_out(self, body: Dweller) -> dict[str, Any]:
        return {
            "derived": {name: derived.value_of(body, name) for name in DERIVED},
            "base_skills": {name: derived.value_of(body, name) for name in SKILL_NAMES},
            "action_points": fight.action_points_left(body),
            "load": self.load(body),
        }

    def on_screen(self, body: Dweller, settings: Settings) -> list[tuple[Any, object]]:
        return [(gettext_lazy("HP"), body.hp), (gettext_lazy("Fate"), fate.available(body))]

    def counters(self, body: Dweller, settings: Settings) -> list[tuple[Any, int]]:
        return [(HP.label, body.hp), (gettext_lazy("Fate"), fate.available(body)), *body.counters.items()]

    def at_a_glance(self, body: Dweller) -> dict[str, Any]:
        return {"away": body.away}


class EnemyKind(Armed[Enemy]):
    id = "enemy"
    body_type = Enemy
    is_ally = False
    can_hide = True
    is_named_by_template = True
    template_kind = "creatures"
    fields = {
        "hp": HP,
        "skill": Whole(gettext_lazy("Skill"), 0, 999),
        "armour_class": Whole(gettext_lazy("Armour class"), 0, 999),
        "dt": Whole(gettext_lazy("DT"), 0, 999),
        "dr": Whole(gettext_lazy("DR, %"), 0, 100),
        "sequence": Whole(gettext_lazy("Sequence"), 0, 999),
        "natural": Flag(gettext_lazy("Its attacks are parts of its body, and not loot")),
        "gear": GEAR,
        "money": MONEY,
    }

    def loot_on(self, body: Enemy) -> tuple[Any, ...]:
        return tuple(item for item in body.gear if not (body.natural and item.damage))

    def as_template(self, body: Enemy) -> dict[str, Any]:
        values, held = super().as_template(body), fight.in_hand(body.gear)
        weapons = sorted((item for item in body.gear if item.damage), key=lambda item: item is not held)
        for which, item in zip(("", "second_"), weapons, strict=False):
            attack = {"attack": item.name, "skill": item.chance or body.skill, "damage": item.damage, "harm": item.harm}
            values |= {which + name: value for name, value in attack.items()}
        return values

    def counters(self, body: Enemy, settings: Settings) -> list[tuple[Any, int]]:
        return [(HP.label, body.hp)]

    def at_a_glance(self, body: Enemy) -> dict[str, Any]:
        return {"down": not body.hp} | ({"revealed": True, **self.in_full(body, Settings())} if body.revealed else {})


DWELLER = DwellerKind()
ENEMY = EnemyKind()

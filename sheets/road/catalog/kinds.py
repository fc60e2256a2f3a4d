from __future__ import annotations

from importlib.resources import files

from django.utils.translation import gettext_lazy

from rules.catalog.models import Gear
from rules.catalog.rows import CHARACTERS, GEAR, Kind, declare
from sheets.road.catalog.forms import ConsequenceSet, RollableForm
from sheets.road.catalog.gear import COLUMNS
from sheets.road.catalog.moves import Move, MoveConsequence, Skill, SkillConsequence
from sheets.road.catalog.perks import Perk, PerkEffect
from sheets.road.catalog.templates import EnemyTemplate, VehicleTemplate

_SHIPPED = files(__package__) / "shipped"

Gear.add_columns(COLUMNS)
GEAR.shipped.append(_SHIPPED / "gear.toml")
CHARACTERS.shipped.append(_SHIPPED / "characters.toml")

MOVES = declare(
    Kind(
        "moves",
        Move,
        "consequences",
        MoveConsequence,
        shipped=[_SHIPPED / "moves.toml"],
        form=RollableForm,
        detail_forms=ConsequenceSet,
        numbers=("ammo", "extra_ammo", "burst_bonus", "vehicle_ammo"),
        leading=("stat", "kind", "full", "picks_full", "partial", "picks_partial", "miss"),
        rare=("energy", "risks", "gm_picks", "unskilled", "granted"),
    )
)
SKILLS = declare(
    Kind(
        "skills",
        Skill,
        "consequences",
        SkillConsequence,
        shipped=[_SHIPPED / "skills.toml"],
        form=RollableForm,
        detail_forms=ConsequenceSet,
        leading=("target",),
        rare=("energy", "risks", "reach", "boost", "set_ahead"),
    )
)
PERKS = declare(Kind("perks", Perk, "effects", PerkEffect, shipped=[_SHIPPED / "perks.toml"], can_be_proposed=True))
ENEMIES = declare(
    Kind(
        "enemies",
        EnemyTemplate,
        shipped=[_SHIPPED / "enemies.toml"],
        for_the_gm=True,
        short_name=gettext_lazy("Enemies"),
    )
)
VEHICLES = declare(
    Kind(
        "vehicles",
        VehicleTemplate,
        shipped=[_SHIPPED / "vehicles.toml"],
        for_the_gm=True,
        short_name=gettext_lazy("Vehicles"),
    )
)

CATALOG = tuple(kind.name for kind in (MOVES, SKILLS, PERKS, GEAR, ENEMIES, VEHICLES, CHARACTERS))

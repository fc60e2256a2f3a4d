from rules.catalog.models.base import CatalogRow, Detail, Revision, in_readers_language
from rules.catalog.models.gear import EnemyTemplate, Gear, VehicleTemplate
from rules.catalog.models.moves import Move, MoveConsequence, Skill, SkillConsequence
from rules.catalog.models.perks import Perk, PerkEffect

__all__ = [
    "CatalogRow",
    "Detail",
    "EnemyTemplate",
    "Gear",
    "Move",
    "MoveConsequence",
    "Perk",
    "PerkEffect",
    "Revision",
    "Skill",
    "SkillConsequence",
    "VehicleTemplate",
    "in_readers_language",
]

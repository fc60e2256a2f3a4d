"""A catalog row with its details as plain values: the form in which rows are shipped, copied, exported and played."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Field, Model

from rules.catalog.models import (
    CatalogRow,
    Detail,
    EnemyTemplate,
    Gear,
    Move,
    MoveConsequence,
    Perk,
    PerkEffect,
    Skill,
    SkillConsequence,
    VehicleTemplate,
)
from rules.registry import Registry

Values = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    name: str
    model: type[CatalogRow]
    details: str = ""
    detail_model: type[Detail] | None = None

    def all(self) -> list[Values]:
        rows = self.model._default_manager.all()
        return [self.values(row) for row in (rows.prefetch_related(self.details) if self.details else rows)]

    def values(self, row: CatalogRow) -> Values:
        values = _values(row)
        if self.details:
            values[self.details] = [_values(detail) for detail in getattr(row, self.details).all()]
        return values

    def save(self, values: Values) -> CatalogRow:
        """Creates or replaces the row. What `values` leaves out gets its default."""
        with transaction.atomic():
            row = self.model(**_arguments(self.model, values))
            row.save()
            if self.detail_model:
                getattr(row, self.details).all().delete()
                for detail in values.get(self.details, ()):
                    getattr(row, self.details).create(**_arguments(self.detail_model, detail))
        return row


# Each kind refers only to those before it.
KINDS: Registry[Kind] = Registry()
for kind in (
    Kind("moves", Move, "consequences", MoveConsequence),
    Kind("skills", Skill, "consequences", SkillConsequence),
    Kind("perks", Perk, "effects", PerkEffect),
    Kind("gear", Gear),
    Kind("enemies", EnemyTemplate),
    Kind("vehicles", VehicleTemplate),
):
    KINDS.add(kind.name, kind)


def kind_of(model: type[Model]) -> Kind:
    return next(kind for kind in KINDS.values() if kind.model is model)


def own_fields(model: type[Model]) -> list[Field[Any, Any]]:
    return [field for field in model._meta.fields if field.editable and not field.auto_created and field.name != "row"]


def _values(row: Model) -> Values:
    return {field.name: field.value_from_object(row) for field in own_fields(type(row))}


def _arguments(model: type[Model], values: Values) -> Values:
    return {field.attname: values[field.name] for field in own_fields(model) if field.name in values}


def facts(row: CatalogRow, only: tuple[str, ...] = ()) -> list[tuple[Any, Any]]:
    """The numbers of a piece of gear, an enemy or a vehicle, as (label, value). Zeroes say nothing, and stay out."""
    common = {field.name for field in CatalogRow._meta.fields} | {"game", "example"}
    unarmed = {"kind", "harm", "range_from", "range_to"} if getattr(row, "kind", "") == "item" else set()
    return [
        (field.verbose_name, getattr(row, f"get_{field.name}_display")() if field.choices else getattr(row, field.name))
        for field in own_fields(type(row))
        if field.name not in common | unarmed and getattr(row, field.name) and (not only or field.name in only)
    ]

"""Rows are shipped, copied, exported and played as plain values, each with its details."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from functools import cache
from importlib.resources.abc import Traversable
from typing import Any

from django.db import transaction
from django.db.models import Field, Model
from django.forms import BaseInlineFormSet

from rules.catalog.forms import RowForm
from rules.catalog.models import CatalogRow, Detail, Gear, ReadyCharacter
from rules.registry import Registry

Values = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    """A kind is one catalog, as a game declares it."""

    name: str  # in files and commands, where all games share one list of names
    model: type[CatalogRow]
    details: str = ""  # the related name of the lines under a row, whose foreign key is called `row`
    detail_model: type[Detail] | None = None
    shipped: list[Traversable] = dataclasses.field(default_factory=list, compare=False)  # TOML files of its first rows
    form: type[RowForm] = RowForm  # an imported row passes these two, as one in the admin does
    detail_forms: type[BaseInlineFormSet[Any, Any, Any]] = BaseInlineFormSet
    numbers: tuple[str, ...] = ()  # the fields that the rules reference lists beside a row's details
    for_the_gm: bool = False  # the players' reference leaves it out, since they have yet to meet these
    short_name: Any = dataclasses.field(default="", compare=False)  # at a table, if the admin's name for it is long
    can_be_proposed: bool = False  # by a player, for the table's own catalog
    leading: tuple[str, ...] = ()  # the fields that a table's form asks for right after the name and description
    leading_in_lines: tuple[str, ...] = ()
    rare: tuple[str, ...] = ()  # the fields that a table's form keeps a tap away

    @property
    def title(self) -> Any:
        return self.short_name or self.model._meta.verbose_name_plural

    def all(self) -> list[Values]:
        """Model objects would take many times as long, and the first roll after an edit waits for this."""
        rows = {row["id"]: row for row in _table(self.model)}
        if self.detail_model:
            for row in rows.values():
                row[self.details] = []
            for detail in _table(self.detail_model, "row"):
                if (owner := detail.pop("row")) in rows:  # or else it was added between the two queries
                    rows[owner][self.details].append(detail)
        return list(rows.values())

    def by_id(self) -> dict[str, Values]:
        return {row["id"]: row for row in self.all()}

    def filled(self, values: Values) -> Values:
        """What `values` leaves out gets its default."""
        row = defaults_of(self.model) | values
        if self.detail_model:
            row[self.details] = [defaults_of(self.detail_model) | line for line in row.get(self.details, ())]
        return row

    def named_in(self, row: Values) -> list[tuple[str, str]]:
        """The kind and id of each row that this one links to. It may come from a file, and be malformed."""
        lines = row.get(self.details)
        parts: list[tuple[Any, Values]] = [(self.model, row)]
        if isinstance(lines, list):
            parts += [(self.detail_model, line) for line in lines if isinstance(line, dict)]
        named = ((kind.name, part.get(field.name)) for model, part in parts for field, kind in links(model))
        return [(kind, row_id) for kind, row_id in named if row_id and isinstance(row_id, str)]

    def build(self, values: Values) -> CatalogRow:
        """The row is not saved. What `values` leaves out gets its default."""
        return self.model(**_arguments(self.model, values))

    def build_details(self, values: Values) -> list[Detail]:
        model = self.detail_model
        lines = values.get(self.details, ())
        return [model(**_arguments(model, line) | {"row_id": values["id"]}) for line in lines] if model else []

    def values(self, row: CatalogRow) -> Values:
        values = _values(row)
        if self.details:
            values[self.details] = [_values(detail) for detail in getattr(row, self.details).all()]
        return values

    def save(self, values: Values) -> CatalogRow:
        """The row is created or replaced. What `values` leaves out gets its default."""
        with transaction.atomic():
            row = self.build(values)
            row.save()
            if self.detail_model:
                getattr(row, self.details).all().delete()
            for detail in self.build_details(values):
                detail.save()
        return row


KINDS: Registry[Kind] = Registry()


def declare(kind: Kind) -> Kind:
    """Rows are installed and imported in this order, so a kind may refer only to those declared before it."""
    KINDS.add(kind.name, kind)
    _links.cache_clear()
    return kind


def kind_of(model: type[Model]) -> Kind:
    return next(kind for kind in KINDS.values() if kind.model is model)


def own_fields(model: type[Model]) -> list[Field[Any, Any]]:
    return [field for field in model._meta.fields if field.editable and not field.auto_created and field.name != "row"]


def links(model: type[Model] | None) -> list[tuple[Any, Kind]]:
    """A link is a field that names a catalog row, and comes with the kind of that row."""
    return _links(model)


@cache
def _links(model: Any) -> list[tuple[Any, Kind]]:
    related = [field for field in own_fields(model) if field.is_relation] if model else []
    return [(field, kind) for field in related for kind in KINDS.values() if kind.model is field.related_model]


@cache
def defaults_of(model: type[Model]) -> Values:
    return {field.name: field.get_default() for field in own_fields(model)}


def _table(model: type[Model], *more: str) -> list[Values]:
    return list(model._default_manager.values(*(field.name for field in own_fields(model)), *more))


def _values(row: Model) -> Values:
    return {field.name: field.value_from_object(row) for field in own_fields(type(row))}


def _arguments(model: type[Model], values: Values) -> Values:
    return {field.attname: values[field.name] for field in own_fields(model) if field.name in values}


def facts(row: CatalogRow, only: tuple[str, ...] = ()) -> list[tuple[Any, Any]]:
    """A row's own numbers come as (label, value). Zeroes say nothing, and stay out."""
    left_out = {field.name for field in CatalogRow._meta.fields} | {"game", "example"} | row.idle_fields()
    found = []
    for field in own_fields(type(row)):
        if field.name in left_out or (only and field.name not in only):
            continue
        if value := getattr(row, field.name):
            found.append((field.verbose_name, getattr(row, f"get_{field.name}_display")() if field.choices else value))
    return found


GEAR = declare(Kind("gear", Gear, can_be_proposed=True))
CHARACTERS = declare(Kind("characters", ReadyCharacter, for_the_gm=True))

"""Gear is one list for all games, so that a club keeps one spreadsheet of it. Each game adds its own columns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import CatalogRow, number
from rules.stacks import MAX_PRICE

GAMES_WITH_GEAR: dict[str, Any] = {}  # id → name
GAMES_WITH_MONEY: set[str] = set()


def games_with_gear() -> list[tuple[str, Any]]:
    return list(GAMES_WITH_GEAR.items())


@dataclass(frozen=True)
class GearColumns:
    """A game adds what it needs to know of an item, besides its name and load. Each column needs a default."""

    game: str
    fields: Mapping[str, models.Field[Any, Any]]
    layout: Sequence[str | tuple[str, ...]]  # on the admin's form, where a tuple is one line
    filters: Sequence[str] = ()  # beside the admin's list
    problems: Callable[[Any], dict[str, Any]] = lambda item: {}
    idle_fields: Callable[[Any], set[str]] = lambda item: set()
    unused_fields: Callable[[Any], set[str]] = lambda item: set()


GEAR_COLUMNS: list[GearColumns] = []


class Example(CatalogRow):
    example = models.BooleanField(
        gettext_lazy("example"),
        default=False,
        help_text=gettext_lazy("Made up for Shirma: the game itself lists no such thing."),
    )

    class Meta(CatalogRow.Meta):
        abstract = True


class Gear(Example):
    game = models.CharField(gettext_lazy("game"), max_length=20, choices=games_with_gear)
    load = number(gettext_lazy("load"), 99, default=1)
    price = number(gettext_lazy("Price of one"), MAX_PRICE)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("item of gear")
        verbose_name_plural = gettext_lazy("gear")

    @classmethod
    def add_columns(cls, columns: GearColumns) -> None:
        GEAR_COLUMNS.append(columns)
        for name, field in columns.fields.items():
            field.contribute_to_class(cls, name)

    def problems(self) -> dict[str, Any]:
        return {name: cause for columns in GEAR_COLUMNS for name, cause in columns.problems(self).items()}

    def idle_fields(self) -> set[str]:
        return {name for columns in GEAR_COLUMNS for name in columns.idle_fields(self)}

    def unused_fields(self) -> set[str]:
        by_game = (one.unused_fields(self) if one.game == self.game else one.fields for one in GEAR_COLUMNS)
        return set().union(*by_game, () if self.game in GAMES_WITH_MONEY else ("price",))

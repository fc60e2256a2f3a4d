"""A build is a sheet's fields, and a `kit` of gear from the catalog. Ready characters and the builder write one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy

from rules import lists
from rules.catalog.models import in_readers_language
from rules.catalog.models.base import LANGUAGES
from rules.refusal import Refusal
from sheets.fields import MAX_NAME, Many, Text, clean
from sheets.gear import catalog_gear
from sheets.kinds import SheetKind
from sheets.settings import Settings, every_row_offered
from sheets.words import explain

KIT = Many(gettext_lazy("Gear"), Text(gettext_lazy("Item"), MAX_NAME), lists.MAX_ITEMS)


def in_one_language(value: Any) -> Any:
    """Each `{en = "…", ru = "…"}` in the value becomes the reader's text."""
    if isinstance(value, dict) and value and value.keys() <= set(LANGUAGES):
        return in_readers_language(value)
    if isinstance(value, dict):
        return {name: in_one_language(part) for name, part in value.items()}
    return [*map(in_one_language, value)] if isinstance(value, list) else value


def with_kit(kind: SheetKind[Any], body: Any, kit: Sequence[str], settings: Settings, game: str) -> Any:
    """A row that has been retired or switched off since the build was written still counts."""
    rows = catalog_gear(kind.gear_kinds, settings, game, offered=False)
    for row_id in kit:
        item = kind.item_from(settings.row("gear", row_id, rows), lists.next_id(body.gear))
        body = kind.with_gear(body, lists.put(body.gear, item))
    return body


def _cleaned(kind: SheetKind[Any], build: Mapping[str, Any]) -> dict[str, Any]:
    return clean({**kind.fields, "kit": KIT}, in_one_language(dict(build)), partial=True)


def built(kind: SheetKind[Any], body: Any, build: Mapping[str, Any], settings: Settings, game: str) -> Any:
    values = _cleaned(kind, build)
    kit = values.pop("kit", ())
    with every_row_offered():
        return with_kit(kind, kind.correct(body, values, settings), kit, settings, game)


def check_build(
    kind: SheetKind[Any], build: Mapping[str, Any], defaults: Mapping[str, Any] | None = None, game: str | None = None
) -> None:
    """With a `game`, the rows that the build names must be in the catalog too."""
    try:
        _cleaned(kind, build)
        if game:
            settings = Settings(defaults or {})
            built(kind, kind.new(settings), build, settings, game)
    except Refusal as refusal:
        raise ValidationError(explain(refusal)) from None

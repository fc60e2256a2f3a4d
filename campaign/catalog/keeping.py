"""An item, an enemy or a character that is on the table becomes a row of its catalog."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomli_w
from django.core.validators import MinValueValidator
from django.utils.translation import get_language

from campaign.actions.cast import stem
from campaign.actions.gear import ITEM
from campaign.catalog.editing import WRITE, checked_row, write_row
from campaign.catalog.rows import Checked, put, rows_at
from campaign.core.games import CHARACTER
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.play import Play
from rules import lists
from rules.catalog.models import in_readers_language
from rules.catalog.models.base import LANGUAGES
from rules.catalog.rows import CHARACTERS, KINDS, Values, defaults_of, own_fields
from rules.refusal import Phrase, Refusal
from sheets.fields import optional
from sheets.gear import catalog_gear
from sheets.kinds import SheetKind
from sheets.models import Sheet, stored

_NOT_COMPARED = ("id", "order", "example", "text_en", "text_ru")


def _as_columns(kind: str, values: Mapping[str, Any]) -> Values:
    """A typed text goes under the reader's language. A number that the catalog does not allow as 0 gets its default."""
    texts = {
        f"{name}_{language or (get_language() or 'en')[:2]}": text
        for name, value in values.items()
        if isinstance(value, dict) and value.keys() <= {"", *LANGUAGES}
        for language, text in value.items()
    }
    given, columns = {**values, **texts}, {}
    for field in own_fields(KINDS[kind].model):
        needs_more = any(isinstance(one, MinValueValidator) and one.limit_value == 1 for one in field.validators)
        if field.name != "id" and field.name in given and (given[field.name] or not needs_more):
            columns[field.name] = given[field.name]
    return columns


def _twin(state: TableState, row: Checked) -> Values | None:
    def numbers(values: Values) -> Values:
        return {name: value for name, value in values.items() if name not in _NOT_COMPARED}

    return next((one for one in rows_at(state, row.kind).values() if numbers(one) == numbers(row.values)), None)


def _of_item(play: Play, sheet: Sheet, item: Any) -> Checked:
    kind, values = play.kind_of(sheet).item_as_row(item)
    if kind not in play.catalog_kinds:
        raise _no_place()
    return checked_row(play, KINDS[kind], _as_columns(kind, values))


def _of_extra(play: Play, sheet: Sheet, catalog: str) -> Checked:
    """An enemy's own weapon becomes a secret row beside it, since a template names its weapon by id."""
    kind = play.kind_of(sheet)
    values = kind.as_template(kind.read(sheet))
    for name, item in [one for one in values.items() if isinstance(one[1], kind.item_type)]:
        weapon = _of_item(play, sheet, item)._replace(secret=True)
        if not (twin := _twin(play, weapon)):
            put(play, [weapon])
        values[name] = (twin or weapon.values)["id"]
    names = values.get("names") or {}
    names = names if sheet.name in names.values() else {"": sheet.name}
    is_numbered = values.get("names") or any(
        stem(one.name) == stem(sheet.name) for one in play.sheets if one is not sheet
    )
    values["name"] = {language: stem(text) if is_numbered else text for language, text in names.items()}
    return checked_row(play, KINDS[catalog], _as_columns(catalog, values))


def _without_blanks(value: Any) -> Any:
    """TOML has no way to write that a value is absent."""
    if isinstance(value, dict):
        return {name: _without_blanks(part) for name, part in value.items() if part not in (None, "")}
    return [*map(_without_blanks, value)] if isinstance(value, list) else value


def _when_new(kind: SheetKind[Any], item: Any) -> str:
    """Shots fired and the like are no columns of the catalog, so they fall away."""
    catalog, values = kind.item_as_row(item)
    columns = defaults_of(KINDS[catalog].model)
    return kind.describe_row({name: value for name, value in values.items() if name in columns or name == "name"})


def _of_character(play: Play, sheet: Sheet) -> Checked:
    """The build and the gear are kept, and nothing that play has done to the character."""
    kind, settings = play.kind_of(sheet), play.settings
    body = kind.read(sheet)
    now, blank = (stored(kind.in_full(one, settings)) for one in (body, kind.new(settings)))
    texts = (name for name in kind.fields if isinstance(now[name], str))
    kept = kind.build.union(texts)
    build = {name: now[name] for name in kind.fields if name in kept and now[name] != blank[name]}
    rows = catalog_gear(kind.gear_kinds, settings, play.game.id, offered=False) if body.gear else []
    for item in body.gear:
        namesakes = (row for row in rows if row["name"] == item.name)
        if same := next((row for row in namesakes if kind.describe_row(row) == _when_new(kind, item)), None):
            build.setdefault("kit", []).append(same["id"])
        else:
            typed = {name: value for name, value in stored(item).items() if name in kind.item_fields}
            typed = {name: value for name, value in typed.items() if value or kind.item_fields[name].required}
            build.setdefault("gear", []).append(typed | {"name": in_readers_language(item.name)})
    values = {"name": {"": sheet.name}, "build": tomli_w.dumps(_without_blanks(build))}
    return checked_row(play, CHARACTERS, _as_columns(CHARACTERS.name, values))


def _no_place() -> Refusal:
    return Refusal("no_such_catalog", Phrase("This table's catalog has no place for that."))


@action("catalog.keep", {"item": optional(ITEM)}, roles=GM, sheet="any", stashes=True)
def keep(play: Play, sheet: Sheet, item: int | None = None) -> Report:
    """With no `item`, the sheet itself is kept. What no player carries is kept as a secret row."""
    kind = play.kind_of(sheet)
    if item is not None:
        row = _of_item(play, sheet, lists.item_at(kind.read(sheet).gear, item))._replace(secret=sheet.seat is None)
    elif catalog := play.catalog_for(sheet):
        row = _of_character(play, sheet) if sheet.kind == CHARACTER else _of_extra(play, sheet, catalog)
    else:
        raise _no_place()
    if _twin(play, row):
        raise Refusal("already_there", Phrase("The catalog has “{name}” already."), name=in_readers_language(row.name))
    return WRITE.report(write_row(play, row), audience=BLIND)

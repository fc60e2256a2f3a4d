"""A row's form is drawn from the columns that its game declares, and asks only for those that matter so far."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.db import models
from django.utils.text import capfirst

from campaign.catalog.rows import rows_at
from campaign.core.dialects import plain_language
from campaign.core.state import TableState
from rules.catalog.files.columns import MAX_DETAILS
from rules.catalog.models import Detail, in_readers_language
from rules.catalog.models.base import LANGUAGES
from rules.catalog.rows import Kind, Values, defaults_of, links, own_fields
from sheets.fields import Choice, Flag, Prose, Text, Whole

NOT_ASKED = ("id", "game", "example", "retired")
Input = tuple[str, forms.Field, Any]  # its name, what it takes, and its value


@dataclass
class Inputs:
    usual: list[Input] = field(default_factory=list)
    rare: list[Input] = field(default_factory=list)
    translated: list[Input] = field(default_factory=list)  # the texts in the other language
    unused: list[tuple[str, Any, Any]] = field(default_factory=list)  # each with its default, and what it held


def _stem(column: str) -> tuple[str, str]:
    stem, _separator, language = column.rpartition("_")
    return (stem, language) if language in LANGUAGES else (column, "")


def _described(state: TableState, kind: Kind, column: Any, label: Any, value: Any) -> forms.Field:
    label, said = capfirst(label), {"help_text": column.help_text, "required": False}
    if (own := state.game.rows.options(state, kind.name, column.name)) is not None:
        unknown = {value: value} if value and value not in own else {}
        return Choice(label, {**own, **unknown}, **said | {"required": True})
    if linked := dict(links(column.model)).get(column):
        rows = state.settings.catalog.rows[linked.name]
        options = {one: in_readers_language(rows[one]["name"]) for one in rows_at(state, linked.name)}
        return Choice(label, {"": "—", **options} if value else options, **said)
    if column.choices:
        options = {"": "—"} if value and column.blank else {}
        said["required"] = not column.blank
        return Choice(label, options | dict(column.choices), **said)
    if isinstance(column, models.BooleanField):
        return Flag(label, **said)
    if isinstance(column, models.IntegerField):
        least, most = (one.limit_value for one in column.validators[:2])  # type: ignore[attr-defined]
        return Whole(label, least, most, **said)
    return (Prose if isinstance(column, models.TextField) else Text)(label, column.max_length, **said)


def _in_order(kind: Kind, model: Any) -> list[Any]:
    """A line says what it does before it says what it costs and how it reads."""
    if first := ("name", "text", *kind.leading) if model is kind.model else kind.leading_in_lines:
        return sorted(own_fields(model), key=lambda one: (*first, _stem(one.name)[0]).index(_stem(one.name)[0]))
    shared = {one.name for one in Detail._meta.fields}
    return sorted(own_fields(model), key=lambda one: one.name in shared)


def _unused(model: Any, values: Values) -> set[str]:
    return set(model(**{one.attname: values[one.name] for one in own_fields(model)}).unused_fields())


def _inputs(state: TableState, kind: Kind, model: Any, values: Values, prefix: str) -> Inputs:
    columns, found = _in_order(kind, model), Inputs()
    unused, own_language = _unused(model, values), plain_language()
    for column in (one for one in columns if one.name not in NOT_ASKED):
        (stem, language), name, value = _stem(column.name), prefix + column.name, values[column.name]
        if column.name in unused:
            found.unused.append((name, defaults_of(model)[column.name], value))
        elif language not in ("", own_language):
            found.translated.append((name, _described(state, kind, column, column.verbose_name, value), value))
        else:
            is_rare = model is kind.model and stem in ("order", *kind.rare)
            described = _described(state, kind, column, model.label_of(column.name), value)
            (found.rare if is_rare else found.usual).append((name, described, value))
    return found


def _as_drawn(model: Any, sent: Mapping[str, Any]) -> Values:
    """A browser sends nothing for a box that is not ticked."""
    return {
        one.name: str(sent.get(one.name)).lower() == "true"
        if isinstance(one, models.BooleanField)
        else sent.get(one.name, defaults_of(model)[one.name])
        for one in own_fields(model)
    }


@dataclass
class RowForm:
    kind: Kind
    values: Values
    lines: dict[str, Values]  # by keys that stay the same while other lines come and go

    @classmethod
    def of(cls, state: TableState, kind: Kind, row: Values) -> RowForm:
        values = kind.filled(row | ({"game": state.game.id} if "game" in defaults_of(kind.model) else {}))
        return cls(kind, values, {str(key): line for key, line in enumerate(values.pop(kind.details, ()))})

    @classmethod
    def as_sent(cls, state: TableState, kind: Kind, sent: Mapping[str, str]) -> RowForm:
        values: dict[str, str] = {}
        lines: dict[str, dict[str, str]] = {}
        held = {name.removeprefix("held."): value for name, value in sent.items() if name.startswith("held.")}
        for name, value in {**sent, **held}.items():
            match name.split("."):
                case ["values", column]:
                    values[column] = value
                case ["values", kind.details, key, column] if key.isascii() and key.isdecimal() and len(key) < 9:
                    lines.setdefault(key, {})[column] = value
        form = cls.of(state, kind, _as_drawn(kind.model, values))
        form.lines = {key: _as_drawn(kind.detail_model, lines[key]) for key in [*lines][:MAX_DETAILS]}
        return form

    def add_line(self) -> None:
        if self.kind.detail_model and len(self.lines) < MAX_DETAILS:
            self.lines[str(max(map(int, self.lines), default=-1) + 1)] = defaults_of(self.kind.detail_model)

    def inputs(self, state: TableState) -> Inputs:
        return _inputs(state, self.kind, self.kind.model, self.values, "values.")

    def line_inputs(self, state: TableState) -> Iterator[tuple[str, Inputs]]:
        for key, line in self.lines.items():
            yield key, _inputs(state, self.kind, self.kind.detail_model, line, f"values.{self.kind.details}.{key}.")

    def to_be_saved(self) -> Values:
        def used(model: Any, values: Values) -> Values:
            return values | {name: defaults_of(model)[name] for name in _unused(model, values)}

        lines = [used(self.kind.detail_model, line) for line in self.lines.values()]
        return used(self.kind.model, self.values) | ({self.kind.details: lines} if self.kind.details else {})

"""A file's rows pass through the admin's own forms, and nothing is written to the database."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext

from rules.catalog.files.columns import MAX_DETAILS, Located, at, key, row_id
from rules.catalog.rows import Kind, Values, links, own_fields
from rules.refusal import Phrase
from rules.text import fold, plain_signs

Catalog = Mapping[str, Mapping[str, Values]]  # kind → id → row
_YES = {"yes", "y", "true", "1", "да", "д", "истина"}
_NO = {"no", "n", "false", "0", "нет", "н", "ложь", ""}


def checked_rows(kind: Kind, rows: Sequence[Located], catalog: Catalog) -> Iterator[Values]:
    """The rows come out whole. Each may name a row of the `catalog`, or any other of the file."""
    current, sent = catalog[kind.name], {}
    for number, given in rows:
        if not isinstance(given, dict):
            raise at(number, "id", Phrase("an object is needed here."))
        values = {key(name): value for name, value in given.items()}
        one = row_id(values.get("id"))
        if one in sent:
            raise at(number, "id", Phrase("this id appears twice."))
        sent[one] = number, _row_data(kind, number, current.get(one, {}) | values)
    afterwards = {**catalog, kind.name: {**current, **{one: data for one, (_number, data) in sent.items()}}}
    for number, data in sent.values():
        yield _checked(kind, number, data, afterwards)


def well_formed(kind: Kind, row: Values, number: int = 1) -> Values:
    """Each value fits its column. A row that was once saved must open, though the rows around it have changed since."""
    data = _row_data(kind, number, dict(row))
    lines = range(data[f"{kind.details}-TOTAL_FORMS"])
    whole = _columns(kind.model, number, data, "")
    if kind.detail_model:
        whole[kind.details] = [_columns(kind.detail_model, number, data, f"{kind.details}-{place}-") for place in lines]
    for name, cause in ({} if links(kind.model) else kind.build(whole).problems()).items():
        raise at(number, name, forms.ValidationError(cause).messages[0])
    return whole


def _columns(model: Any, number: int, data: Values, prefix: str) -> Values:
    values: Values = {}
    for field in own_fields(model):
        cell = data[prefix + field.name]
        try:
            values[field.name] = (cell or None) if field.is_relation else field.clean(cell, None)
        except forms.ValidationError as error:
            raise at(number, prefix + field.name, error.messages[0]) from None
    return values


def is_yes(number: int, column: str, cell: Any) -> bool:
    try:
        return bool(_cell(models.BooleanField(), cell))
    except ValueError as error:
        raise at(number, column, error.args[0]) from None


def _cell(field: models.Field[Any, Any], cell: Any) -> Any:
    """A cell becomes what a form would have sent. An empty one is the field's default."""
    if isinstance(cell, list | dict):
        raise ValueError(Phrase("a single value is needed here."))
    text = "" if cell is None else re.sub(r"\r\n?", "\n", str(cell)).strip()
    if isinstance(field, models.BooleanField):
        if fold(text) not in _YES | _NO:
            raise ValueError(Phrase("write yes or no."))
        return fold(text) in _YES
    if isinstance(field, models.IntegerField):
        return re.sub(r"[.,]0+$|(?<=[+-])\s+|\s(?=[0-9]{3}\b)", "", plain_signs(text)) or field.get_default()
    if field.choices or field.is_relation or field.primary_key:
        choices = {row_id(value): value for value, _label in field.choices or ()}
        return choices.get(row_id(text), row_id(text)) or (field.get_default() if field.has_default() else "")
    return text


def _form_data(model: Any, number: int, values: Any, prefix: str = "") -> Values:
    if not isinstance(values, dict):
        raise at(number, prefix or "id", Phrase("an object is needed here."))
    fields, data = {field.name: field for field in own_fields(model)}, {}
    given = {key(name): value for name, value in values.items()}
    for name in fields | given:
        try:
            if name not in fields:
                raise ValueError(Phrase("there is no such column."))
            data[name] = _cell(fields[name], given.get(name))
        except ValueError as error:
            raise at(number, prefix + name, error.args[0]) from None
    return data


def _row_data(kind: Kind, number: int, values: Values) -> Values:
    details = values.pop(kind.details, None) or []
    if not isinstance(details, list) or len(details) > MAX_DETAILS:
        raise at(number, kind.details, Phrase("a list of up to 30 is needed here."))
    data = _form_data(kind.model, number, values)
    for place, detail in enumerate(details):
        line = _form_data(kind.detail_model, number, detail, f"{kind.details}.{place + 1}.")
        data |= {f"{kind.details}-{place}-{name}": value for name, value in line.items()}
    return data | {f"{kind.details}-TOTAL_FORMS": len(details), f"{kind.details}-INITIAL_FORMS": 0}


def _with_plain_links(model: Any, form: Any) -> dict[str, Any]:
    """Django would look for a linked row in the database, where it may not be yet. `_link` finds it instead."""
    plain = {field.name: forms.Field(required=not field.blank) for field, _kind in links(model)}
    return {"form": type(form.__name__, (form,), dict(plain)), "exclude": list(plain)}


@cache
def _row_form(kind: Kind) -> Any:
    return forms.modelform_factory(kind.model, **_with_plain_links(kind.model, kind.form))


@cache
def _detail_forms(kind: Kind) -> Any:
    assert kind.detail_model
    options = _with_plain_links(kind.detail_model, forms.ModelForm)
    return forms.inlineformset_factory(
        kind.model, kind.detail_model, formset=kind.detail_forms, fk_name="row", **options
    )


def _link(form: Any, catalog: Catalog, number: int, prefix: str = "") -> None:
    for field, kind in links(type(form.instance)):
        if named := form.data[form.add_prefix(field.name)]:
            row, limits = catalog[kind.name].get(named), field.get_limit_choices_to()
            if row is None or (
                isinstance(limits, dict) and any(row.get(name, it) != it for name, it in limits.items())
            ):
                cause = gettext("the catalog “{kind}” has no “{id}” that fits here.")
                raise at(number, prefix + field.name, cause.format(kind=kind.name, id=named[:60]))
            setattr(form.instance, field.name, kind.build(row))


def _checked(kind: Kind, number: int, data: Values, catalog: Catalog) -> Values:
    form = _row_form(kind)(data)
    form.instance._state.adding = False  # Rows match by id, so Django need not look for one that has it already.
    _link(form, catalog, number)
    parts: dict[str, Any] = {"": form}
    if form.is_valid() and kind.detail_model:
        lines = _detail_forms(kind)(data, instance=form.instance, prefix=kind.details)
        for place, line in enumerate(lines.forms, 1):
            prefix = f"{kind.details}.{place}."
            line.empty_permitted, parts[prefix] = False, line
            _link(line, catalog, number, prefix)
        lines.is_valid()
    for prefix, part in parts.items():
        for name, errors in part.errors.items():
            raise at(number, prefix + name, errors[0])
    own, *inner = (
        {field.name: field.value_from_object(part.instance) for field in own_fields(type(part.instance))}
        for part in parts.values()
    )
    return own | ({kind.details: inner} if kind.details else {})

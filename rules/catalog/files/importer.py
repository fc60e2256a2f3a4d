"""One importer for the admin, the command line and tables' files. Rows pass the admin's own forms."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.db import models, transaction
from django.forms import inlineformset_factory, modelform_factory

from rules.catalog.files import spreadsheets
from rules.catalog.files.columns import MAX_DETAILS, Located, at, from_grids, key, row_id, to_grid
from rules.catalog.rows import Kind, Values, own_fields
from rules.encodings import WINDOWS_1251, read_text
from rules.files import check_size, damaged, json_bytes, read_json
from rules.refusal import Phrase, Refusal
from rules.text import fold, plain_signs

MAX_MEGABYTES = 5
FORMATS = ("csv", "xlsx", "json")
VERSION = 1
_YES = {"yes", "y", "true", "1", "да", "д", "истина"}
_NO = {"no", "n", "false", "0", "нет", "н", "ложь", ""}


@dataclass(frozen=True)
class Planned:
    id: str
    is_new: bool
    changed: list[str]  # the fields
    before: Values
    after: Values

    def edits(self) -> list[tuple[str, str, str]]:
        return [(name, _in_short(self.before.get(name)), _in_short(self.after[name])) for name in self.changed]


def _in_short(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(" · ".join(str(part) for part in line.values() if part) for line in value) or "—"
    if isinstance(value, bool):
        return "✓" if value else "—"
    return "—" if value in (None, "") else str(value)


def format_of(file_name: str) -> str:
    extension = PurePath(file_name).suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise Refusal("bad_extension", Phrase("A catalog file's name ends in .csv, .xlsx or .json."))
    return extension


def export(kind: Kind, file_format: str) -> bytes:
    rows = kind.all()
    if file_format == "json":
        whole = {"format": "shirma-catalog", "version": VERSION, "kind": kind.name, "rows": rows}
        return json.dumps(whole, ensure_ascii=False, indent=2).encode()
    return (spreadsheets.write_csv if file_format == "csv" else spreadsheets.write_xlsx)(to_grid(kind, rows))


def is_guessed_to_be_cyrillic(file_name: str, data: bytes) -> bool:
    """A file from a Western Excel looks the same, so an import says when it has taken one for Windows-1251."""
    return format_of(file_name) != "xlsx" and read_text(data).encoding == WINDOWS_1251


def read(kind: Kind, file_name: str, data: bytes, encoding: str = "") -> list[Located]:
    check_size(len(data), MAX_MEGABYTES)
    file_format = format_of(file_name)
    if file_format == "csv":
        return from_grids(kind, spreadsheets.read_csv(data, encoding))
    if file_format == "xlsx":
        return from_grids(kind, spreadsheets.read_xlsx(data))
    whole = read_json(json_bytes(data, encoding))
    if isinstance(whole, dict):
        if (whole.get("format"), whole.get("kind")) != ("shirma-catalog", kind.name):
            raise Refusal("foreign_file", Phrase("This is not a Shirma catalog of “{kind}”."), kind=kind.name)
        if whole.get("version") != VERSION:
            raise Refusal("newer_file", Phrase("This file comes from a newer Shirma. Upgrade this one to open it."))
        whole = whole.get("rows")
    if not isinstance(whole, list) or len(whole) > spreadsheets.MAX_ROWS:
        raise damaged("rows")
    return list(enumerate(whole, 1))


def _cell(field: models.Field[Any, Any], cell: Any) -> Any:
    """A cell as a form would have sent it. An empty one is the field's default."""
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
        return row_id(text) or (field.get_default() if field.has_default() else "")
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


def _checked(kind: Kind, number: int, values: Values) -> Values:
    details = values.pop(kind.details, None) or []
    if not isinstance(details, list) or len(details) > MAX_DETAILS:
        raise at(number, kind.details, Phrase("a list of up to 30 is needed here."))
    data = _form_data(kind.model, number, values)
    for place, detail in enumerate(details):
        line = _form_data(kind.detail_model, number, detail, f"{kind.details}.{place + 1}.")
        data |= {f"{kind.details}-{place}-{name}": value for name, value in line.items()}
    data |= {f"{kind.details}-TOTAL_FORMS": len(details), f"{kind.details}-INITIAL_FORMS": 0}

    existing = kind.model._default_manager.filter(id=data["id"]).first()
    form = modelform_factory(kind.model, form=kind.form, fields="__all__")(data, instance=existing)
    forms: list[tuple[str, Any]] = [("", form)]
    if form.is_valid() and kind.detail_model:
        inline = inlineformset_factory(
            kind.model, kind.detail_model, formset=kind.detail_forms, fields="__all__", fk_name="row"
        )
        lines = inline(data, instance=form.instance, prefix=kind.details)
        for line_form in lines.forms:
            line_form.empty_permitted = False
        lines.is_valid()
        forms += [(f"{kind.details}.{place}.", one) for place, one in enumerate(lines.forms, 1)]
    for prefix, one in forms:
        for name, errors in one.errors.items():
            raise at(number, prefix + name, errors[0])
    own, *inner = (
        {field.name: field.value_from_object(one.instance) for field in own_fields(type(one.instance))}
        for _p, one in forms
    )
    return own | ({kind.details: inner} if kind.details else {})


def load(kind: Kind, rows: Sequence[Located], *, dry_run: bool = False) -> list[Planned]:
    """All or nothing. Rows match by id, and a column that the file lacks keeps its values."""
    current, planned, seen = {row["id"]: row for row in kind.all()}, [], set()
    for number, given in rows:
        if not isinstance(given, dict):
            raise at(number, "id", Phrase("an object is needed here."))
    normal = [(number, {key(name): value for name, value in given.items()}) for number, given in rows]
    links_to_own_kind = [field.name for field in own_fields(kind.model) if field.related_model is kind.model]
    with transaction.atomic():
        # A row that names another of its kind comes after it, wherever the file has them.
        for number, given in sorted(normal, key=lambda row: any(map(row[1].get, links_to_own_kind))):
            one = row_id(given.get("id"))
            if one in seen:
                raise at(number, "id", Phrase("this id appears twice."))
            seen.add(one)
            before = current.get(one, {})
            after = _checked(kind, number, before | given)
            if changed := [name for name in after if _plain(after[name]) != _plain(before.get(name))]:
                kind.save(after)
                planned.append(Planned(one, not before, changed, before, after))
        transaction.set_rollback(dry_run)
    return planned


def _plain(value: Any) -> Any:
    return value.replace("\r\n", "\n") if isinstance(value, str) else value

"""The few statements on a roll's path are written out once for each shape.

The ORM builds its SQL anew for every query, which took two thirds of a roll's time. Anything else should use the ORM.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
_OPERATORS = {"": "=", "gt": ">", "lte": "<="}
_PLAIN = (int, str, bool, type(None))  # every driver takes these as they are
_SPELT_OUT: dict[object, str] = {None: "NULL", "": "''"}  # a partial index is used only if its constant is in the text


def _quoted(name: str | None) -> str:
    return f'"{name}"'


@cache
def _fields(model: type[models.Model]) -> Sequence[Any]:
    return list(model._meta.concrete_fields)


@cache
def _converters(model: type[models.Model]) -> list[tuple[int, Callable[..., Any], Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(model._meta.db_table) for field in _fields(model)]
    return [
        (place, _from_json if isinstance(column.target, models.JSONField) else convert, column)
        for place, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]


def _from_json(text: str | None, column: Any, connection: Any) -> Any:
    return None if text is None else msgspec.json.decode(text)


@cache
def _names(model: type[models.Model]) -> list[str]:
    return [field.attname for field in _fields(model)]


def _instance(model: type[M], row: list[Any]) -> M:
    """The row is built the way that unpickling builds one, since `Model.__init__` takes longer than the query."""
    state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    instance = model.__new__(model)
    vars(instance).update(zip(_names(model), row, strict=True), _state=state)
    return instance


@cache
def _select(model: type[models.Model], conditions: tuple[tuple[str, str], ...], ending: str) -> str:
    columns = {field.attname: _quoted(field.column) for field in _fields(model)}
    where = []
    for condition, value in conditions:
        name, _separator, operator = condition.partition("__")
        where.append(f"{columns[name]} {'IS' if value == 'NULL' else _OPERATORS[operator]} {value}")
    return (
        f"SELECT {', '.join(columns.values())} FROM {_quoted(model._meta.db_table)} WHERE {' AND '.join(where)}{ending}"
    )


def select(model: type[M], *, for_update: bool = False, **conditions: int | str | None) -> list[M]:
    """This stands in for `filter`, with equality, `__gt` and `__lte` on the model's own columns. Rows are unordered."""
    connection = connections[DEFAULT_DB_ALIAS]
    shape = tuple((name, _SPELT_OUT.get(value, "%s")) for name, value in conditions.items())
    ending = " FOR UPDATE" if for_update and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_select(model, shape, ending), [one for one in conditions.values() if one not in _SPELT_OUT])
        rows = [list(row) for row in cursor.fetchall()]
    for place, convert, column in _converters(model):
        for row in rows:
            row[place] = convert(row[place], column, connection)
    return [_instance(model, row) for row in rows]


def first(model: type[M], **conditions: Any) -> M | None:
    return next(iter(select(model, **conditions)), None)


@cache
def _write(model: type[models.Model], is_new: bool) -> str:
    table, columns = _quoted(model._meta.db_table), [_quoted(field.column) for field in _fields(model)[1:]]
    if is_new:
        return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    return f"UPDATE {table} SET {', '.join(f'{column} = %s' for column in columns)} WHERE id = %s"


def _prepared(value: Any, field: Any, connection: Any) -> Any:
    if isinstance(field, models.JSONField):
        return msgspec.json.encode(value, enc_hook=str.__str__).decode()
    return value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)


def _values(row: models.Model, connection: Any) -> list[Any]:
    return [_prepared(getattr(row, field.attname), field, connection) for field in _fields(type(row))[1:]]


def save(row: models.Model) -> None:
    """This stands in for `Model.save`, for a model whose first field is its automatic id."""
    connection, is_new = connections[DEFAULT_DB_ALIAS], row.pk is None
    values = _values(row, connection)
    with connection.cursor() as cursor:
        if not is_new:
            cursor.execute(_write(type(row), False), [*values, row.pk])
        elif connection.vendor == "sqlite":
            cursor.execute(_write(type(row), True), values)
            row.pk = cursor.lastrowid
        else:
            cursor.execute(_write(type(row), True) + " RETURNING id", values)
            row.pk = cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert(rows: Sequence[models.Model]) -> None:
    """This stands in for `bulk_create`, for rows of one such model. The rows are not told their ids."""
    connection, model = connections[DEFAULT_DB_ALIAS], type(rows[0])
    with connection.cursor() as cursor:
        cursor.executemany(_write(model, True), [_values(row, connection) for row in rows])

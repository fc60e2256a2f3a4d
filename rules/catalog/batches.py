"""Many rows are saved at once. The slow work comes first, since every table waits while the database is written."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from rules.catalog.models import Revision
from rules.catalog.rows import Kind, Values
from rules.refusal import Phrase, Refusal

Statement = tuple[str, list[list[Any]]]  # SQL, and the parameters of each run


class CatalogChanged(Refusal):
    status = 409

    def __init__(self) -> None:
        super().__init__("changed", Phrase("Someone has just edited these catalog rows, so nothing was saved."))


class Batch:
    """A batch saves rows all or nothing. It must be made before the catalog is read, so that it notices any edit."""

    def __init__(self) -> None:
        self.stamp = Revision.current()
        self.rows: dict[str, dict[str, Values]] = {}  # kind → id → row
        self._expected: list[tuple[Kind, dict[str, Values | None]]] = []
        self._statements: list[Statement] = []

    def add(self, kind: Kind, rows: Sequence[Values], current: Mapping[str, Values]) -> None:
        """`current` is what the catalog held, by id, when the rows were worked out."""
        if not rows:
            return
        self.rows.setdefault(kind.name, {}).update({row["id"]: row for row in rows})
        self._expected.append((kind, {row["id"]: current.get(row["id"]) for row in rows}))
        made = [kind.build(row) for row in rows]
        for one in made:
            one.fill_search()
        self._statements.append(_insertion(kind.model, made))
        if kind.detail_model:
            replaced = [[row["id"]] for row in rows if row["id"] in current]
            details = [detail for row in rows for detail in kind.build_details(row)]
            self._statements.append((f'DELETE FROM "{kind.detail_model._meta.db_table}" WHERE row_id = %s', replaced))
            self._statements.append(_insertion(kind.detail_model, details))

    def save(self) -> None:
        if not self._statements:
            return
        with transaction.atomic(), connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            if not Revision.objects.select_for_update().filter(stamp=self.stamp):
                self._check_untouched()
            for sql, parameters in self._statements:
                cursor.executemany(sql, parameters)
            Revision.renew()

    def _check_untouched(self) -> None:
        for kind, expected in self._expected:
            if any(expected.get(row["id"], row) != row for row in kind.all()):
                raise CatalogChanged


def _insertion(model: type[Model], rows: Sequence[Model]) -> Statement:
    """`bulk_create` is avoided, since it builds its SQL as it writes, and so holds the lock ten times as long."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.fields if not field.auto_created]
    columns = [f'"{field.column}"' for field in fields]
    sql = (
        f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES ({", ".join(["%s"] * len(columns))}) '
        f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{column} = excluded.{column}' for column in columns)}"
    )
    return sql, [[field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields] for row in rows]

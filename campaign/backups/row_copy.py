"""Rows are copied between PostgreSQL and an SQLite file, so that one backup format serves both."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction

BATCH = 1000
_FILE = "file"


@contextmanager
def _opened(path: Path) -> Iterator[str]:
    """The file is opened as a second database, and brought to this version."""
    described = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[_FILE] = connections.configure_settings(described)[DEFAULT_DB_ALIAS]
    try:
        call_command("migrate", database=_FILE, interactive=False, verbosity=0)
        yield _FILE
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


def _copy(source: str, target: str) -> None:
    """The target's rows are replaced, all or nothing. Foreign keys are checked at the end, so order does not matter."""
    models, into = apps.get_models(include_auto_created=True), connections[target]
    with transaction.atomic(target), into.cursor() as cursor:
        for statement in into.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def copy_to_file(path: Path) -> None:
    with _opened(path) as file, transaction.atomic(), connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _copy(DEFAULT_DB_ALIAS, file)


def copy_from_file(path: Path) -> None:
    with _opened(path) as file:
        _copy(file, DEFAULT_DB_ALIAS)

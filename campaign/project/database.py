"""Getting the database ready for a command."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from rules.refusal import Refusal

IN_USE = "A server is running on this data. Stop it first."
_ADVISORY_LOCK = int.from_bytes(b"shirma")


def connect() -> None:
    """Not through the pool, which would wait in silence and then hide the cause."""
    try:
        if connection.vendor == "postgresql":
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.introspection.table_names()
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        advice = "\nIf it is damaged, `shirma restore` a backup from the data folder." * (connection.vendor == "sqlite")
        raise Refusal("no_database", "Cannot open the database: {cause}", cause=str(error).strip() + advice) from None


@contextmanager
def taking_turns() -> Iterator[None]:
    """Among the commands that start together, on this machine or, with PostgreSQL, on any."""
    if connection.vendor != "postgresql":
        with (settings.SHIRMA_DATA / "migrate.lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            yield
        return
    with connection.Database.connect(**connection.get_connection_params(), autocommit=True) as own:  # type: ignore[attr-defined]
        own.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield


def hold_the_folder(*, alone: bool) -> IO[str]:
    """Servers share this lock for as long as they run, and a restore needs it alone."""
    file: IO[str] = (settings.SHIRMA_DATA / "server.lock").open("a")
    if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
        file.close()
        raise Refusal("in_use", IN_USE if alone else "A restore is under way.")
    return file


def check_not_newer(applied: set[tuple[str, str]]) -> None:
    loader = MigrationLoader(None)
    if unknown := sorted(
        one
        for one in applied - loader.disk_migrations.keys()
        if one[0] in ("accounts", "campaign", "catalog", "sheets")
    ):
        cause = "This data comes from a newer Shirma (it has the migration {name}). Upgrade Shirma to open it."
        raise Refusal("newer_data", cause, name=".".join(unknown[0]))


def prepare(*, demo: bool = False) -> None:
    """Sets Django up and migrates."""
    django.setup()
    connect()
    with taking_turns():
        migrate()
        if demo:
            from campaign.demo import add_demo_tables

            add_demo_tables()


def migrate() -> None:
    from campaign.project.backups import keep_a_copy
    from rules.catalog.shipped import install

    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    check_not_newer(applied)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if applied and connection.vendor == "sqlite":
            keep_a_copy("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0)
    install()

"""Getting the database ready for a command."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from rules.refusal import Refusal

_ADVISORY_LOCK = int.from_bytes(b"shirma")


def connect() -> None:
    """Not through the pool, which would wait in silence and then hide the cause."""
    try:
        if connection.vendor == "postgresql":
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.ensure_connection()
    except (OperationalError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        raise Refusal("no_database", "Cannot open the database: {cause}", cause=str(error).strip()) from None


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
    from campaign.project.backups import check_not_newer, keep_a_copy
    from rules.catalog.shipped import install

    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    check_not_newer(applied)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if applied and connection.vendor == "sqlite":
            keep_a_copy("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0)
    install()

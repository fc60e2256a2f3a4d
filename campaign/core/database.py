"""Locks keep commands and servers out of each other's way while they open the database."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.core.files import locks
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from campaign.core.failures import refusal_for
from rules.refusal import Refusal

IN_USE = "A server is running on this data. Stop it first."
_ADVISORY_LOCK = int.from_bytes(b"shirma")


def connect() -> None:
    """The pool is bypassed, since it would wait in silence and then hide the cause."""
    try:
        if connection.vendor == "postgresql":
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.introspection.table_names()
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        cannot_open = Refusal("no_database", "Cannot open the database: {cause}", cause=str(error).strip())
        raise refusal_for(error) or cannot_open from None


@contextmanager
def taking_turns() -> Iterator[None]:
    """Commands that start together take turns, on this machine or, with PostgreSQL, on any."""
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
        if one[0] in ("accounts", "campaign", "catalog", "notices", "sheets")
    ):
        cause = "This data comes from a newer Shirma (it has the migration {name}). Upgrade Shirma to open it."
        raise Refusal("newer_data", cause, name=".".join(unknown[0]))

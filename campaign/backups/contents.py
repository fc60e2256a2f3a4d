"""A database file is checked, and what it holds is counted."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
from django.utils.translation import gettext

from campaign.core.failures import Damaged, refusal_for


class Contents(msgspec.Struct, frozen=True):
    tables: int
    entries: int
    accounts: int

    @property
    def is_empty(self) -> bool:
        return not (self.tables or self.accounts)

    def __str__(self) -> str:
        words = gettext("tables: {tables}, log entries: {entries}, accounts: {accounts}")
        return words.format(**msgspec.structs.asdict(self))


def _opened(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True, timeout=30))  # never makes one


def _table_names(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def is_set_up(file: Path) -> bool:
    """A file is set up once it has our tables. The size comes first: opening an empty file drops its log."""
    if not file.exists() or not file.stat().st_size:
        return False
    with _opened(file) as database:
        return "campaign_table" in _table_names(database)


def checked_contents(file: Path) -> Contents:
    """Every page of the file is read, and `Damaged` is raised unless all are sound."""
    try:
        with _opened(file) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Damaged
            present = _table_names(database)
            counts = [
                database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] if name in present else 0
                for name in ("campaign_table", "campaign_entry", "auth_user")
            ]
    except sqlite3.Error as error:
        raise refusal_for(error) or error from None
    return Contents(*counts)

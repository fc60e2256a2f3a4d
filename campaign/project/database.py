"""The database is made ready for a command."""

from __future__ import annotations

import sys

import django
from django.core.checks import run_checks
from django.db import connection

from campaign.backups.archives import database_file
from campaign.backups.database_health import NoData, check_in_full, has_data
from campaign.backups.upgrade import migrate
from campaign.core.database import connect, taking_turns
from rules.refusal import Refusal


def prepare(*, demo: bool = False, thoroughly: bool = False) -> None:
    """Django is set up, the games' declarations are checked, and the database is made or migrated."""
    django.setup()
    _check_declarations()
    if connection.vendor == "sqlite" and has_data() and thoroughly:
        check_in_full()
    connect()
    with taking_turns():
        migrate()
        if demo:
            from campaign.engine.demo import add_demo_tables

            add_demo_tables()


def require_data() -> None:
    """A command that only reads must not, under the wrong user or folder, make a new database and read that."""
    django.setup()
    if connection.vendor == "sqlite":
        if not has_data():
            raise NoData(database_file().parent)
        return
    connect()
    if "campaign_table" not in connection.introspection.table_names():
        raise NoData(f"PostgreSQL's “{connection.settings_dict['NAME']}”")


def prepare_catalogs() -> None:
    """With no database, a command that only reads catalogs gets the shipped rows in one that is not kept."""
    django.setup()
    if connection.vendor == "sqlite" and not has_data():
        print(f"There is no database in {database_file().parent}, so the shipped rows are used.", file=sys.stderr)
        connection.settings_dict["NAME"] = ":memory:"
        migrate()
    else:
        prepare()


def _check_declarations() -> None:
    if errors := run_checks(tags=["shirma"]):
        raise Refusal("bad_declaration", "{errors}", errors="\n".join(map(str, errors)))

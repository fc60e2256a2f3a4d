"""Bringing the database to this version, after keeping a copy of it as it was."""

from __future__ import annotations

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.backups.archives import keep_a_copy
from campaign.core.database import check_not_newer


def migrate() -> None:
    from rules.catalog.shipped import install  # it needs the models, and so Django set up

    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    check_not_newer(applied)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if applied and connection.vendor == "sqlite":
            keep_a_copy("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0)
    install()

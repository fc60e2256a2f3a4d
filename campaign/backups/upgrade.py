"""The database is brought to this version, after a copy of it has been kept."""

from __future__ import annotations

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from campaign.backups.archives import keep_a_copy
from campaign.core.database import check_not_newer


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    from rules.catalog.shipped import install  # it needs the models, and so Django set up

    applied = set(MigrationRecorder(connection).applied_migrations())
    check_not_newer(applied)
    if needs_migrating():
        if applied and connection.vendor == "sqlite":
            keep_a_copy("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0)
    install()

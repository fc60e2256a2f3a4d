"""Getting the database ready for a command."""

from __future__ import annotations

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare() -> None:
    """Sets Django up and migrates. Commands that start together take turns."""
    django.setup()
    from campaign.project.backups import check_not_newer, keep_a_copy
    from rules.catalog.shipped import install

    with (settings.SHIRMA_DATA / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        executor = MigrationExecutor(connection)
        applied = set(executor.loader.applied_migrations)
        check_not_newer(applied)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                keep_a_copy("before-upgrade")
            call_command("migrate", interactive=False, verbosity=0)
        install()

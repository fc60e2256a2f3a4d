from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy


class CatalogConfig(AppConfig):
    name = "rules.catalog"
    verbose_name = gettext_lazy("Catalogs")

    def ready(self) -> None:
        post_migrate.connect(_install_shipped_rows, sender=self)


def _install_shipped_rows(**signal: Any) -> None:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from rules.catalog.shipped import install

    if signal["using"] != connection.alias:  # a backup's file, which gets its rows by copying
        return
    # After a migration to an earlier state, the tables do not match the models.
    executor = MigrationExecutor(connection)
    if not executor.migration_plan([node for node in executor.loader.graph.leaf_nodes() if node[0] == "catalog"]):
        install()

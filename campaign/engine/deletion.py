"""Deleting a table."""

from __future__ import annotations

from campaign.engine.perform import writing
from campaign.models import Table


def delete_table(table: Table) -> None:
    with writing():
        table.delete()

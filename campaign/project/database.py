"""Getting the database ready for a command."""

from __future__ import annotations

import django

from campaign.backups.upgrade import migrate
from campaign.core.database import connect, taking_turns


def prepare(*, demo: bool = False) -> None:
    """Sets Django up and migrates."""
    django.setup()
    connect()
    with taking_turns():
        migrate()
        if demo:
            from campaign.engine.demo import add_demo_tables

            add_demo_tables()

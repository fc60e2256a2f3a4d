"""Getting the database ready for a command."""

from __future__ import annotations

import django
from django.core.checks import run_checks

from campaign.backups.upgrade import migrate
from campaign.core.database import connect, taking_turns
from rules.refusal import Refusal


def prepare(*, demo: bool = False) -> None:
    """Sets Django up, checks what the games declare, and migrates."""
    django.setup()
    _check_declarations()
    connect()
    with taking_turns():
        migrate()
        if demo:
            from campaign.engine.demo import add_demo_tables

            add_demo_tables()


def _check_declarations() -> None:
    if errors := run_checks(tags=["shirma"]):
        raise Refusal("bad_declaration", "{errors}", errors="\n".join(map(str, errors)))

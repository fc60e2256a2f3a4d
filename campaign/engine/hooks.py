"""How the floors above the engine hear of an action. The engine never imports them: they register here."""

from __future__ import annotations

from collections.abc import Callable

from campaign.models import Entry, Table

# Each is called with the table and its new entry, before they are committed.
IN_THE_TRANSACTION: list[Callable[[Table, Entry], None]] = []
# Each is called with a table's id and the new entry's `seq`, once that entry is on disk.
AFTER_COMMIT: list[Callable[[int, int], None]] = []


def run_after_commit(table_id: int, seq: int) -> None:
    for hook in AFTER_COMMIT:
        hook(table_id, seq)

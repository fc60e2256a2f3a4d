"""The floors above the engine register here to hear of an action, since the engine never imports them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from campaign.core.state import TableState
from campaign.models import Entry, Table


class Committed(NamedTuple):
    entry: Entry
    state: TableState  # as that entry left it
    before: TableState | None = None  # as it found it, if that can still be told


# Each is called with the table and its new entry, before they are committed.
IN_THE_TRANSACTION: list[Callable[[Table, Entry], None]] = []
# Each is called once the entry is on disk.
AFTER_COMMIT: list[Callable[[Committed], None]] = []


def run_after_commit(committed: Committed) -> None:
    for hook in AFTER_COMMIT:
        hook(committed)

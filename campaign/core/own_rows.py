"""A table's own catalog rows are records. They are read once for each change to them, so a roll never pays for them."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from campaign.core.queries import select
from campaign.models import Record, Table
from rules.catalog import snapshot
from rules.catalog.snapshot import OwnRow, Snapshot

ROW = "row"  # the kind of record
MOST_HELD = 20_000  # rows of all tables together, at about 5 KB each
LEAST_WEIGHT = 100  # A table with one row still has its own copy of the server's lists.


class _Held(NamedTuple):
    stamp: str
    catalog: Snapshot


_held: LRUCache[int, _Held] = LRUCache(MOST_HELD, lambda one: min(LEAST_WEIGHT + len(one.catalog.own), MOST_HELD))
_lock = threading.Lock()


def new_stamp() -> str:
    return secrets.token_hex(8)


def as_own_row(record: Record) -> OwnRow:
    return OwnRow(record.number, record.state["kind"], record.state["values"], record.state["secret"])


def catalog_of(table: Table, in_hand: Sequence[Record] = ()) -> Snapshot:
    """The records `in_hand` may have been changed by an action that is not saved yet."""
    stored = _as_stored(table)
    if not in_hand:
        return stored
    numbers = {record.number for record in in_hand}
    rows = [row for row in stored.own.values() if row.number not in numbers]
    rows += [as_own_row(record) for record in in_hand if record.open and not record.removed]
    return snapshot.with_own_rows(snapshot.current(), sorted(rows, key=lambda row: row.number))


def _as_stored(table: Table) -> Snapshot:
    server = snapshot.current()
    if not table.rows_stamp:
        return server
    with _lock:
        held = _held.get(table.pk)
    if held is None or (held.stamp, held.catalog.stamp) != (table.rows_stamp, server.stamp):
        records = select(Record, table_id=table.pk, kind=ROW, open=True, removed=False)
        rows = [*map(as_own_row, sorted(records, key=lambda record: record.number))]
        held = _Held(table.rows_stamp, snapshot.with_own_rows(server, rows))
        with _lock:
            _held[table.pk] = held
    return held.catalog

"""A bookmark names the last entry that changed a page. After a restore, the same `seq` may be another entry."""

from __future__ import annotations

from django.utils.crypto import salted_hmac

from campaign.core import queries
from campaign.models import Entry, Table
from sheets.fields import number_in

NOWHERE = -1  # the place of a page whose log is not this table's any more


def bookmark_of(entry: Entry) -> str:
    # Keyed, since the reader may not be one who knows when this entry was made.
    digest = salted_hmac("bookmark", entry.time.isoformat(), algorithm="sha256").hexdigest()
    return f"{entry.seq}-{digest[:12]}"


def bookmark_at(table: Table, seq: int) -> str:
    entry = queries.first(Entry, table_id=table.pk, seq=seq)
    return bookmark_of(entry) if entry else "0"


def place_of(table: Table, after: int, bookmark: str | None) -> int:
    """A page says that it has reached `after`. The result is the `seq` from which to update it."""
    if not bookmark:
        return after
    seq = number_in(bookmark.partition("-")[0]) or 0
    return seq if seq <= after <= table.seq and bookmark == bookmark_at(table, seq) else NOWHERE

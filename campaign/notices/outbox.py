"""An action leaves a row for the sender, in the action's own transaction."""

from __future__ import annotations

from campaign.core import queries
from campaign.engine.hooks import IN_THE_TRANSACTION
from campaign.models import Entry, Table
from campaign.notices.models import Outbox


def leave_word(table: Table, entry: Entry) -> None:
    if table.subscribed:
        queries.save(Outbox(table_id=table.pk, seq=entry.seq))


IN_THE_TRANSACTION.append(leave_word)

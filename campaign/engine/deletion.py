from __future__ import annotations

import time

from campaign.engine.perform import writing
from campaign.models import Entry, Picture, Record, Roll, Seat, Table

AT_ONCE = 900


def delete_table(table: Table) -> None:
    """Nobody gets in after the first step. The log goes a little at a time, so that other tables play on."""
    with writing():
        Table.objects.filter(pk=table.pk).update(importing=True)  # if this is cut short, a later import clears it away
        Seat.objects.filter(table=table).delete()
    for picture in list(Picture.objects.filter(table=table).values_list("pk", flat=True)):
        with writing():
            Picture.objects.filter(pk=picture).delete()
    for model in (Entry, Roll, Record):
        rows = model._default_manager
        while len(some := list(rows.filter(table=table).values_list("pk", flat=True)[:AT_ONCE])) == AT_ONCE:
            start = time.monotonic()
            with writing():
                rows.filter(pk__in=some).delete()
            time.sleep(time.monotonic() - start)  # SQLite keeps no queue, so other writers need a gap
    with writing():
        table.delete()

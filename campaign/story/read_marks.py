"""Marks say how far each seat has read the chronicle and the discussion."""

from __future__ import annotations

from campaign.core.viewer import Viewer
from campaign.engine.perform import writing
from campaign.log.entries import entries
from campaign.models import ReadMark, Seat, Table

MOST_COUNTED = 99


def read_up_to(seat: Seat) -> dict[str, int]:
    """The marks are by view, and a view that the seat has never opened is missing."""
    return dict(ReadMark.objects.filter(seat=seat).values_list("view", "seq"))


def mark_read(seat: Seat, view: str, seq: int) -> None:
    """A mark never moves back, since a second browser may be behind."""
    seq = min(seq, seat.table.seq)
    with writing():
        mark, _is_new = ReadMark.objects.get_or_create(seat=seat, view=view, defaults={"seq": seq})
        ReadMark.objects.filter(pk=mark.pk, seq__lt=seq).update(seq=seq)


def unread(table: Table, viewer: Viewer, view: str, read: int) -> int:
    later = entries(table).filter(viewer.heard(), view=view, seq__gt=read, undone_by=None)
    return later.exclude(seat=viewer.seat)[:MOST_COUNTED].count()

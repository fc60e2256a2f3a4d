"""A table's pictures are rows. Whatever writes here must be called with the table locked."""

from __future__ import annotations

from django.db.models import Max, QuerySet, Sum

from campaign.models import Picture, Table
from campaign.pictures.decoding import Encoded
from rules.files import MEGABYTE, FileTooLarge
from rules.refusal import Phrase

TABLE_MEGABYTES = 100
MAX_PICTURES = 5000


def pictures_of(table: Table) -> QuerySet[Picture]:
    return Picture.objects.filter(table_id=table.pk, size__gt=0)


def bytes_used(table: Table) -> int:
    return pictures_of(table).aggregate(used=Sum("size"))["used"] or 0


def new_picture(table: Table, seat: int, encoded: Encoded) -> Picture:
    """The row is not yet saved."""
    size = len(encoded.image) + len(encoded.thumbnail)
    if bytes_used(table) + size > TABLE_MEGABYTES * MEGABYTE or pictures_of(table).count() >= MAX_PICTURES:
        cause = Phrase("A table keeps {limit} MB of pictures, or {count}. The GM can free some under Pictures.")
        raise FileTooLarge("no_room", cause, limit=TABLE_MEGABYTES, count=MAX_PICTURES)
    last = Picture.objects.filter(table_id=table.pk).aggregate(last=Max("number"))["last"] or 0
    return Picture(table=table, number=last + 1, seat=seat, size=size, **encoded._asdict())

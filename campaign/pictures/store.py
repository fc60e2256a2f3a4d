"""A table's pictures are rows. Whatever writes here must be called with the table locked."""

from __future__ import annotations

from collections.abc import Sequence

from django.db.models import Count, Max, QuerySet, Sum
from django.db.models.functions import Length

from campaign.models import Picture, Table
from campaign.pictures.decoding import Encoded
from rules.files import MEGABYTE, FileTooLarge
from rules.refusal import Phrase

TABLE_MEGABYTES = 100
MAX_PICTURES = 5000
SEAT_MEGABYTES, SEAT_PICTURES = 25, 1000  # A GM may use all of the table's room.


def pictures_of(table: Table) -> QuerySet[Picture]:
    return Picture.objects.filter(table_id=table.pk, size__gt=0)


def bytes_used(table: Table) -> int:
    return pictures_of(table).aggregate(used=Sum("size"))["used"] or 0


def check_share(table: Table, seat: int, encoded: Encoded) -> None:
    own = pictures_of(table).filter(seat=seat).aggregate(used=Sum("size", default=0), count=Count("pk"))
    if own["used"] + sum(map(len, encoded)) > SEAT_MEGABYTES * MEGABYTE or own["count"] >= SEAT_PICTURES:
        cause = Phrase("A player keeps {limit} MB of pictures, or {count}. The GM can free some under Pictures.")
        raise FileTooLarge("no_room", cause, limit=SEAT_MEGABYTES, count=SEAT_PICTURES)


def new_pictures(table: Table, seat: int, pictures: Sequence[Encoded]) -> list[Picture]:
    """The rows are not yet saved."""
    sizes = [len(one.image) + len(one.thumbnail) for one in pictures]
    is_too_much = bytes_used(table) + sum(sizes) > TABLE_MEGABYTES * MEGABYTE
    if is_too_much or pictures_of(table).count() + len(pictures) > MAX_PICTURES:
        cause = Phrase("A table keeps {limit} MB of pictures, or {count}. The GM can free some under Pictures.")
        raise FileTooLarge("no_room", cause, limit=TABLE_MEGABYTES, count=MAX_PICTURES)
    last = Picture.objects.filter(table_id=table.pk).aggregate(last=Max("number"))["last"] or 0
    return [
        Picture(table=table, number=number, seat=seat, size=size, **encoded._asdict())
        for number, (size, encoded) in enumerate(zip(sizes, pictures, strict=True), last + 1)
    ]


def new_picture(table: Table, seat: int, encoded: Encoded) -> Picture:
    return new_pictures(table, seat, [encoded])[0]


def numbers_of(table: Table, image: bytes) -> list[int]:
    """The table may have this very picture already, and more than once."""
    as_long = pictures_of(table).alias(length=Length("image")).filter(length=len(image)).order_by("number")
    return [number for number, data in as_long.values_list("number", "image").iterator(1) if bytes(data) == image]

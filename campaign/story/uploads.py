"""An upload is no action: nobody else learns of a picture until an action shows it."""

from __future__ import annotations

from campaign.core import queries
from campaign.engine.actions import SEATED
from campaign.engine.perform import Unseated, writing
from campaign.engine.rates import Rate
from campaign.models import Seat, Table
from campaign.pictures.decoding import encode
from campaign.pictures.store import check_share, new_picture
from rules.refusal import Forbidden, Phrase, Refusal

UPLOADING = Rate(120)


def upload(seat: Seat, data: bytes) -> int:
    """The picture is decoded before the table is locked. Its id is returned."""
    if seat.role not in SEATED:
        raise Forbidden("not_allowed", Phrase("This seat cannot do this."))
    if seat.table.archived:
        raise Refusal("archived", Phrase("This table is archived. The GM can bring it back in Settings."))
    UPLOADING.count(seat.token)
    encoded = encode(data)
    with writing():
        table = queries.first(Table, id=seat.table_id, for_update=True)
        if table is None or table.importing:
            raise Unseated
        if not seat.is_gm:
            check_share(table, seat.number, encoded)
        picture = new_picture(table, seat.number, encoded)
        picture.save()
    return picture.number

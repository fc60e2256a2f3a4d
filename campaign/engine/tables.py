"""Opening a table, and joining one."""

from __future__ import annotations

from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy

from campaign.core.games import GAMES
from campaign.core.table_settings import TABLE_FIELDS
from campaign.engine.perform import Unseated, perform, writing
from campaign.models import Group, Seat, Table
from rules.scene import Scene
from sheets.fields import MAX_NAME, Choice, clean


def create_table(
    *, game: str, name: str, user: User | None = None, gm_name: str = "GM", settings: dict[str, Any] | None = None
) -> Seat:
    """Returns the GM's seat."""
    fields = {"game": Choice(gettext_lazy("Game"), GAMES), "name": TABLE_FIELDS["name"]}
    values = clean(fields, {"game": game, "name": name})
    with writing():
        table = Table.objects.create(**values, settings=settings or {}, last_number=2)
        group = Group(table=table, number=2)
        group.scene = Scene()
        group.save()
        return Seat.objects.create(table=table, number=1, name=gm_name[:MAX_NAME], role=Seat.GM, owner=True, user=user)


def join_table(table: Table, *, name: str, key: str) -> Seat:
    done = perform(Seat(table=table, number=0, role=Seat.GUEST), "seat.join", {"name": name}, key)
    seat = done.play.get(Seat, done.entry.public["seat"])
    # Sending the form again must not bring back a seat whose link was revoked.
    if seat is None or seat.links > 1:
        raise Unseated
    return seat

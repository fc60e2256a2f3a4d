"""Tables are opened and joined."""

from __future__ import annotations

from typing import Any

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy

from campaign.core.games import GAMES
from campaign.core.table_settings import TABLE_FIELDS
from campaign.engine.perform import Unseated, perform, writing
from campaign.models import Group, Seat, Table, new_token
from rules.scene import Scene
from sheets.fields import MAX_NAME, Choice, clean

OWNER, FIRST_GROUP = 1, 2  # A table starts with the seat and the group that have these numbers.


def create_table(
    *,
    game: str,
    name: str,
    user: User | None = None,
    gm_name: str = "GM",
    settings: dict[str, Any] | None = None,
    key: str = "",
) -> Seat:
    """The GM's seat is returned. With a `key`, the same user's same request again returns the first seat."""
    fields = {"game": Choice(gettext_lazy("Game"), GAMES), "name": TABLE_FIELDS["name"]}
    values = clean(fields, {"game": game, "name": name})
    token = new_token()
    with writing():
        if key and user:
            User.objects.select_for_update().get(pk=user.pk)  # two requests that come at once take turns
            token = salted_hmac("new table", repr((user.pk, key, values)), algorithm="sha256").hexdigest()[:32]
            if first := Seat.objects.filter(token=token).first():
                return first
        settings = {**GAMES[values["game"]].new_table_settings, **(settings or {})}
        table = Table.objects.create(**values, settings=settings, last_number=FIRST_GROUP)
        group = Group(table=table, number=FIRST_GROUP)
        group.scene = Scene()
        group.save()
        return Seat.objects.create(
            table=table, number=OWNER, name=gm_name[:MAX_NAME], role=Seat.GM, owner=True, user=user, token=token
        )


def join_table(table: Table, *, name: str, key: str, ready: str = "") -> Seat:
    arguments = {"name": name, "ready": ready} if ready else {"name": name}
    return arrive(table, "seat.join", arguments, key)


def arrive(table: Table, action: str, arguments: dict[str, Any], key: str) -> Seat:
    """Someone who has no seat does an action that makes one."""
    done = perform(Seat(table=table, number=0, role=Seat.GUEST), action, arguments, key)
    seat = done.play.get(Seat, done.entry.public["seat"])
    # Sending the form again must not bring back a seat whose link was revoked.
    if seat is None or seat.links > 1:
        raise Unseated
    return seat

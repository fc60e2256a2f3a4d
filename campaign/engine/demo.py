"""Sample tables are played into being by the same actions as any other."""

from __future__ import annotations

import locale
import os
from typing import Any

from django.conf import settings as django_settings
from django.contrib.auth.models import User
from django.utils.translation import gettext, override

from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.engine.adventures import prepare_adventure
from campaign.engine.perform import perform, writing
from campaign.engine.tables import create_table, join_table
from campaign.models import Entry, Record, Seat, Table
from rules.catalog.models import in_readers_language
from sheets.models import Sheet
from sheets.settings import every_row_offered


class Demo:
    def __init__(self, game: str) -> None:
        self.game = game
        self.seats: dict[int, Seat] = {}

    def open(self, name: str, **settings: Any) -> None:
        self.seat = create_table(game=self.game, name=name, gm_name=gettext("GM"), settings=settings)
        Table.objects.filter(pk=self.seat.table_id).update(demo=True)

    def gm(self, action: str, **arguments: Any) -> Entry:
        return perform(self.seat, action, arguments).entry

    def player(self, name: str, **fields: Any) -> int:
        """A player is seated, and their sheet is returned."""
        done = perform(self.seat, "seat.add", {"name": name})
        sheet: int = done.entry.public["sheet"]
        self.seats[sheet] = done.play.find(Seat, number=done.entry.public["seat"])[0]
        self.by(sheet, "sheet.set", **fields)
        return sheet

    def adventure(self) -> list[int]:
        """The game's ready adventure is prepared, and its scenes are returned."""
        return prepare_adventure(self.seat)

    def ready(self, place: int) -> int:
        """A new player takes the character that the adventure offered in this place, whose sheet is returned."""
        table = Table.objects.get(pk=self.seat.table_id)
        offered = Record.objects.filter(table=table, kind="ready").order_by("number")[place]
        name = in_readers_language(offered.state["name"])
        seat = join_table(table, name=name, key="", ready=str(offered.number))
        sheet = Sheet.objects.get(table=table, seat=seat.number).number
        self.seats[sheet] = seat
        return sheet

    def by(self, sheet: int, action: str, **arguments: Any) -> Entry:
        return perform(self.seats[sheet], action, arguments).entry


def hosts_language() -> str:
    """The demo's names and scenes are stored as if typed in, so they are in one language: this computer's."""
    named = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    spoken = (named or locale.getlocale()[0] or "")[:2].lower()  # Windows says "Russian_Russia"
    return spoken if spoken in dict(django_settings.LANGUAGES) else django_settings.LANGUAGE_CODE


def add_demo_tables() -> None:
    with writing(), override(hosts_language()), every_row_offered():
        if not Table.objects.exists():
            for game in GAMES.values():
                with in_dialect_of(game):
                    game.demo(Demo(game.id))
        adopt_demo_tables()


def adopt_demo_tables() -> None:
    """The first account becomes the GM of the demo tables, so that they are on its home page."""
    if first := User.objects.order_by("pk").first():
        Seat.objects.filter(table__demo=True, owner=True, user=None).update(user=first)


def demo_seats() -> list[tuple[Seat, Seat | None]]:
    """Each demo table gives its GM's seat and one player's."""
    seats = Seat.objects.filter(table__demo=True, removed=False).select_related("table").order_by("table", "number")
    return [(gm, seats.filter(table=gm.table, role=Seat.PLAYER).first()) for gm in seats.filter(owner=True)]

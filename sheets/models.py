from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import msgspec
from django.db import models

from rules.catalog.models import in_readers_language
from rules.statuses import Status, with_status
from rules.style import Style


def stored(value: Any) -> Any:
    """A value of the rules becomes the JSON that the database will give back."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=str.__str__))  # a phrase is a subclass of str


class Piece(models.Model):
    """A piece is something on a table. Its `tracked` fields change only through an action, which logs the change."""

    table = models.ForeignKey("campaign.Table", models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()  # its id within the table, so that it survives an export
    removed = models.BooleanField(default=False)

    tracked: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="%(class)s_number")]

    def __hash__(self) -> int:
        return hash(self.number)  # a new piece has its number before it has a row


class Farewell(msgspec.Struct, frozen=True, omit_defaults=True):
    """A farewell says how a sheet last went out of the game."""

    dead: bool = True
    day: int | None = None
    scene: str = ""
    entry: int | None = None  # whose card tells of it
    last_words: str = ""


class Sheet(Piece):
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=80)
    notes = models.TextField(blank=True)
    bio = models.TextField(blank=True)
    portrait = models.PositiveIntegerField(null=True)  # a picture's id
    group = models.PositiveIntegerField()
    seat = models.PositiveIntegerField(null=True)
    locked = models.BooleanField(default=False)  # its player may not change its build
    retired = models.BooleanField(default=False)  # dead or gone: still readable, no longer played
    hidden = models.BooleanField(default=False)  # players do not know that it exists
    style_state = models.JSONField(default=dict)
    farewell_state = models.JSONField(default=dict)
    status_state = models.JSONField(default=list)
    body = models.JSONField(default=dict)  # the game's own part
    withheld = models.JSONField(default=list)  # changes made in private, which other players do not see yet

    tracked = (
        *("removed", "name", "notes", "bio", "portrait", "group", "seat"),
        *("locked", "retired", "hidden", "style_state", "farewell_state", "status_state", "body", "withheld"),
    )

    def __str__(self) -> str:
        return self.name

    @property
    def translations(self) -> dict[str, str]:
        """A sheet that came from a template, and has not been renamed since, has its name in each language."""
        names: dict[str, str] = self.body.get("names") or {}
        return names if self.name in names.values() else {}

    @property
    def shown_name(self) -> str:
        return in_readers_language(self.translations) or self.name

    @property
    def style(self) -> Style:
        return msgspec.convert(self.style_state, Style)

    @style.setter
    def style(self, style: Style) -> None:
        self.style_state = stored(style)

    @property
    def statuses(self) -> tuple[Status, ...]:
        return msgspec.convert(self.status_state, tuple[Status, ...]) if self.status_state else ()

    def has_status(self, *kinds: str) -> bool:
        return any(one.kind in kinds for one in self.statuses)

    def add_status(self, status: Status) -> None:
        self.status_state = stored(with_status(self.statuses, status))

    def end_statuses(self, ends: Callable[[Status], bool]) -> list[Status]:
        if ended := [*filter(ends, self.statuses)]:
            self.status_state = stored([one for one in self.statuses if one not in ended])
        return ended

    @property
    def farewell(self) -> Farewell:
        return msgspec.convert(self.farewell_state, Farewell)

    @farewell.setter
    def farewell(self, farewell: Farewell) -> None:
        self.farewell_state = stored(farewell)

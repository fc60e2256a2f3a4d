from __future__ import annotations

import msgspec
from django.conf import settings as django_settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from rules.scene import Scene
from sheets.models import Piece, stored


def new_token() -> str:
    """A token has only letters and digits: Markdown drops a link's last `_`, and a forum turns `--` into a dash."""
    return get_random_string(24)


class Table(models.Model):
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=80)
    day = models.PositiveIntegerField(default=1)
    settings = models.JSONField(default=dict)  # only those that the GM has set
    join_token = models.CharField(max_length=40, unique=True, default=new_token)
    chronicle_token = models.CharField(max_length=40, blank=True, db_index=True)  # of the read-only link, if any
    pitch_token = models.CharField(max_length=40, blank=True, db_index=True)  # of the page for applicants, if any
    seq = models.PositiveIntegerField(default=0)  # of the latest entry
    last_number = models.PositiveIntegerField(default=0)  # of the latest piece
    created = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    importing = models.BooleanField(default=False)  # and so not yet whole
    subscribed = models.BooleanField(default=False)  # somebody gets its notices
    demo = models.BooleanField(default=False)
    rows_stamp = models.CharField(max_length=16, blank=True)  # new after each change to its own catalog rows
    notes_stamp = models.CharField(max_length=16, blank=True)  # the same for its notebook

    tracked = ("name", "day", "settings", "archived")
    number = 0

    def __str__(self) -> str:
        return self.name


class Group(Piece):
    name = models.CharField(max_length=80, blank=True)
    scene_state = models.JSONField(default=dict)
    state = models.JSONField(default=dict)  # the game's own, such as a clock

    tracked = ("removed", "name", "scene_state", "state")

    def __str__(self) -> str:
        return self.name

    @property
    def scene(self) -> Scene:
        return msgspec.convert(self.scene_state, Scene)

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self.scene_state = stored(scene)


class Seat(Piece):
    GM, PLAYER, SCREEN, WAITING, GUEST = "gm", "player", "screen", "waiting", "guest"

    name = models.CharField(max_length=80)
    role = models.CharField(max_length=10)
    owner = models.BooleanField(default=False)  # the table's first GM, whom no co-GM can unseat
    token = models.CharField(max_length=40, unique=True, default=new_token)
    links = models.PositiveIntegerField(default=1)  # how many it has had: the log's stand-in for the token
    user = models.ForeignKey(django_settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    tracked = ("removed", "name", "role", "links")

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == self.GM


class Roll(Piece):
    """Later entries may change a roll. Its number is the `seq` of the entry that made it."""

    kind = models.CharField(max_length=40)
    sheet = models.PositiveIntegerField(null=True)
    slot = models.CharField(max_length=40)  # a sheet's next roll in the same slot closes this one
    day = models.PositiveIntegerField()
    scene = models.PositiveIntegerField()
    audience = models.CharField(max_length=10)
    readers = models.TextField(blank=True)
    open = models.BooleanField(default=True)  # the end of its scene or day closes it too: see `TableState.open_rolls`
    parent = models.PositiveIntegerField(null=True)  # the record that it counts for, such as a turn
    state = models.JSONField(default=dict)

    tracked = ("removed", "audience", "open", "parent", "state")

    class Meta(Piece.Meta):
        indexes = [
            models.Index(fields=["table", "open", "sheet"], name="open_rolls"),
            models.Index(fields=["table", "parent"], name="roll_parent"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Record(Piece):
    """A record is anything else that a game keeps on the table: a turn, a task, a saved game."""

    kind = models.CharField(max_length=40)
    group = models.PositiveIntegerField(null=True)
    sheet = models.PositiveIntegerField(null=True)
    parent = models.PositiveIntegerField(null=True)
    open = models.BooleanField(default=True)
    state = models.JSONField(default=dict)
    made_by = models.PositiveIntegerField(default=0)  # the `seq` of that entry

    tracked = ("removed", "group", "open", "state")

    class Meta(Piece.Meta):
        indexes = [
            models.Index(fields=["table", "kind", "open"], name="record_kind"),
            models.Index(fields=["table", "parent"], name="record_parent"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Entry(models.Model):
    """An entry is one line of the log. It holds a message id and values, so each reader gets their own language."""

    STORY, TALK = "story", "talk"

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    time = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=40)
    seat = models.PositiveIntegerField()
    sheet = models.PositiveIntegerField(null=True)
    roll = models.PositiveIntegerField(null=True)

    audience = models.CharField(max_length=10)
    readers = models.TextField(blank=True)  # " 3 7 ": the sheets, or for words the seats, of a limited audience
    message = models.CharField(max_length=40)
    public = models.JSONField(default=dict)  # for the whole audience
    personal = models.JSONField(default=dict)  # sheet → values for its player
    secret = models.JSONField(default=dict)  # for the GM

    changes = models.JSONField(default=list)  # [kind, id, path, before, after]; never sent to a player
    topics = models.TextField(blank=True)  # " sheet:3 roll:3 ": what pages must draw again
    refers = models.JSONField(default=list)  # earlier entries that this one builds on
    amends = models.JSONField(default=list)  # earlier entries whose cards this one alters
    revealed = models.BooleanField(default=False)
    undone_by = models.PositiveIntegerField(null=True)
    abandoned_by = models.PositiveIntegerField(null=True)  # the entry that took play back to before this one

    # Folded text in every language, as each kind of reader gets it; empty where it equals the public one.
    search_public = models.TextField(blank=True)
    search_personal = models.TextField(blank=True)
    search_secret = models.TextField(blank=True)

    # These two are worked out from the rest, as the words for search are.
    view = models.CharField(max_length=5, blank=True)  # STORY for the chronicle, TALK for the discussion
    pictures = models.TextField(blank=True)  # " 3 7 ": those that its card shows

    key = models.CharField(max_length=200, blank=True)
    digest = models.CharField(max_length=32, blank=True)  # of the request that carried the key

    tracked = ("public",)  # an edit changes an earlier entry's words

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["table", "seq"], name="entry_seq"),
            models.UniqueConstraint(fields=["table", "seat", "key"], condition=models.Q(key__gt=""), name="entry_key"),
        ]
        indexes = [
            models.Index(fields=["table", "roll"], name="entry_roll"),
            models.Index(fields=["table", "view", "seq"], name="entry_view"),
            models.Index(fields=["table", "pictures"], condition=models.Q(pictures__gt=""), name="entry_pictures"),
        ]

    def __str__(self) -> str:
        return f"{self.seq} {self.action}"

    @property
    def number(self) -> int:
        return self.seq


class Picture(models.Model):
    """A picture has no audience of its own. One that the GM has freed keeps its row, so its id is never used again."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveIntegerField()  # that uploaded it
    size = models.PositiveIntegerField()  # in bytes, with the thumbnail; 0 once freed
    thumbnail = models.BinaryField()
    image = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="picture_number")]

    def __str__(self) -> str:
        return f"picture {self.number}"


class TextUsed(models.Model):
    """It counts the characters that a seat has written. It is no state of the table, so no undo gives any back."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    characters = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"text of seat {self.seat_id}"


class ReadMark(models.Model):
    """A mark says how far a seat has read the chronicle or the discussion. No log, undo or export has it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    view = models.CharField(max_length=5)
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "view"], name="read_mark")]

    def __str__(self) -> str:
        return f"{self.view} {self.seq}"

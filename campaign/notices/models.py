"""These rows are not table state: they are in no log, undo or export."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from campaign.models import Seat, Table, new_token

PUSH, TELEGRAM, EMAIL, DISCORD = "push", "telegram", "email", "discord"


class Retried(models.Model):
    """Whatever is retried waits longer after each failure."""

    channel = models.CharField(max_length=10)
    address = models.TextField()  # an endpoint, a chat's id, an email address or a webhook
    not_before = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    failure = models.CharField(max_length=300, blank=True)  # the latest, with no address or token in it

    class Meta:
        abstract = True


class Subscription(Retried):
    """A subscription is one way to reach a seat. One with no seat is the table's feed."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    links = models.PositiveIntegerField(default=0)  # the seat's, when this was made: revoking its link ends this too
    keys = models.JSONField(default=dict)  # a browser's, for push
    name = models.CharField(max_length=120, blank=True)  # by which its owner knows it
    language = models.CharField(max_length=10)
    dropped = models.BooleanField(default=False)  # the other end refuses for good, and `failure` says how
    with_rolls = models.BooleanField(default=False)  # of a feed
    token = models.CharField(max_length=40, unique=True, default=new_token)  # for unsubscribing
    since = models.PositiveIntegerField(default=0)  # the table's `seq` when it began

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"


class Preferences(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    muted = models.JSONField(default=list)  # kinds of notice
    quiet_from = models.TimeField(null=True)
    quiet_to = models.TimeField(null=True)
    zone = models.CharField(max_length=60, default="UTC")

    def __str__(self) -> str:
        return f"preferences {self.pk}"


class Outbox(models.Model):
    """A table has moved on, or will have by a certain time. The sender works out whom that concerns."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField(null=True)  # of the entry; none for a deadline's alarm
    due = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"outbox {self.pk}"


class Notice(models.Model):
    """A notice is a reason to tell a subscriber. It holds no words: they are found when it is sent."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=100)  # of what is awaited, or of the entry
    seq = models.PositiveIntegerField(null=True)  # if it is about an entry
    made = models.DateTimeField(default=timezone.now)
    told = models.BooleanField(default=False)  # kept for as long as the thing is awaited, so that it is told once

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subscription", "key"], name="notice_key")]
        indexes = [models.Index(fields=["told", "subscription"], name="notice_told")]

    def __str__(self) -> str:
        return self.key


class Letter(Retried):
    """A letter is a message that somebody has asked for, such as a test or a way back. It is worded already."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, related_name="+")
    subject = models.CharField(max_length=200)
    text = models.TextField(blank=True)  # emptied once it is sent, since it may hold a way in
    link = models.TextField(blank=True)
    buttons = models.JSONField(default=list)  # Telegram's: [label, data]
    counted_as = models.CharField(max_length=100, blank=True)  # for the limits on how many may be asked for
    made = models.DateTimeField(default=timezone.now)
    sent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"letter {self.pk}"


class Ticket(models.Model):
    """A ticket is a code that works once: a way back to a seat, a link to a chat, a confirmation."""

    purpose = models.CharField(max_length=20)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    links = models.PositiveIntegerField(default=0)
    details = models.JSONField(default=dict)
    expires = models.DateTimeField()
    used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.purpose} {self.pk}"


class Lease(models.Model):
    """The lease names the one process that sends and polls."""

    holder = models.CharField(max_length=40)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.holder


class HostValue(models.Model):
    """The whole installation keeps these for notices, such as the bot's token and the keys for push."""

    name = models.CharField(max_length=40, primary_key=True)
    value = models.JSONField()

    def __str__(self) -> str:
        return self.name

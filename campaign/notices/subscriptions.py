"""A channel is linked to a seat or to a table's feed, and unlinked."""

from __future__ import annotations

from typing import Any

from django.db.models import F, Q, QuerySet

from campaign.core import queries
from campaign.core.state import TableState
from campaign.engine.perform import writing
from campaign.models import Seat, Table
from campaign.notices.models import EMAIL, TELEGRAM, Notice, Outbox, Preferences, Subscription
from campaign.notices.reasons import standing_reasons
from rules.refusal import Phrase, Refusal

MAX_FOR_ONE = 10


def standing() -> QuerySet[Subscription]:
    """Subscriptions of seats that have since been revoked or removed are left out."""
    is_seated = Q(seat=None) | Q(seat__removed=False, seat__links=F("links"))
    return Subscription.objects.filter(is_seated).select_related("seat", "table")


def working() -> QuerySet[Subscription]:
    return standing().filter(dropped=False)


def ways_back_to(seat: Seat) -> QuerySet[Subscription]:
    """Push is no way back: it reaches only a browser that has the seat already."""
    return working().filter(seat=seat, channel__in=(TELEGRAM, EMAIL))


def subscribe(table: Table, seat: Seat | None, channel: str, address: str, **details: Any) -> Subscription:
    """What awaits the seat at this moment counts as told: they have just seen it."""
    with writing():
        locked = queries.first(Table, id=table.pk, for_update=True)
        assert locked
        own = Subscription.objects.filter(table=locked, seat=seat)
        is_the_first = not working().filter(table=locked, seat=seat).exists()
        own.exclude(pk__in=working().values("pk")).filter(channel=channel).delete()
        own.filter(channel=channel, address=address).delete()
        if own.count() >= MAX_FOR_ONE:
            raise Refusal("too_many", Phrase("Unlink one first: {limit} is the most."), limit=MAX_FOR_ONE)
        made = own.create(
            table=locked,
            seat=seat,
            links=seat.links if seat else 0,
            channel=channel,
            address=address,
            since=locked.seq,
            **details,
        )
        if seat:
            reasons = standing_reasons(TableState(locked), seat)
            Notice.objects.bulk_create(
                Notice(subscription=made, kind=one.kind, key=one.key, told=True) for one in reasons
            )
            if is_the_first:
                Preferences.objects.filter(seat=seat).update(muted=[])
        Outbox.objects.create(table=locked)  # so that an open turn's deadline gets its alarm
        Table.objects.filter(pk=locked.pk).update(subscribed=True)
    return made


def unsubscribe(subscriptions: QuerySet[Subscription]) -> int:
    with writing():
        doomed = dict(subscriptions.values_list("pk", "table"))
        Subscription.objects.filter(pk__in=doomed).delete()
        for table_id in sorted(set(doomed.values())):
            queries.first(Table, id=table_id, for_update=True)
            if not Subscription.objects.filter(table_id=table_id).exists():
                Table.objects.filter(pk=table_id).update(subscribed=False)
    return len(doomed)


def drop(channel: str, address: str, cause: str) -> None:
    """Dropped subscriptions keep their rows, so that their owners can be told on the page."""
    with writing():
        gone = Subscription.objects.filter(channel=channel, address=address)
        Notice.objects.filter(subscription__in=gone).delete()
        gone.update(dropped=True, failure=cause)


def dropped_for(seat: Seat) -> QuerySet[Subscription]:
    own = Q(seat=seat) | Q(seat=None) if seat.is_gm else Q(seat=seat)
    return standing().filter(own, table_id=seat.table_id, dropped=True)


def follow_language(seat: Seat, language: str) -> None:
    """Notices come in the language that the seat last read its page in."""
    other = Subscription.objects.filter(seat=seat).exclude(language=language)
    if other.exists():
        with writing():
            other.update(language=language)

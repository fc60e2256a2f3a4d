"""What is due on one channel is sent, and the result is recorded."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from traceback import format_tb

from django.db import DatabaseError, close_old_connections
from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from campaign.core.dialects import in_dialect_of
from campaign.core.hosts import public_url
from campaign.core.links import seat_page
from campaign.core.state import TableState
from campaign.engine.perform import writing
from campaign.live.hub import HUB
from campaign.log.entries import entries
from campaign.models import Seat
from campaign.notices import tickets
from campaign.notices.channels import CHANNELS, discord
from campaign.notices.channels.outgoing import GoneError, MovedError, NotSentError, Parcel, TooSoonError, length
from campaign.notices.models import EMAIL, PUSH, Letter, Notice, Preferences, Retried, Subscription
from campaign.notices.quiet_hours import quiet_until
from campaign.notices.subscriptions import drop, standing, working
from campaign.notices.wording import as_one, feed_text, lines_for

# A burst has ended after this much quiet. One that goes on is sent after the longer time all the same.
LULL, LONGEST_BURST = timedelta(seconds=4), timedelta(seconds=30)
FIRST_PAUSE, LONGEST_PAUSE, LONGEST_ASKED = 2, 300, 24 * 3600  # seconds
AT_ONCE = 200

logger = logging.getLogger(__name__)


def letters_due() -> QuerySet[Letter]:
    return Letter.objects.filter(sent=False, not_before__lte=timezone.now())


def subscriptions_due() -> QuerySet[Subscription]:
    now = timezone.now()
    waiting = working().filter(not_before__lte=now, notices__told=False)
    timed = waiting.annotate(first=Min("notices__made"), last=Max("notices__made"))
    return timed.filter(Q(last__lte=now - LULL) | Q(first__lte=now - LONGEST_BURST))


def channels_due() -> set[str]:
    return {*letters_due().values_list("channel", flat=True), *(one.channel for one in subscriptions_due())}


def deliveries(channel: str) -> Iterator[Callable[[], None]]:
    """Each delivery reads its row afresh, since the one before it may have taken a while."""
    for letter in list(letters_due().filter(channel=channel).order_by("pk").values_list("pk", flat=True)):
        yield partial(_backing_off, Letter, _send_letter, letter)
    for subscription in list(subscriptions_due().filter(channel=channel).order_by("not_before")):
        yield partial(_backing_off, Subscription, _send_notices, subscription.pk)


def _backing_off(model: type[Letter | Subscription], send: Callable[[int], None], pk: int) -> None:
    """An unforeseen fault waits as any failure does. Its own words may name an address, so they are left out."""
    try:
        send(pk)
    except DatabaseError:
        raise
    except Exception as error:
        logger.error("A notice failed with %s:\n%s", type(error).__name__, "".join(format_tb(error.__traceback__)))
        if row := model.objects.filter(pk=pk).first():
            _record(partial(_note_failure, row, NotSentError(type(error).__name__), bool))


def _unsubscribing(subscription: Subscription | None) -> str:
    return f"{public_url()}/stop/{subscription.token}" if subscription and subscription.channel == EMAIL else ""


def _send_letter(pk: int) -> None:
    letter = Letter.objects.filter(pk=pk).select_related("subscription").first()
    if letter is None:
        return
    subscription = letter.subscription
    done = partial(Letter.objects.filter(pk=pk).update, sent=True, text="", link="", buttons=[])
    if subscription and not standing().filter(pk=subscription.pk).exists():
        _record(done)
        return
    keys, unsubscribe = subscription.keys if subscription else {}, _unsubscribing(subscription)
    _attempt(
        letter,
        Parcel(letter.address, letter.subject, letter.text, letter.link, keys, letter.buttons, unsubscribe),
        done,
    )


def _send_notices(pk: int) -> None:
    subscription = working().filter(pk=pk).first()
    if subscription is None:
        return
    state = TableState(subscription.table)
    notices = list(subscription.notices.filter(told=False).order_by("pk")[:AT_ONCE])
    with in_dialect_of(state.game, subscription.language):
        if subscription.seat:
            _tell_seat(state, subscription, subscription.seat, notices)
        else:
            _tell_feed(state, subscription, notices)


def _tell_seat(state: TableState, subscription: Subscription, seat: Seat, notices: Sequence[Notice]) -> None:
    preferences, done = Preferences.objects.filter(seat=seat).first() or Preferences(), partial(_settle, notices)
    lines = lines_for(state, seat, [one for one in notices if one.kind not in preferences.muted])
    if not lines or HUB.is_looking(seat.table_id, seat.number):
        _record(done)
    elif morning := quiet_until(preferences, timezone.now()):
        _record(partial(_put_off, subscription, morning))
    else:
        text, query = as_one(lines)
        # A pushed notice opens in the browser that has the seat. Any other may not, and an account signs in itself.
        if subscription.channel == PUSH or seat.user_id:
            link = f"{'' if subscription.channel == PUSH else public_url()}{seat_page(seat)}?{query}"
        else:
            link = tickets.way_back(seat, tickets.TWO_DAYS, query)
        subject = state.table.name
        if subscription.channel == EMAIL:
            subject = f"{subject}: {text.splitlines()[0]}"
        extras = {"unsubscribe": _unsubscribing(subscription), "tag": f"{seat.table_id}-{seat.number}"}
        _attempt(subscription, Parcel(subscription.address, subject, text, link, subscription.keys, (), **extras), done)


def _tell_feed(state: TableState, subscription: Subscription, notices: Sequence[Notice]) -> None:
    """Notices go in order, as many as fit one message of the stricter of the two services."""
    told = {one.seq: one for one in entries(state.table).filter(seq__in=[one.seq or 0 for one in notices])}
    texts: list[str] = []
    taken = []
    for notice in notices:
        text = feed_text(state, told.get(notice.seq or 0), with_rolls=subscription.with_rolls)
        if texts and length(discord.as_posted("\n\n".join([*texts, text]))) > discord.LONGEST:
            break
        texts += [text] if text else []
        taken.append(notice)
    if texts:
        _attempt(subscription, Parcel(subscription.address, "", "\n\n".join(texts)), partial(_settle, taken))
    else:
        _record(partial(_settle, taken))


def _settle(notices: Sequence[Notice]) -> None:
    rows = Notice.objects.filter(pk__in=[one.pk for one in notices])
    rows.exclude(seq=None).delete()
    rows.update(told=True)


def _put_off(row: Retried, until: datetime, **values: object) -> None:
    type(row)._default_manager.filter(pk=row.pk).update(not_before=until, **values)


def _attempt(row: Retried, parcel: Parcel, done: Callable[[], object]) -> None:
    try:
        CHANNELS[row.channel](parcel)
    except NotSentError as error:
        _record(partial(_note_failure, row, error, done))
    else:
        _record(done, partial(_put_off, row, timezone.now(), attempts=0, failure=""))


def _note_failure(row: Retried, error: NotSentError, done: Callable[[], object]) -> None:
    if isinstance(error, GoneError):
        done()
        drop(row.channel, row.address, str(error))
    elif isinstance(error, MovedError):
        for model in (Subscription, Letter):
            model.objects.filter(channel=row.channel, address=row.address).update(address=error.address)
    elif isinstance(error, TooSoonError):
        _put_off(row, timezone.now() + timedelta(seconds=error.retry_after or 0))
    else:
        pause = max(
            min(FIRST_PAUSE * 2 ** min(row.attempts, 20), LONGEST_PAUSE), min(error.retry_after or 0, LONGEST_ASKED)
        )
        _put_off(row, timezone.now() + timedelta(seconds=pause), attempts=row.attempts + 1, failure=str(error))


def _record(*writes: Callable[[], object]) -> None:
    """The write is retried until the database takes it, since giving up would send the message again."""
    while True:
        try:
            with writing():
                for write in writes:
                    write()
            return
        except DatabaseError:
            close_old_connections()
            time.sleep(1)

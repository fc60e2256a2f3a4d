"""Letters are messages that somebody asks for. Anyone can ask, so each sort has a limit."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.engine.perform import writing
from campaign.engine.rates import TooOften
from campaign.models import Seat
from campaign.notices import tickets
from campaign.notices.models import EMAIL, Letter, Subscription
from campaign.notices.subscriptions import ways_back_to
from rules.refusal import Phrase

A_DAY = timedelta(days=1)
TESTS_AN_HOUR = 10
WAYS_BACK_AN_HOUR = 3
# Mail to an address that nobody has confirmed: from one asker, to one address, and from the whole server.
UNCONFIRMED_A_DAY, TO_ONE_ADDRESS_A_DAY, IN_ALL_A_DAY = 5, 3, 200
UNCONFIRMED = "unconfirmed"


def _check_limit(limit: int, period: timedelta, **alike: Any) -> None:
    if Letter.objects.filter(made__gt=timezone.now() - period, **alike).count() >= limit:
        raise TooOften("too_often", Phrase("Too many of these have been sent lately. Try again later."))


def to_subscriber(subscription: Subscription, subject: str, text: str, link: str = "", counted_as: str = "") -> None:
    route = {"subscription": subscription, "channel": subscription.channel, "address": subscription.address}
    with writing():
        Letter.objects.create(subject=subject[:200], text=text, link=link, counted_as=counted_as, **route)


def send_test(subscription: Subscription, link: str = "") -> None:
    with writing():
        counted_as = f"test {subscription.table_id} {subscription.seat_id}"
        _check_limit(TESTS_AN_HOUR, tickets.AN_HOUR, counted_as=counted_as)
        to_subscriber(subscription, subscription.table.name, _("This is a test. Notices work."), link, counted_as)


def send_ways_back(seat: Seat) -> None:
    with writing():
        for subscription in ways_back_to(seat):
            counted_as = f"way back {subscription.pk}"
            _check_limit(WAYS_BACK_AN_HOUR, tickets.AN_HOUR, counted_as=counted_as)
            with in_dialect_of(GAMES[seat.table.game], subscription.language):
                text = _("This link seats you as {name}. It works once, for an hour. Give it to nobody else.")
                link = tickets.way_back(seat)
                to_subscriber(subscription, seat.table.name, text.format(name=seat.name), link, counted_as)


def send_email(address: str, subject: str, text: str, link: str, counted_as: str) -> None:
    with writing():
        _check_limit(TO_ONE_ADDRESS_A_DAY, A_DAY, address__iexact=address, counted_as__startswith=counted_as.split()[0])
        Letter.objects.create(
            channel=EMAIL, address=address, subject=subject, text=text, link=link, counted_as=counted_as
        )


def ask_to_confirm(address: str, asker: str, link: str) -> None:
    """The letter holds no user's words, so it is of no use to a spammer."""
    with writing():
        _check_limit(UNCONFIRMED_A_DAY, A_DAY, counted_as=f"{UNCONFIRMED} {asker}")
        _check_limit(IN_ALL_A_DAY, A_DAY, counted_as__startswith=UNCONFIRMED)
        text = _(
            "Somebody gave this address to Shirma, a table for role-playing games. If it was you, confirm it here."
        )
        text += " " + _("If it was not, do nothing: no more mail will come.")
        send_email(address, _("Confirm your address for Shirma"), text, link, f"{UNCONFIRMED} {asker}")

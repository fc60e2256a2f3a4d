"""The host is shown the state of notices."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Min

from campaign.notices.channels import CHANNELS
from campaign.notices.models import Letter, Notice, Subscription
from campaign.notices.subscriptions import working

MOST_FAILURES = 5


@dataclass(frozen=True)
class ChannelReport:
    channel: str
    linked: int
    dropped: int
    waiting: int
    oldest: datetime | None
    failures: list[str]
    next_try: datetime | None


def channel_reports() -> list[ChannelReport]:
    return [_report(channel) for channel in CHANNELS]


def _report(channel: str) -> ChannelReport:
    linked = working().filter(channel=channel)
    notices = Notice.objects.filter(told=False, subscription__in=linked)
    letters = Letter.objects.filter(channel=channel, sent=False)
    failing = [*linked.filter(pk__in=notices.values("subscription")).exclude(failure=""), *letters.exclude(failure="")]
    firsts = (rows.aggregate(first=Min("made"))["first"] for rows in (notices, letters))
    return ChannelReport(
        channel=channel,
        linked=linked.count(),
        dropped=Subscription.objects.filter(channel=channel, dropped=True).count(),
        waiting=notices.count() + letters.count(),
        oldest=min(filter(None, firsts), default=None),
        failures=sorted({one.failure for one in failing})[:MOST_FAILURES],
        next_try=min((one.not_before for one in failing), default=None),
    )

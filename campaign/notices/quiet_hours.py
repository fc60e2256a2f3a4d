"""Notices that fall due in a person's quiet hours wait for the morning."""

from __future__ import annotations

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from campaign.notices.models import Preferences


def quiet_until(preferences: Preferences, now: datetime) -> datetime | None:
    start, end = preferences.quiet_from, preferences.quiet_to
    if start is None or end is None:
        return None
    local = now.astimezone(ZoneInfo(preferences.zone))
    time = local.time()
    is_quiet = start <= time < end if start <= end else time >= start or time < end
    if not is_quiet:
        return None
    return datetime.combine(local.date() + timedelta(days=time >= end), end, local.tzinfo)

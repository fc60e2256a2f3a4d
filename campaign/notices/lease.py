"""Of several processes, the one that holds the lease sends and polls. A dead one's lapses by itself."""

from __future__ import annotations

import secrets
import time
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaign.engine.perform import writing
from campaign.notices.models import Lease

LASTS, RENEWED_AFTER = 30, 8  # seconds
MARGIN = 5  # the holder stops this long before anyone else may start


class Holder:
    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self.taken = 0.0

    @property
    def holds(self) -> bool:
        return self.taken > 0 and time.monotonic() - self.taken < LASTS - MARGIN

    def keep(self) -> bool:
        """The lease is taken if it is free, and renewed when that is due."""
        start, now = time.monotonic(), timezone.now()
        if self.holds and start - self.taken < RENEWED_AFTER:
            return True
        if Lease.objects.exclude(holder=self.name).filter(until__gt=now).exists():
            self.taken = 0
            return False
        with writing():
            Lease.objects.get_or_create(pk=1, defaults={"holder": "", "until": now})
            free = Lease.objects.filter(Q(holder=self.name) | Q(until__lte=now))
            is_ours = free.update(holder=self.name, until=now + timedelta(seconds=LASTS))
        self.taken = start if is_ours else 0
        return self.holds

    def let_go(self) -> None:
        if self.holds:
            self.taken = 0
            with writing():
                Lease.objects.filter(holder=self.name).update(until=timezone.now())

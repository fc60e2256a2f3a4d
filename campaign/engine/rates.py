"""Limits hold how often one seat may act, and one address may join. The counts live in this process's memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from time import monotonic

from rules.refusal import Phrase, Refusal


class TooOften(Refusal):
    status = 429


@dataclass
class Rate:
    a_minute: int
    minute: int = 0
    counts: Counter[Hashable] = field(default_factory=Counter)

    def count(self, who: Hashable) -> None:
        minute = int(monotonic() // 60)
        if minute != self.minute:
            self.minute, self.counts = minute, Counter()
        self.counts[who] += 1
        if self.counts[who] > self.a_minute:
            raise TooOften(
                "too_often",
                Phrase("Too many requests: the limit is {limit} a minute. Wait a moment."),
                limit=self.a_minute,
            )


ACTING = Rate(6000)
JOINING = Rate(120)
APPLYING = Rate(5)

"""What is added to an action's die."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

CAP = 30


class Part(Struct, frozen=True):
    source: str
    value: int
    capped: bool = True  # an ordinary modifier
    off: bool = False  # switched off for this roll


def ordinary(parts: Sequence[Part]) -> int:
    return sum(part.value for part in parts if part.capped and not part.off)


def total(parts: Sequence[Part]) -> int:
    return max(-CAP, min(CAP, ordinary(parts))) + sum(part.value for part in parts if not part.capped and not part.off)

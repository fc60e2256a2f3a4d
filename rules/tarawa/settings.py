"""The numbers that a GM may change for one table."""

from __future__ import annotations

from msgspec import Struct


class Settings(Struct, frozen=True):
    condition_start: int = 12
    morale_start: int = 12
    last_day: int = 3

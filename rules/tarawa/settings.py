"""The numbers that a GM may change for one table."""

from __future__ import annotations

from msgspec import Struct


class Settings(Struct, frozen=True):
    condition_start: int = 12
    morale_start: int = 12
    last_day: int = 3
    winded_at: int = 6
    winded_penalty: int = -10
    shaken_penalty: int = -10
    low_morale_at: int = 6
    low_morale_penalty: int = -10
    long_rest_minutes: int = 180
    long_rest_morale: int = 1
    night_morale: int = 2

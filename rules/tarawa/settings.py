"""A GM may change these numbers for one table."""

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
    open_groups: bool = True
    npc_luck: bool = True
    lucky_points: bool = False
    hatch_modifier: int = 10

    casualties_very_dangerous_heavy: tuple[str, ...] = ("killed", "killed", "grave", "grave")
    casualties_very_dangerous_middling: tuple[str, ...] = ("killed", "moderate", "moderate")
    casualties_very_dangerous_light: tuple[str, ...] = ("grave", "light")
    casualties_dangerous_heavy: tuple[str, ...] = ("killed", "moderate")
    casualties_dangerous_middling: tuple[str, ...] = ("grave", "light")
    casualties_dangerous_light: tuple[str, ...] = ("light", "shock")
    casualties_calm_heavy: tuple[str, ...] = ("shock",)
    casualties_calm_middling: tuple[str, ...] = ()
    casualties_calm_light: tuple[str, ...] = ()

    shock_from_shock: int = 1
    shock_from_light: int = 1
    shock_from_moderate: int = 2
    shock_from_grave: int = 4
    moderate_wound_condition: int = 2

    ladder_lucky: int = 1
    ladder_so_so: int = 0
    ladder_not_rolled: int = -1
    ladder_unlucky: int = -2
    ladder_careful: int = 1
    ladder_dangerous: int = -1
    ladder_right: int = 1
    ladder_wrong: int = -1
    ladder_pass: int = 1
    ladder_watched: int = 1
    ladder_watching: int = -1
    ladder_covered: int = 2
    ladder_covering: int = -1
    ladder_hatch: int = -1

"""In play each counter stops at its bounds, and suppression follows by itself."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from rules.tarawa.body import is_out_of_action, move_condition
from rules.tarawa.marine import COUNTERS, MAX_COUNTER, Marine
from rules.tarawa.mind import STEEL, Suppression, settle
from rules.tarawa.settings import Settings


def shift(marine: Marine, by: Mapping[str, int], settings: Settings) -> Marine:
    """Suppression is not checked here, so that several changes can be checked once with `settled`."""
    for counter, step in by.items():
        if counter == "condition":
            marine = move_condition(marine, step, settings)
        else:
            marine = replace(marine, **{counter: max(0, min(marine.score(counter) + step, MAX_COUNTER))})
    return marine if marine.shock else replace(marine, shock_minutes=0)


def settled(before: Marine, after: Marine) -> tuple[Marine, list[Suppression]]:
    return settle(after) if (after.stress, after.morale) != (before.stress, before.morale) else (after, [])


def move(marine: Marine, by: Mapping[str, int], settings: Settings) -> tuple[Marine, list[Suppression]]:
    return settled(marine, shift(marine, by, settings))


def steel(marine: Marine, settings: Settings) -> tuple[Marine, list[Suppression]]:
    return move(marine, {"morale": STEEL}, settings)


def steps(before: Marine, after: Marine) -> dict[str, int]:
    """A step says by how much a counter has moved, if it has."""
    return {name: step for name in COUNTERS if (step := after.score(name) - before.score(name))}


def warnings(marine: Marine, settings: Settings) -> list[str]:
    holds = {
        "out-of-action": is_out_of_action(marine),
        "spent": not marine.condition,
        "winded": 0 < marine.condition <= settings.winded_at,
        "fatigue": not marine.morale,
        "low-morale": 0 < marine.morale <= settings.low_morale_at,
        "shaken": marine.stress >= marine.morale,
    }
    return [name for name, true in holds.items() if true]

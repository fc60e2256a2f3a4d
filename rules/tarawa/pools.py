"""Attribute points: each is one reroll a day."""

from __future__ import annotations

from msgspec.structs import replace

from rules.refusal import Phrase as _
from rules.refusal import Refusal
from rules.tarawa.marine import ATTRIBUTES, Marine, Pool
from rules.tarawa.settings import Settings


def points_today(marine: Marine, attribute: str) -> int:
    return max(0, marine.score(attribute) - marine.pools[attribute].burned)


def points_left(marine: Marine, attribute: str) -> int:
    return max(0, points_today(marine, attribute) - marine.pools[attribute].spent)


def spend(marine: Marine, attribute: str) -> Marine:
    if not points_left(marine, attribute):
        raise Refusal("no_points", _("No {attribute} points are left today."), attribute=ATTRIBUTES[attribute])
    return _with_pool(marine, attribute, spent=marine.pools[attribute].spent + 1)


def burn(marine: Marine, attribute: str, day: int, settings: Settings) -> Marine:
    if day >= settings.last_day:
        raise Refusal("last_day", _("From day {day} on, points cannot be burned."), day=settings.last_day)
    return _with_pool(spend(marine, attribute), attribute, burned_today=marine.pools[attribute].burned_today + 1)


def new_day(marine: Marine) -> Marine:
    return replace(marine, pools={name: Pool(burned=p.burned + p.burned_today) for name, p in marine.pools.items()})


def _with_pool(marine: Marine, attribute: str, **values: int) -> Marine:
    return replace(marine, pools={**marine.pools, attribute: replace(marine.pools[attribute], **values)})

"""Each attribute point is one reroll a day."""

from __future__ import annotations

from msgspec.structs import replace

from rules.refusal import Phrase, Refusal
from rules.tarawa.marine import ATTRIBUTES, Marine, Pool
from rules.tarawa.settings import Settings


def points_today(marine: Marine, attribute: str) -> int:
    pool = marine.pools[attribute]
    return max(0, marine.score(attribute) - pool.burned) + pool.gifted


def points_left(marine: Marine, attribute: str) -> int:
    return max(0, points_today(marine, attribute) - marine.pools[attribute].spent)


def spend(marine: Marine, attribute: str) -> Marine:
    if not points_left(marine, attribute):
        raise Refusal("no_points", Phrase("No {attribute} points are left today."), attribute=ATTRIBUTES[attribute])
    return _use(marine, attribute, 1)


def _use(marine: Marine, attribute: str, points: int) -> Marine:
    """His own go first. A gift that is used is gone, so that it cannot be taken back as if it were whole."""
    pool = marine.pools[attribute]
    own = min(points, max(0, points_left(marine, attribute) - pool.gifted))
    return _with_pool(marine, attribute, spent=pool.spent + own, gifted=pool.gifted - (points - own))


def burn(marine: Marine, attribute: str, day: int, settings: Settings) -> Marine:
    if day >= settings.last_day:
        raise Refusal("last_day", Phrase("From day {day} on, points cannot be burned."), day=settings.last_day)
    return _with_pool(spend(marine, attribute), attribute, burned_today=marine.pools[attribute].burned_today + 1)


def give_luck(giver: Marine, comrade: Marine, points: int) -> tuple[Marine, Marine]:
    if points > points_left(giver, "luck"):
        raise Refusal("no_points", Phrase("Luck points left to give: {left}."), left=points_left(giver, "luck"))
    return (
        _use(giver, "luck", points),
        _with_pool(comrade, "luck", gifted=comrade.pools["luck"].gifted + points),
    )


def set_burned(marine: Marine, attribute: str, burned: int) -> Marine:
    """In a campaign that is moved in, these points were burned before today."""
    if burned > marine.score(attribute):
        cause = Phrase("{attribute} is {score}, so no more than that can be burned.")
        raise Refusal("bad_argument", cause, attribute=ATTRIBUTES[attribute], score=marine.score(attribute))
    pool = marine.pools[attribute]
    return _with_pool(marine, attribute, burned=burned, burned_today=0, spent=pool.spent - pool.burned_today)


def set_left(marine: Marine, attribute: str, left: int) -> Marine:
    pool = marine.pools[attribute]
    most = max(0, marine.score(attribute) - pool.burned - pool.burned_today)
    if left > most and attribute != "luck":
        cause = Phrase("{attribute} can have {most} points left at most.")
        raise Refusal("bad_argument", cause, attribute=ATTRIBUTES[attribute], most=most)
    return _with_pool(marine, attribute, gifted=max(0, left - most), spent=pool.burned_today + max(0, most - left))


def new_day(marine: Marine) -> Marine:
    return replace(marine, pools={name: Pool(burned=p.burned + p.burned_today) for name, p in marine.pools.items()})


def _with_pool(marine: Marine, attribute: str, **values: int) -> Marine:
    return replace(marine, pools={**marine.pools, attribute: replace(marine.pools[attribute], **values)})

"""At a turn's end time passes, then prices and changes fall due, then wounds. Suppression is checked once."""

from __future__ import annotations

from msgspec import Struct

from rules.tarawa import body, counters, turn
from rules.tarawa.marine import LastingState, Marine
from rules.tarawa.mind import Suppression
from rules.tarawa.rest import Spell, pass_time
from rules.tarawa.settings import Settings
from rules.tarawa.turn import Option


class Wound(Struct, frozen=True):
    shock: int
    state: LastingState | None


class Due(Struct, frozen=True):
    """All this falls on one marine."""

    minutes: int = 0
    activity: str = "none"
    unpaid: Option | None = None
    failed: Option | None = None
    stress: int = 0
    morale: int = 0
    wounds: tuple[Wound, ...] = ()


def end_turn(marine: Marine, due: Due, settings: Settings) -> tuple[Marine, list[Suppression]]:
    rested, earlier = pass_time(marine, due.minutes, Spell(due.activity), settings)
    marine = rested
    if due.unpaid:
        marine = turn.after_the_price(marine, turn.within_means(marine, due.unpaid), settings)
    if due.failed:
        marine = turn.after_a_failure(marine, due.failed, settings)
    marine = counters.shift(marine, {"stress": due.stress, "morale": due.morale}, settings)
    for wound in due.wounds:
        marine = body.afflict(marine, wound.state, settings) if wound.state else marine
        marine = counters.shift(marine, {"shock": wound.shock}, settings)
    marine, suppressions = counters.settled(rested, marine)
    return marine, [*earlier, *suppressions]

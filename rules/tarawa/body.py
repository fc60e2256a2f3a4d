"""Condition falls with exertion and pushing on, and lasting states lower its maximum."""

from __future__ import annotations

import math
from fractions import Fraction

from msgspec.structs import replace

from rules import lists
from rules.refusal import Phrase, Refusal
from rules.tarawa.load import load
from rules.tarawa.marine import LastingState, Marine, Rest
from rules.tarawa.settings import Settings

PUSH_ON = 2


def max_condition(marine: Marine, settings: Settings) -> int:
    full = settings.condition_start
    lost = sum(state.points + math.ceil(full * Fraction(state.share or 0)) for state in marine.states)
    return max(0, full - lost)


def move_condition(marine: Marine, by: int, settings: Settings) -> Marine:
    return replace(marine, condition=max(0, min(marine.condition + by, max_condition(marine, settings))))


def exertion_cost(marine: Marine) -> int:
    return 1 + load(marine) // 2


def exert(marine: Marine) -> Marine:
    """A man with any Condition left can run himself down to nothing."""
    if is_out_of_action(marine):
        raise Refusal("out_of_action", Phrase("A marine who is out of action cannot exert himself."))
    if not marine.condition:
        raise Refusal("spent", Phrase("At Condition 0 a marine can only crawl or trudge."))
    return replace(marine, condition=max(0, marine.condition - exertion_cost(marine)), rest=Rest())


def push_on(marine: Marine, settings: Settings) -> Marine:
    if marine.condition >= max_condition(marine, settings):
        raise Refusal("not_tired", Phrase("Condition is already at its maximum."))
    return move_condition(marine, PUSH_ON, settings)


def afflict(marine: Marine, state: LastingState, settings: Settings) -> Marine:
    states = lists.put(marine.states, replace(state, id=lists.next_id(marine.states)))
    return move_condition(replace(marine, states=states), 0, settings)


def relieve(marine: Marine, state_id: int) -> Marine:
    """The maximum returns, and rest does the remainder."""
    return replace(marine, states=lists.without(marine.states, state_id))


def is_out_of_action(marine: Marine) -> bool:
    return any(state.out_of_action for state in marine.states)

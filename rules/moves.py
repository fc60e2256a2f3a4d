"""Games of moves share these: bands of totals, the choices that an outcome brings, bonuses and holds."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Protocol, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from rules import lists
from rules.dice.distribution import ways_of
from rules.refusal import Phrase, Refusal

Words = dict[str, str]  # by language
Starts = tuple[int, ...]  # the lowest total of each band but the first, in rising order
USUAL_STARTS = (7, 10)
OUTCOMES = {"miss": Phrase("Miss"), "partial": Phrase("Partial success"), "full": Phrase("Full success")}


def band_of(total: int, starts: Starts) -> int:
    return bisect_right(starts, total)


@lru_cache(2000)
def band_odds(formula: str, modifier: int, starts: Starts) -> tuple[Fraction, ...]:
    """The result is empty for a formula whose odds would take too long to count."""
    ways, weights = ways_of(formula), [0] * (len(starts) + 1)
    if not ways:
        return ()
    for total, weight in ways.items():
        weights[band_of(total + modifier, starts)] += weight
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


class Part(Struct, frozen=True, omit_defaults=True):
    """A part is one thing added to the dice."""

    source: str
    value: int
    name: Words = field(default_factory=dict)  # of the perk, bonus or helper


class Bonus(Struct, frozen=True):
    """A bonus is kept for a later roll."""

    id: int
    scene: int
    text: Words
    value: int = 0
    lasts: str = "once"


class Hold(Struct, frozen=True):
    """A hold may be spent so many more times, each on one of its questions or options."""

    id: int
    scene: int
    move: Words
    questions: tuple[Words, ...]
    left: int


def with_one_spent(holds: tuple[Hold, ...], held: Hold) -> tuple[Hold, ...]:
    return lists.put(holds, replace(held, left=held.left - 1)) if held.left > 1 else lists.without(holds, held.id)


class Listed(Protocol):
    """A move lists these. One whose mode is "automatic" always happens, and a "pick" or an "optional" one may."""

    @property
    def mode(self) -> str: ...

    def follows(self, outcome: str) -> bool: ...


L = TypeVar("L", bound=Listed)


def offered(listed: Sequence[L], outcome: str, *modes: str) -> dict[int, L]:
    """Consequences are offered by their place in the list, from 1."""
    return {place: one for place, one in enumerate(listed, 1) if one.follows(outcome) and one.mode in modes}


def picks_needed(listed: Sequence[L], outcome: str, picks: Mapping[str, int]) -> int:
    return min(picks.get(outcome, 1), len(offered(listed, outcome, "pick")))


def follow(
    listed: Sequence[L], outcome: str, picks: Mapping[str, int], chosen: Sequence[int], *, partly: bool = False
) -> list[L]:
    """`partly` is for a preview, when not all the picks may have been made."""
    open_to_choice, needed = offered(listed, outcome, "pick", "optional"), picks_needed(listed, outcome, picks)
    if set(chosen) - open_to_choice.keys():
        raise Refusal("no_such_choice", Phrase("That choice does not belong to this outcome."))
    ticked = [open_to_choice[place] for place in sorted(set(chosen))]
    picked = sum(one.mode == "pick" for one in ticked)
    if picked > needed or (picked < needed and not partly):
        raise Refusal("wrong_picks", Phrase("Choices to pick: {needed}."), needed=needed)
    return [*offered(listed, outcome, "automatic").values(), *ticked]

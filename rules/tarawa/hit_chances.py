"""Each marine's chance to be hit is exact, over every way in which the dice that are still to come can fall."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from rules.tarawa.casualties import victim_rung
from rules.tarawa.ladder import Standing

MOST_WORK = 30_000  # ladders looked at, which is a few hundredths of a second
_RUNGS = {rung: faces / 100 for rung, faces in Counter(map(victim_rung, range(1, 101))).items()}

Prospect = Sequence[tuple[Standing, float]]  # where one marine may come to stand, and the chance of each


class TooManyWays(Exception):
    pass


class Peers(NamedTuple):
    """Peers are marines whom the ladder cannot tell apart. One who covers or is covered has no peer."""

    score: int
    exposure: int
    sheet: int = 0
    shields: int = 0  # the sheet whose hit he would take


Ladder = tuple[tuple[Peers, int], ...]  # with how many of each are left


def chances(prospects: Sequence[Prospect], casualties: Mapping[int, float]) -> dict[int, float]:
    """The chances are by sheet. `casualties` has the chance of each number of them."""
    linked = {sheet for ways in prospects for one, _chance in ways if one.covers for sheet in (one.sheet, one.covers)}
    alike: dict[tuple[tuple[Peers, float], ...], list[int]] = defaultdict(list)
    for ways in prospects:
        alike[tuple((_peers(one, linked), chance) for one, chance in ways)].append(ways[0][0].sheet)
    most = min(max(casualties, default=0), len(prospects))
    ladders = prod(comb(len(sheets) + len(ways) - 1, len(sheets)) for ways, sheets in alike.items())
    if ladders * (most + 1) ** 3 > MOST_WORK:
        raise TooManyWays

    found: dict[int, float] = dict.fromkeys((ways[0][0].sheet for ways in prospects), 0.0)
    for spreads in product(*(_spreads(ways, len(sheets)) for ways, sheets in alike.items())):
        everyone = sum((spread for spread, _chance in spreads), Counter[Peers]())
        hit = _share_hit(tuple(everyone.items()), tuple(casualties.items()))
        weight = prod(chance for _spread, chance in spreads)
        for (spread, _chance), sheets in zip(spreads, alike.values(), strict=True):
            each = weight * sum(hit[peers] * count for peers, count in spread.items()) / len(sheets)
            for sheet in sheets:
                found[sheet] += each
    return found


def _peers(one: Standing, linked: set[int]) -> Peers:
    if one.sheet not in linked:
        return Peers(one.score, one.exposure)
    return Peers(one.score, one.exposure, one.sheet, (one.covers or 0) if one.has("unlucky") else 0)


def _spreads(ways: Sequence[tuple[Peers, float]], count: int) -> list[tuple[Counter[Peers], float]]:
    """A spread is one way in which so many marines with the same prospects can fall among them."""
    spreads = []
    for fallen in combinations_with_replacement(range(len(ways)), count):
        orders = factorial(count) // prod(map(factorial, Counter(fallen).values()))
        spreads.append((Counter(ways[way][0] for way in fallen), orders * prod(ways[way][1] for way in fallen)))
    return spreads


@lru_cache(maxsize=1024)
def _share_hit(start: Ladder, casualties: tuple[tuple[int, float], ...]) -> dict[Peers, float]:
    """The share is the chance for any one of each kind of peers."""
    hit, ladders = dict.fromkeys(dict(start), 0.0), {start: 1.0}
    for casualty in range(max((count for count, _chance in casualties), default=0)):
        comes = sum(chance for count, chance in casualties if count > casualty)
        following: dict[Ladder, float] = defaultdict(float)
        for ladder, chance in ladders.items():
            for struck, share in _struck(ladder):
                hit[struck] += comes * chance * share
                left = ((peers, count - (peers == struck)) for peers, count in ladder)
                following[tuple(one for one in left if one[1])] += chance * share
        if len(ladders := following) > MOST_WORK // 10:
            raise TooManyWays
    return {peers: hit[peers] / count for peers, count in start}


def _struck(ladder: Ladder) -> Iterator[tuple[Peers, float]]:
    """This mirrors one step of `casualties.distribute`."""
    scores = sorted({peers.score for peers, _count in ladder})
    for rung, chance in _RUNGS.items() if ladder else ():
        there = [one for one in ladder if one[0].score == scores[min(rung, len(scores) - 1)]]
        least = min(peers.exposure for peers, _count in there)
        first = {peers: count for peers, count in there if peers.exposure == least}
        for victim, count in first.items():
            shields = (peers for peers, _count in ladder if victim.sheet and peers.shields == victim.sheet)
            yield next(shields, victim), chance * count / sum(first.values())

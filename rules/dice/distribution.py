"""Each total of a formula has its chance. Dice that explode are followed until less than 10⁻¹² is left."""

from __future__ import annotations

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import count

from rules.dice.formula import Brackets, Part, Product, Term
from rules.dice.notation import read

MOST_STEPS = 300_000
NEGLIGIBLE = Fraction(1, 10**12)
Ways = Counter[int]  # total → its weight among all the totals


class TooCostly(Exception):
    pass


class _Counting:
    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise TooCostly

    def joined(self, first: Ways, second: Ways, join: Callable[[int, int], int] = operator.add) -> Ways:
        self.spend(len(first) * len(second))
        ways = Ways()
        for one, weight in first.items():
            for other, its_weight in second.items():
                ways[join(one, other)] += weight * its_weight
        return ways

    def kept(self, dice: int, faces: range, keep: int) -> Ways:
        """The first `keep` dice count, in the order of the `faces`."""
        if keep >= dice:
            return reduce(self.joined, [Ways(faces)] * dice, Ways([0]))
        states = Counter({(0, 0): 1})  # how many dice are placed, and the sum of those that count
        for face in faces:
            self.spend(len(states) * dice)
            before, states = states, Counter()
            for (placed, total), weight in before.items():
                for more in range(dice - placed + 1):
                    counted = max(0, min(more, keep - placed))
                    states[placed + more, total + counted * face] += weight * math.comb(dice - placed, more)
        return Ways({total: weight for (placed, total), weight in states.items() if placed == dice})

    def pool(self, term: Term, faces: range, extra: int) -> Ways:
        """`extra` dice have exploded, and show the highest face beside the term's own dice."""
        dice = term.count + extra
        keep = dice if not term.pick else term.picked if term.pick[0] == "k" else dice - term.picked
        keeps_low = term.pick in ("kl", "dh")
        highest = max(0, keep - term.count) if keeps_low else min(keep, extra)
        ways = self.kept(term.count, faces if keeps_low else faces[::-1], keep - highest)
        return Ways({total + highest * term.sides: weight for total, weight in ways.items()})

    def explosions(self, term: Term) -> Iterator[Fraction]:
        """The chances that no die explodes, that one does, and so on."""
        again, left = Fraction(1, term.sides), Fraction(1)
        for extra in count():
            self.spend(term.count)
            yield (chance := math.comb(term.count + extra - 1, extra) * again**extra * (1 - again) ** term.count)
            if (left := left - chance) < NEGLIGIBLE:
                return

    def of_term(self, term: Term) -> Ways:
        if not term.sides:
            return Ways([term.count])
        if not term.explodes:
            return self.pool(term, range(-1, 2) if term.fudge else range(1, term.sides + 1), 0)
        chances, ways = list(self.explosions(term)), Ways()
        scale = math.lcm(*(chance.denominator for chance in chances))
        for extra, chance in enumerate(chances):
            for total, weight in self.pool(term, range(1, term.sides), extra).items():
                ways[total] += weight * int(chance * scale)
        return ways

    def of(self, part: Part) -> Ways:
        if isinstance(part, Term):
            ways = self.of_term(part)
        elif isinstance(part, Product):
            ways = reduce(lambda one, other: self.joined(one, other, operator.mul), map(self.of, part.parts))
        else:
            ways = reduce(self.joined, map(self.of, part.parts))
        return Ways({part.sign * total: weight for total, weight in ways.items()})


@lru_cache(200)
def ways_of(formula: str) -> Ways | None:
    """A formula that has too many ways to fall gives None."""
    try:
        return _Counting().of(Brackets(1, read(formula).terms))
    except TooCostly:
        return None

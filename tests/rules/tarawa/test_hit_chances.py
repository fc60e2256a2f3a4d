"""The chances on the ladder, against every way in which `distribute` itself can go."""

import random
from collections import Counter
from itertools import product
from math import prod

import pytest

from rules.tarawa.casualties import distribute
from rules.tarawa.hit_chances import TooManyWays, chances
from rules.tarawa.ladder import Standing
from tests import dom

VICTIM_DICE = {75: 0.75, 95: 0.2, 100: 0.05}


class Fork(Exception):
    pass


class Script:
    """Dice that follow a list, and say how they could go on once it runs out."""

    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides):
        if not self.faces:
            raise Fork(VICTIM_DICE if sides == 100 else dict.fromkeys(range(1, sides + 1), 1 / sides))
        return self.faces.pop(0)


def every_way(standings, count, faces=(), chance=1.0):
    dice = Script(faces)
    try:
        return Counter({hit.sheet: chance for hit in distribute(standings, ["light"] * count, dice, dice)})
    except Fork as fork:
        ways = (every_way(standings, count, (*faces, face), chance * share) for face, share in fork.args[0].items())
        return sum(ways, Counter())


@pytest.mark.parametrize("seed", range(25))
def test_the_chances_are_exact(seed):
    luck = random.Random(seed)
    sheets = range(1, luck.randint(2, 6))

    def prospect(sheet):
        covers = luck.choice([None, None, *(one for one in sheets if one != sheet)])
        exposure, steps = luck.randrange(2), [(band, luck.randint(-1, 1)) for band in ("unlucky", "lucky")]
        ways = [Standing(sheet, (step,), exposure, covers) for step in steps]
        return [(ways[0], 0.3), (ways[1], 0.7)] if luck.random() < 0.4 else [(luck.choice(ways), 1.0)]

    prospects, casualties, expected = [prospect(sheet) for sheet in sheets], {0: 0.2, 1: 0.3, 3: 0.5}, Counter()
    for ways in product(*prospects):
        for count, share in casualties.items():
            expected += every_way([one for one, _ in ways], count, chance=share * prod(chance for _, chance in ways))
    assert chances(prospects, casualties) == pytest.approx({sheet: expected[sheet] for sheet in sheets})


def test_too_much_work_is_declined():
    crowd = [[(Standing(sheet, (("luck", step),)), 1 / 3) for step in range(3)] for sheet in range(200)]
    with pytest.raises(TooManyWays):
        chances(crowd, {4: 1.0})


def test_the_gm_alone_sees_them(gm, ann, bob):
    gm.do("scene.start", title="The reef", danger="calm")
    gm.do("tarawa.turn.open")
    ann.do("tarawa.luck", purpose="consequences", dice=[90])
    # Someone is hit on the group's luck of 1 to 39, and it is the bottom rung three times in four.
    assert dom.texts(gm.page(), ".rung li > b") == ["10%", "29%"]
    assert not dom.select(ann.page(), ".rung li > b")

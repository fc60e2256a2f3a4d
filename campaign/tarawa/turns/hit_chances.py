"""The board shows what resolving the turn now would mean for each marine."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

from campaign.tarawa.turns.board import CONSEQUENCES, Board
from rules.dice.odds import percent
from rules.scene import UNKNOWN
from rules.tarawa import casualties
from rules.tarawa.hit_chances import TooManyWays, chances
from rules.tarawa.rolls import LUCKY_FROM, SO_SO_FROM, LuckRoll, band, luck_odds
from sheets.tarawa.marine import rulings

_A_DIE_IN_EACH_BAND = (1, SO_SO_FROM, LUCKY_FROM)


def hit_chances(board: Board) -> dict[int, int]:
    """Chances are in percent, by sheet. With no danger to roll against, they are those if exactly one man is hit."""
    settings, scene, odds = rulings(board.state.settings), board.group.scene, luck_odds()
    places, turn = board.places(), board.turn
    board.give_the_default(places, turn)
    unrolled = [place for place in places if settings.npc_luck and place.is_npc and CONSEQUENCES not in place.luck]
    prospects = {one.sheet: [(one, 1.0)] for one in board.standings(places)}
    npcs = {place.sheet.number for place in unrolled} & prospects.keys()
    prospects |= {sheet: [] for sheet in npcs}
    for die in _A_DIE_IN_EACH_BAND if npcs else ():
        for place in unrolled:
            place.luck[CONSEQUENCES] = LuckRoll(CONSEQUENCES, die)
        for one in board.standings(places):
            if one.sheet in npcs:
                prospects[one.sheet].append((one, float(odds[band(die)])))

    counts: dict[int, float] = defaultdict(float)
    danger = scene.secret_danger or scene.danger
    for die in _A_DIE_IN_EACH_BAND:
        count = 1 if danger == UNKNOWN else len(casualties.casualties_for(danger, die, settings))
        counts[count] += float(odds[band(die)])
    try:
        found = chances(list(prospects.values()), counts)
    except TooManyWays:
        return {}
    return {sheet: percent(Fraction(round(chance, 9))) for sheet, chance in found.items()}

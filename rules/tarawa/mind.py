"""Adrenaline, suppression and steeling oneself move Stress and Morale."""

from __future__ import annotations

from msgspec.structs import replace

from rules.refusal import Phrase, Refusal
from rules.tarawa.marine import Marine, Rush, half_up

BREAKING_MARGIN = 4
LEAST_ADRENALINE = 4
STEEL = 2
EASY_INSPIRATION_ALONE = 2
EASY_INSPIRATION_IN_GROUP = 1

Suppression = tuple[int, int, int, int]  # Stress and Morale before, then after


def _suppressed(marine: Marine) -> Marine:
    morale_lost = max(2, -(-marine.morale // 4))
    return replace(marine, stress=marine.stress - half_up(marine.stress), morale=max(0, marine.morale - morale_lost))


def is_breaking(stress: int, morale: int) -> bool:
    return stress >= morale + BREAKING_MARGIN


def settle(marine: Marine, *, by_choice: bool = False) -> tuple[Marine, list[Suppression]]:
    """A marine suppresses for as long as Stress stands at Morale + 4. Whatever moves either must call this."""
    steps: list[Suppression] = []
    while is_breaking(marine.stress, marine.morale) or (by_choice and not steps):
        before, marine = marine, _suppressed(marine)
        steps.append((before.stress, before.morale, marine.stress, marine.morale))
    return marine, steps


def suppress(marine: Marine) -> tuple[Marine, list[Suppression]]:
    if not marine.stress:
        raise Refusal("no_stress", Phrase("There is no Stress to suppress."))
    return settle(marine, by_choice=True)


def adrenaline_bonus(points: int) -> int:
    return points // 3 * 5


def adrenaline(marine: Marine, points: int, scene: int) -> Marine:
    if marine.stress < LEAST_ADRENALINE:
        raise Refusal("too_calm", Phrase("Adrenaline needs Stress of 4 or more."))
    if not LEAST_ADRENALINE <= points <= marine.stress:
        raise Refusal("bad_adrenaline", Phrase("Shed from 4 Stress up to all of it: {stress}."), stress=marine.stress)
    dropped = min(points, marine.condition)
    earlier = rush_in(marine, scene)
    return replace(
        marine,
        stress=marine.stress - points,
        condition=marine.condition - dropped,
        adrenaline_debt=marine.adrenaline_debt + dropped,
        rush=Rush(scene, earlier.bonus + adrenaline_bonus(points), earlier.dropped + dropped),
    )


def rush_in(marine: Marine, scene: int) -> Rush:
    return marine.rush if marine.rush and marine.rush.scene == scene else Rush(scene, 0, 0)


def is_hard_to_inspire(by: int, marines: int) -> bool:
    return by > (EASY_INSPIRATION_ALONE if marines == 1 else EASY_INSPIRATION_IN_GROUP)

"""These rules decide who is hit, and how badly."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from rules.dice.source import Dice
from rules.refusal import Phrase, Refusal
from rules.tarawa.ladder import Standing, rungs
from rules.tarawa.rolls import band
from rules.tarawa.settings import Settings

GRADES = {  # the worst first
    "killed": Phrase("Killed"),
    "grave": Phrase("Grave wound"),
    "moderate": Phrase("Moderate wound"),
    "light": Phrase("Light wound"),
    "shock": Phrase("Shock and other trouble"),
}
SEVERITIES = {"heavy": Phrase("heavy losses"), "middling": Phrase("middling losses"), "light": Phrase("light losses")}
_ORDER = list(GRADES)


class Hit(Struct, frozen=True):
    sheet: int
    grade: str
    casualty: str  # the grade before the ladder softened it
    die: int
    rung: int
    solo: bool = False
    instead_of: int | None = None  # the man whom he covered


def severity(group_luck: int) -> str:
    return {"unlucky": "heavy", "so-so": "middling", "lucky": "light"}[band(group_luck)]


def setting_for(danger: str, how_bad: str) -> str:
    return f"casualties_{danger.replace('-', '_')}_{how_bad}"


def known_danger(danger: str, secret_danger: str | None) -> str:
    if danger == "unknown" and not secret_danger:
        raise Refusal("danger_unknown", Phrase("The danger is Unknown. Set a secret level, or name the casualties."))
    return secret_danger or danger


def casualties_for(danger: str, group_luck: int, settings: Settings) -> tuple[str, ...]:
    return tuple(getattr(settings, setting_for(danger, severity(group_luck))))


def worst_first(grades: Sequence[str]) -> list[str]:
    return sorted(grades, key=_ORDER.index)


def milder(grade: str) -> str:
    return _ORDER[min(_ORDER.index(grade) + 1, len(_ORDER) - 1)]


def victim_rung(die: int) -> int:
    return 0 if die <= 75 else 1 if die <= 95 else 2


def distribute(standings: Sequence[Standing], casualties: Sequence[str], dice: Dice, ties: Dice) -> list[Hit]:
    """`dice` gives one victim die for each casualty, even one that lapses. `ties` chooses within a rung."""
    left, hits = list(standings), []
    solo = len(standings) == 1
    bottom = min((standing.score for standing in standings), default=0)
    for casualty in worst_first(casualties):
        die, ladder = dice.roll(100), rungs(left)
        if not ladder:
            continue
        rung = min(victim_rung(die), len(ladder) - 1)
        victim = _most_exposed(ladder[rung], ties)
        softened = victim.score >= 0 if solo else victim.score > bottom
        shield = next((one for one in left if one.covers == victim.sheet and one.has("unlucky")), None)
        struck = shield or victim
        grade = milder(casualty) if softened else casualty
        hits.append(Hit(struck.sheet, grade, casualty, die, rung, solo, victim.sheet if shield else None))
        left.remove(struck)
    return hits


def _most_exposed(rung: Sequence[Standing], ties: Dice) -> Standing:
    first = [one for one in rung if one.exposure == min(other.exposure for other in rung)]
    return first[ties.roll(len(first)) - 1] if len(first) > 1 else first[0]


def usual_harm(grade: str, settings: Settings) -> tuple[int, int]:
    """The result is Shock, and the maximum Condition lost."""
    if grade == "killed":
        return 0, 0
    return getattr(settings, f"shock_from_{grade}"), settings.moderate_wound_condition if grade == "moderate" else 0

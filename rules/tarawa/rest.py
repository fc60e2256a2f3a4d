"""Rest, and time that merely passes, are counted minute by minute, so two parts always give what one would."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Phrase
from rules.tarawa.body import max_condition
from rules.tarawa.counters import move
from rules.tarawa.load import load
from rules.tarawa.marine import Marine, Rest, half_up
from rules.tarawa.mind import Suppression
from rules.tarawa.settings import Settings

ACTIVITIES = {
    "idle": Phrase("Lying still"),
    "chores": Phrase("Light chores"),
    "work": Phrase("Hard work: digging, firing"),
    "none": Phrase("No rest: time just passes"),
}
NIGHT_MINUTES = 8 * 60
SHORT_REST_STRESS = 4
NIGHT_STRESS = 6
TOO_LADEN = 4  # from this load up, only lying still restores Condition


class Spell(Struct, frozen=True):
    """A spell says how a stretch of time is spent."""

    activity: str = "idle"
    lull: bool = True
    comforts: bool = False  # tobacco or food


def pass_time(marine: Marine, minutes: int, spell: Spell, settings: Settings) -> tuple[Marine, list[Suppression]]:
    suppressions: list[Suppression] = []
    for _minute in range(minutes):
        marine = _shock_wears_off(marine)
        if spell.activity != "none":
            marine = replace(marine, rest=replace(marine.rest, minutes=marine.rest.minutes + 1))
            marine, steps = _mind_rests(_body_rests(marine, spell, settings), spell, settings)
            suppressions += steps
    return marine, suppressions


def sleep(marine: Marine, settings: Settings) -> tuple[Marine, list[Suppression]]:
    stress = min(marine.stress, NIGHT_STRESS)
    stress += half_up(marine.stress - stress)
    woken = replace(
        marine, condition=max_condition(marine, settings), adrenaline_debt=0, shock=0, rest=Rest(), rush=None
    )
    return move(woken, {"stress": -stress, "morale": _cheer(marine, settings.night_morale, settings)}, settings)


def without_shock(marine: Marine) -> Marine:
    return replace(marine, shock=0, shock_minutes=0)


def _shock_wears_off(marine: Marine) -> Marine:
    if not marine.shock:
        return marine
    worn, minutes = divmod(marine.shock_minutes + 1, 30)
    return replace(marine, shock=marine.shock - worn, shock_minutes=minutes)


def _body_rests(marine: Marine, spell: Spell, settings: Settings) -> Marine:
    minutes, working = marine.rest.minutes, spell.activity == "work"
    if minutes % 15 or (spell.activity != "idle" and load(marine) >= TOO_LADEN):
        return marine
    half_hour = minutes % 30 == 0
    repaid = min(3, marine.adrenaline_debt) if half_hour or not working else 0
    gained = repaid + (half_hour * (1 if working else 2))
    condition = min(marine.condition + gained, max_condition(marine, settings))
    return replace(marine, condition=condition, adrenaline_debt=marine.adrenaline_debt - repaid)


def _mind_rests(marine: Marine, spell: Spell, settings: Settings) -> tuple[Marine, list[Suppression]]:
    rest, shed, cheer = marine.rest, 0, 0
    if spell.activity == "idle" and spell.lull:
        rest = replace(rest, idle_minutes=rest.idle_minutes + 1)
        allowance = min(marine.stress, max(0, SHORT_REST_STRESS - rest.stress_shed))
        if rest.idle_minutes >= settings.long_rest_minutes and not rest.stress_halved:
            shed = allowance + half_up(marine.stress - allowance)
            rest = replace(rest, stress_halved=True, stress_shed=SHORT_REST_STRESS)
        elif rest.idle_minutes % 30 == 0:
            shed = min(allowance, 2 if spell.comforts else 1)
            rest = replace(rest, stress_shed=rest.stress_shed + shed)
    if rest.minutes >= settings.long_rest_minutes and spell.activity != "work" and not rest.morale_raised:
        cheer, rest = _cheer(marine, settings.long_rest_morale, settings), replace(rest, morale_raised=True)
    marine = replace(marine, rest=rest)
    return move(marine, {"stress": -shed, "morale": cheer}, settings) if shed or cheer else (marine, [])


def _cheer(marine: Marine, points: int, settings: Settings) -> int:
    return max(0, min(points, settings.morale_start - marine.morale))

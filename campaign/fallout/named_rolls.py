from __future__ import annotations

from functools import partial

from django.utils.translation import gettext as _

from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState
from campaign.engine.rolls import Control
from campaign.fallout.actions.declaration import check_may_test, set_up
from campaign.fallout.actions.rolls import odds_of, why_no_point
from campaign.fallout.actions.saves import party
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import STATS
from rules.fallout.tests import HARD
from rules.text import fold
from sheets.fallout.gear import has_base_game
from sheets.models import Sheet
from sheets.words import in_every_language

USUAL_DIFFICULTY = {"stat": HARD, "skill": 100}


def _odds(kind: str, subject: str, state: TableState, sheet: Sheet) -> str:
    odds = odds_of(set_up(state, sheet, {kind: subject, "difficulty": USUAL_DIFFICULTY[kind]}))
    return "" if odds is None else f"{odds}%"


def _burn(kind: str, subject: str, state: TableState, sheet: Sheet) -> list[Control]:
    question = _("Burn this fate point? It never comes back.")
    return [Control(_("Pass it"), "fallout.burn", {kind: subject}, _("burn Fate"), why_no_point(sheet), question)]


def _named(state: TableState, kind: str, subject: str, name: str) -> NamedRoll:
    has_difficulty = kind == "stat" or state.settings["skill_tests"] == "over"
    return NamedRoll(
        f"{kind} {subject}",
        in_every_language(name),
        ("fallout.test", "fallout.burn"),
        {kind: subject},
        dice="d20" if kind == "stat" else "d100",
        difficulty=USUAL_DIFFICULTY[kind] if has_difficulty else None,
        odds=partial(_odds, kind, subject),
        instead=partial(_burn, kind, subject),
        check=lambda state, sheet: check_may_test(sheet),
    )


def named_rolls(state: TableState) -> list[NamedRoll]:
    skills = {fold(skill): skill for sheet in party(state) for skill in sheet.body["skills"]}
    standard = SKILL_NAMES if has_base_game(state.settings) else {}
    return [
        *(_named(state, "stat", stat, name) for stat, name in STATS.items()),
        *(_named(state, "skill", skill, name) for skill, name in standard.items() if skill not in skills.values()),
        *(_named(state, "skill", skill, skill) for _folded, skill in sorted(skills.items())),
    ]

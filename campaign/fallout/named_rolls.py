"""The stats, and the party's skills, by name. The GM asks for these with a difficulty, on a form of their own."""

from __future__ import annotations

from campaign.fallout.saving import party
from campaign.named_rolls import NamedRoll
from campaign.state import TableState
from rules.fallout.dweller import STATS
from rules.fallout.tests import HARD
from rules.text import fold
from sheets.words import in_every_language

USUAL_DIFFICULTY = {"stat": HARD, "skill": 100}


def skills_in(state: TableState) -> list[str]:
    return sorted({fold(skill): skill for sheet in party(state) for skill in sheet.body["skills"]}.values(), key=fold)


def named_rolls(state: TableState) -> list[NamedRoll]:
    subjects: list[tuple[str, str, str]] = [("stat", stat, name) for stat, name in STATS.items()]
    subjects += [("skill", skill, skill) for skill in skills_in(state)]
    return [
        NamedRoll(
            f"{kind} {subject}",
            in_every_language(name),
            "fallout.test",
            {kind: subject, "difficulty": USUAL_DIFFICULTY[kind]},
            askable=False,
        )
        for kind, subject, name in subjects
    ]

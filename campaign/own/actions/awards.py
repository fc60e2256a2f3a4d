"""The end of a session may mark experience, in a game whose rules have a value for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from campaign.core.games import Awards
from campaign.core.state import TableState
from campaign.engine.actions import SHEETS
from campaign.engine.play import Play, check_character
from rules.catalog.models import in_readers_language
from rules.own.game_rules import called
from rules.own.sheets import moved
from rules.own.values import Value
from rules.refusal import Phrase, Refusal
from sheets.own.kinds import HERO
from sheets.own.settings import rules_of


def _experience(state: TableState) -> Value | None:
    rules = rules_of(state.settings)
    return called(rules.values, rules.experience) if rules.experience else None


def _give(play: Play, values: dict[str, Any]) -> dict[int, dict[str, Any]]:
    if not values.get("marks"):
        return {}
    if (value := _experience(play)) is None:
        raise Refusal("no_experience", Phrase("This game has no value that marks experience."))
    notes = {}
    for sheet in map(check_character, play.sheets_at(values["marks"])):
        before = HERO.read(sheet)
        HERO.write(sheet, after := moved(before, value, 1))
        notes[sheet.number] = {"marked": value.name, "from": before.value(value), "to": after.value(value)}
    return notes


def _tell(notes: Mapping[str, Any]) -> Iterator[str]:
    if "marked" in notes:
        yield f"{in_readers_language(notes['marked'])} {notes['from']} → {notes['to']}"


AWARDS = Awards({"marks": SHEETS}, "own/awards.html", lambda state: {"experience": _experience(state)}, _give, _tell)

"""A character or a roll is found by the first letters of its name."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from rules.text import loosely
from sheets.models import Sheet

MAX_NAMED = 6
MAX_WORDS_IN_A_NAME = 8
Named = TypeVar("Named")


def _words(text: str) -> list[str]:
    """An apostrophe does not part a name, so `ohara` finds O’Hara too."""
    return re.findall(r"\w+", loosely(text).replace("_", " ").replace("'", ""))


def _best(typed: list[str], names: Mapping[Named, Sequence[str]]) -> list[Named]:
    """An exact name wins. Failing that, a name fits if each typed word begins one of its words."""
    if not typed:
        return []
    spellings = [(one, _words(name)) for one, known in names.items() for name in known]
    exact = [one for one, words in spellings if words == typed]
    begun = [one for one, words in spellings if all(any(word.startswith(part) for word in words) for part in typed)]
    return list(dict.fromkeys(exact or begun))


def _check_only_one(typed: str, found: list[str]) -> None:
    if len(found) > 1:
        names = ", ".join(found[:MAX_NAMED]) + ("…" if len(found) > MAX_NAMED else "")
        raise Refusal("ambiguous", Phrase("“{typed}” could be: {names}. Type more of it."), typed=typed, names=names)


def sheet_named(sheets: Sequence[Sheet], text: str, players: Mapping[Sheet, str] | None = None) -> tuple[Sheet, str]:
    """The result is the sheet whose name begins the text, and the rest of the text.

    A name may have several words, so the longest whole one is taken. After `@` its first letters are enough. Without
    one, a whole word is needed: `/w I took it` must not go to Ivan. If no sheet fits, a whole word of one of the
    `players`' names does.
    """
    may_be_short = text.startswith("@")
    words = list(re.finditer(r"\S+", text.removeprefix("@")))[:MAX_WORDS_IN_A_NAME]
    text, spelled = text.removeprefix("@"), {sheet: _words(sheet.shown_name) for sheet in sheets}
    name, found = "", list[Sheet]()
    for word in reversed(words):
        name = text[: word.end()]
        if _words(word[0]) and (found := [sheet for sheet in sheets if spelled[sheet] == _words(name)]):
            break
    if not found and may_be_short:
        found = _best(_words(name), {sheet: [sheet.name, sheet.shown_name] for sheet in sheets})
    elif not found and _words(name):
        found = [sheet for sheet in sheets if set(_words(name)) <= set(spelled[sheet])]
    if not found and players and _words(name):
        found = [sheet for sheet, player in players.items() if set(_words(name)) <= set(_words(player))]
    if not found:
        raise Refusal("no_such_sheet", Phrase("Nobody at this table is called “{name}”."), name=name[:80])
    _check_only_one(name, [sheet.shown_name for sheet in found])
    return found[0], text[len(name) :].strip()


def rolls_named(state: TableState, typed: str) -> list[NamedRoll]:
    if "/" in typed:  # a flag with no space before it
        return []
    rolls = {way.id: way for roll in state.game.named_rolls(state) for way in roll.ways}
    found = _best(_words(typed), {roll.id: [roll.id, *roll.name.values()] for roll in rolls.values()})
    return [rolls[roll_id] for roll_id in found]


def roll_named(state: TableState, typed: str) -> NamedRoll:
    found = rolls_named(state, typed)
    if not found:
        cause = Phrase(
            "“{typed}” is neither dice, such as 2d6+1, nor one of this game's rolls. For a message, press Say."
        )
        raise Refusal("no_such_roll", cause, typed=typed.strip())
    _check_only_one(typed.strip(), [in_readers_language(roll.name) for roll in found])
    return found[0]

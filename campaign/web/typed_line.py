"""The dashboard's command line: `[/b|/p] [@name] what [+modifier] [vs difficulty] [# comment]`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from campaign.actions.asked_rolls import check_terms
from campaign.core.named_rolls import NamedRoll
from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND, PRIVATE
from rules.catalog.models import in_readers_language
from rules.dice.notation import MAX_LENGTH
from rules.refusal import Phrase, Refusal
from rules.text import fold, plain_signs
from sheets.models import Sheet

T = TypeVar("T")

# The Cyrillic ones begin «вслепую», «скрыто» and «открыто».
AUDIENCES = {"b": BLIND, "в": BLIND, "p": PRIVATE, "с": PRIVATE, "o": ALL, "о": ALL}
MAX_NAMED = 6
_FLAG = re.compile(r"(?<!\S)/([^\W\d]+)(?:\s+|$|(?=@))")
_DICE = re.compile(r"/|[+-]?\s*[0-9]|[+-]?\s*[dдкk][0-9%]", re.I)
_NUMBERS = {
    "modifier": re.compile(r"([+-]\s*[0-9]+)(?!\S)"),
    "difficulty": re.compile(r"\b(?:vs\.?|against|против)\s*([0-9]+)(?!\S)", re.I),
}


def audience_in(line: str, *, strict: bool = True) -> tuple[str, dict[str, Any]]:
    """The line without its flag, wherever that stood. A flag taken for a word would make a secret roll in the open."""
    known = [*AUDIENCES, *(("r", "roll") if strict else ())]
    flags = [flag.casefold() for flag in _FLAG.findall(line)]
    named = {AUDIENCES[flag] for flag in flags if flag in AUDIENCES}
    if len(named) > 1 or (strict and any(flag not in known for flag in flags)):
        raise Refusal("bad_flag", Phrase("A line takes one of /b (blind), /p (private) or /o (open)."))
    rest = _FLAG.sub(lambda flag: "" if flag[1].casefold() in known else flag[0], line)
    return rest.strip(), {"audience": named.pop()} if named else {}


def understand(state: TableState, line: str, shown: Sheet | None) -> tuple[str, dict[str, Any]]:
    """An action and its arguments. A game's roll with no name before it is for the sheet on show."""
    if len(line) > MAX_LENGTH:
        raise Refusal("formula_too_long", Phrase("A formula may be {limit} characters at most."), limit=MAX_LENGTH)
    line, arguments = audience_in(line)
    if line.startswith("@"):
        shown, line = _whose(state, line[1:].split())
        arguments["sheet"] = shown.number
    if _DICE.match(plain_signs(line)):
        return "dice.roll", arguments | {"formula": line}

    line, _mark, arguments["comment"] = line.partition("#")
    line, terms = plain_signs(line), {}
    for name, pattern in _NUMBERS.items():
        if found := pattern.findall(line):
            terms[name], line = sum(int("".join(one.split())) for one in found), pattern.sub(" ", line)
    roll = _which(state, line)
    check_terms(roll, terms)
    if shown is None:
        raise Refusal("which_sheet", Phrase("Say whose roll it is: put @ and a name first, or open a sheet."))
    usual = {} if roll.difficulty is None else {"difficulty": roll.difficulty}
    return roll.actions[0], {**roll.given, **usual, **terms, "sheet": shown.number, **arguments}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text).replace("_", " "))


def _best(typed: list[str], names: Mapping[T, Sequence[str]]) -> list[T]:
    """Those named exactly so, or else those in whose name each typed word begins a word."""
    spellings = [(one, _words(name)) for one, known in names.items() for name in known]
    exact = [one for one, words in spellings if words == typed]
    begun = [one for one, words in spellings if all(any(word.startswith(part) for word in words) for part in typed)]
    return list(dict.fromkeys(exact or begun)) if typed else []


def _one_of(typed: str, found: list[str]) -> None:
    if len(found) > 1:
        names = ", ".join(found[:MAX_NAMED]) + ("…" if len(found) > MAX_NAMED else "")
        raise Refusal("ambiguous", Phrase("“{typed}” could be: {names}. Type more of it."), typed=typed, names=names)


def _whose(state: TableState, words: list[str]) -> tuple[Sheet, str]:
    """The sheet, and the rest of the line. A name may have several words, so the longest whole one is taken."""
    sheets = {sheet.number: sheet for sheet in state.in_play()}
    spelled = {number: _words(sheet.name) for number, sheet in sheets.items()}
    for length in range(len(words) - 1, 0, -1):
        typed = _words(" ".join(words[:length]))
        if found := [number for number in sheets if spelled[number] == typed]:
            break
    else:
        length = 1
        found = _best(_words(" ".join(words[:1])), {number: [sheet.name] for number, sheet in sheets.items()})
    name = " ".join(words[:length])
    if not found:
        raise Refusal("no_such_sheet", Phrase("Nobody at this table is called “{name}”."), name=name)
    _one_of(name, [sheets[number].name for number in found])
    return sheets[found[0]], " ".join(words[length:])


def _which(state: TableState, typed: str) -> NamedRoll:
    rolls = {way.id: way for roll in state.game.named_rolls(state) for way in roll.ways}
    found = _best(
        [] if "/" in typed else _words(typed), {roll.id: [roll.id, *roll.name.values()] for roll in rolls.values()}
    )
    if not found:
        cause = Phrase(
            "“{typed}” is neither dice, such as 2d6+1, nor one of this game's rolls. For a message, press Say."
        )
        raise Refusal("no_such_roll", cause, typed=typed.strip())
    _one_of(typed.strip(), [in_readers_language(rolls[one].name) for one in found])
    return rolls[found[0]]

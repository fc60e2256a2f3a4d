"""A typed line is `[/flag] [@name] dice, or a roll [+modifier] [vs difficulty] [# comment], or a message`."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any, NamedTuple

from campaign.actions.asked_rolls import check_terms
from campaign.actions.log import SAY
from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND, GROUP, PRIVATE, Viewer
from campaign.models import Group
from campaign.web.line.flags import TO_THE_GM, WHISPER, Flagged, take_flags
from campaign.web.line.names import roll_named, rolls_named, sheet_named
from rules.dice.notation import MAX_LENGTH
from rules.refusal import Phrase, Refusal
from rules.text import plain_signs, usual_width
from sheets.fields import MAX_PROSE
from sheets.models import Sheet

_MAY_BE_DICE = re.compile(r"[\s(+-]*(?:[0-9]|[dдкk][0-9%]|df\b)", re.I)
_STARTS_WITH_DICE = re.compile(
    r"[\s(+-]*(?:[0-9]+\s*[-+*×)xх][\s(+*×-]*)*(?:[0-9]*[dдкk][0-9%]|[0-9]*df\b|[0-9]+\s+[dд][0-9%])", re.I
)
# “K9 unit is here” and “к5 часам буду” start like dice. With no count and then words, only the usual dice are dice.
_A_WORD_WITH_A_NUMBER = re.compile(
    r"(?![dд](?:2|3|4|6|8|10|12|20)\b|[dдкk]100\b)[dдкk][0-9]+(?:[-,.:?!]\w*)*\s+[^\W\d]", re.I
)
_THE_GM = ("gm", "dm", "мастер", "мастеру", "ведущий", "ведущему")
_TERMS = {
    "modifier": re.compile(r"([+-]\s*[0-9]+)(?!\S)"),
    "difficulty": re.compile(r"\b(?:vs\.?|against|против)\s*([0-9]+)(?!\S)", re.I),
}


class Intent(NamedTuple):
    action: str
    arguments: dict[str, Any]


class Line:
    """A line knows its seat, the sheet and the group that its page shows, and the audience that its list has."""

    def __init__(
        self, state: TableState, viewer: Viewer, shown: Sheet | None, group: Group, audience: str = ""
    ) -> None:
        self.state, self.viewer, self.shown, self.group, self.audience = state, viewer, shown, group, audience

    def roll(self, typed: str) -> Intent:
        """The Roll button sends this. A game's roll with no name before it is for the sheet on show."""
        if len(typed) > MAX_LENGTH:
            raise Refusal("formula_too_long", Phrase("A formula may be {limit} characters at most."), limit=MAX_LENGTH)
        flagged = take_flags(typed, strict=True)
        if flagged.audience == WHISPER:
            raise Refusal("bad_flag", Phrase("Only a message can be whispered. For a private roll, use /p."))
        text, roller = flagged.text, None
        if text.startswith("@"):
            roller, text = self._roller_named(text)
        if _MAY_BE_DICE.match(_plain(text)):
            return Intent("dice.roll", {"formula": text, **self._address(flagged, roller or self._speaker())})

        text, _mark, comment = text.partition("#")
        name, terms = _take_terms(text)
        roll = roll_named(self.state, name)
        check_terms(roll, terms)
        roller = roller or self.shown
        if roller is None:
            raise Refusal("which_sheet", Phrase("Say whose roll it is: put @ and a name first, or open a sheet."))
        usual = {} if roll.difficulty is None else {"difficulty": roll.difficulty}
        return Intent(
            roll.actions[0], {**roll.given, **usual, **terms, "comment": comment, **self._address(flagged, roller)}
        )

    def say(self, typed: str) -> Intent:
        """The Say button sends this. A private line that starts with `@name` is a whisper to them."""
        flagged = self._flags(typed)
        text, address = flagged.text, self._address(flagged, self._speaker())
        names_at = flagged.whisper_at
        if flagged.audience == WHISPER or ((flagged.audience or self.audience) == PRIVATE and text.startswith("@")):
            address["to"], rest = self._hearers(text[names_at:])
            text = f"{text[:names_at]}{rest}"
        return Intent(SAY.id, {"text": text, **address})

    def either(self, typed: str) -> Intent:
        """The Enter key sends this. What starts like a roll is one, or is refused: it is never posted as talk."""
        flagged = self._flags(typed)
        is_roll = flagged.must_roll or (flagged.audience != WHISPER and self._reads_as_a_roll(flagged.text))
        return self.roll(typed) if is_roll else self.say(typed)

    def _flags(self, typed: str) -> Flagged:
        if len(typed) > MAX_PROSE:
            raise Refusal("too_long", Phrase("This line is far too long to send."))
        return take_flags(typed)

    def _reads_as_a_roll(self, text: str) -> bool:
        has_roller = self.viewer.is_gm and self.shown is not None  # a player's “luck” is talk, until he writes /r
        if text.startswith("@"):
            has_roller = False
            with suppress(Refusal):
                text, has_roller = sheet_named(self._own_sheets(), text)[1], True
        plain = _plain(text)
        if _STARTS_WITH_DICE.match(plain) and not _A_WORD_WITH_A_NUMBER.match(plain):
            return True
        name, terms = _take_terms(plain.partition("#")[0])
        if self.viewer.is_gm and text.startswith("@") and terms:  # the name is wrong, and a difficulty may be secret
            return True
        return has_roller and bool(rolls_named(self.state, name) or "difficulty" in terms)

    def _speaker(self) -> Sheet | None:
        """The GM's dice and words are his own, whichever sheet is open."""
        return None if self.viewer.is_gm else self.shown

    def _roller_named(self, text: str) -> tuple[Sheet, str]:
        try:
            return sheet_named(self._own_sheets(), text)
        except Refusal as refusal:
            if refusal.code != "no_such_sheet":
                raise
        other, _rest = sheet_named([sheet for sheet in self.state.sheets if self.viewer.knows(sheet)], text)
        # One wording for both, since a death in another closed group is a secret.
        cause = Phrase("You cannot roll for “{name}”: this character is out of play, or is not yours.")
        raise Refusal("no_such_sheet", cause, name=other.shown_name)

    def _own_sheets(self) -> list[Sheet]:
        return [sheet for sheet in self.state.in_play() if self.viewer.controls(sheet)]

    def _address(self, flagged: Flagged, sheet: Sheet | None) -> dict[str, Any]:
        audience = flagged.audience or self.audience or ALL
        if audience == TO_THE_GM:
            audience = BLIND if self.viewer.is_gm else PRIVATE
        address: dict[str, Any] = {"audience": PRIVATE if audience == WHISPER else audience}
        if sheet:
            address["sheet"] = sheet.number
        elif audience == GROUP and self.viewer.is_gm:
            address["group"] = self.group.number
        return address

    def _hearers(self, text: str) -> tuple[list[int], str]:
        """A whisper has several hearers only if each has an `@`: in `/w Ann Bob is lying`, Bob must hear nothing."""
        first, _space, rest = text.partition(" ")
        if first.strip("@,:").casefold() in _THE_GM:
            return [], rest.strip()
        # One sheet for each player and name, the newest, since a fallen character's name is often taken again.
        played = [sheet for sheet in self.state.sheets if sheet.seat is not None and self.viewer.knows(sheet)]
        sheets = list({(sheet.seat, sheet.name): sheet for sheet in played}.values())
        latest = {sheet.seat: sheet for sheet in played}
        players = {latest[seat.number]: seat.name for seat in self.state.seats if seat.number in latest}
        may_be_several, hearers = text.startswith("@"), list[int]()
        while not hearers or (may_be_several and text.startswith("@")):
            hearer, text = sheet_named(sheets, text, players)
            hearers.append(hearer.number)
        return hearers, text


def _plain(text: str) -> str:
    return usual_width(plain_signs(text))


def _take_terms(text: str) -> tuple[str, dict[str, int]]:
    """The modifiers and the difficulty are taken out of the text, and returned beside it."""
    text, terms = _plain(text), {}
    for name, pattern in _TERMS.items():
        if found := pattern.findall(text):
            terms[name] = sum(int("".join(number.split())[:12]) for number in found)
            text = pattern.sub(" ", text)
    return text, terms

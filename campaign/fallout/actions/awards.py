"""The end of a session gives experience and fate points, and then brings the spent points back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Awards
from campaign.engine.actions import SHEETS
from campaign.engine.play import Play
from campaign.fallout.actions.ledger import return_spent_points
from campaign.fallout.actions.levels import POINTS, give_experience
from campaign.fallout.actions.sheet_facts import dweller_of
from rules.fallout import fate
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fallout.dweller import DWELLER
from sheets.fields import Text, optional


def _give(play: Play, values: dict[str, Any]) -> dict[int, dict[str, Any]]:
    notes: dict[int, dict[str, Any]] = defaultdict(dict)
    if points := values.get("xp"):
        for number, earned in give_experience(play, None, points).items():
            notes[number] |= {**earned, "earned": points}
    for sheet in play.sheets_at(values["fate"]) if values.get("fate") else ():
        if not (deed := values.get("deed")):
            raise Refusal("no_deed", Phrase("Name the deed that the fate points are for."))
        rolled = play.dice.roll(3)
        DWELLER.write(sheet, fate.note(dweller_of(sheet), "deed", rolled, deed))
        notes[sheet.number] |= {"fate": rolled, "deed": deed}
    for number, returned in return_spent_points(play).items():
        notes[number] |= returned
    return dict(notes)


def _tell(notes: Mapping[str, Any]) -> Iterator[str]:
    if "earned" in notes:
        yield _("experience {points}").format(points=signed(notes["earned"]))
    if notes.get("level_is_due"):
        yield _("a new level is due")
    if "fate" in notes:
        yield _("fate points {points} for “{deed}”").format(points=signed(notes["fate"]), deed=notes["deed"])
    if "returned" in notes:
        yield _("spent points return: {points}").format(points=notes["returned"])


AWARDS = Awards(
    fields={"xp": optional(POINTS), "fate": SHEETS, "deed": Text(gettext_lazy("The deed"), required=False)},
    template="fallout/awards.html",
    give=_give,
    tell=_tell,
)

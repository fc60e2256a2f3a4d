"""A sheet that has kept its caps in a named counter may move them to its money. Nothing moves unasked."""

from __future__ import annotations

from msgspec.structs import replace

from campaign.actions.money import credit
from campaign.actions.sheets import edit_report, logged_view
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from campaign.fallout.actions.sheet_facts import dweller_of
from rules.fallout.dweller import Dweller
from rules.refusal import Phrase, Refusal
from rules.text import fold
from sheets.fallout.dweller import DWELLER
from sheets.models import Sheet

_NAMES = ("caps", "cap", "bottle caps", "bottlecaps", "money", "крышки", "крышек", "крышка", "деньги")


def caps_counter(dweller: Dweller) -> str:
    return next((name for name in dweller.counters if fold(name) in _NAMES), "")


@action("fallout.caps_to_money", sheet="played", is_edit=True)
def to_money(play: Play, sheet: Sheet) -> Report:
    dweller, before = dweller_of(sheet), logged_view(play, sheet)
    if not (counter := caps_counter(dweller)):
        raise Refusal("no_such_counter", Phrase("This sheet has no counter of caps."))
    others = {name: value for name, value in dweller.counters.items() if name != counter}
    DWELLER.write(sheet, replace(dweller, counters=others))
    credit(play, sheet, dweller.counters[counter])
    return edit_report(play, sheet, before)

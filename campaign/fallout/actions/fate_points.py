from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import FreeRolls
from campaign.core.state import TableState
from campaign.engine.actions import ENTRY, Report, action
from campaign.engine.play import Play, check_character
from campaign.engine.rolls import ROLL_KINDS, Control, own_roll_at
from campaign.fallout.actions.attacks import ATTACK, make_attack, start_attack
from campaign.fallout.actions.declaration import TEST, check_due, check_not_blind, declared
from campaign.fallout.actions.roll_card import Balance
from campaign.fallout.actions.rolls import Tests, why_no_point
from campaign.fallout.actions.sheet_facts import dweller_of
from campaign.models import Roll
from rules.fallout import fate, tests
from rules.fallout.tests import Test
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import DWELLER
from sheets.fields import Choice, Flag, optional
from sheets.models import Sheet
from sheets.words import explain

SPENDS = {"reroll": gettext_lazy("Reroll"), "bonus": gettext_lazy("Bonus")}
REROLLED_WITH = {"fate": gettext_lazy("A fate point spent on a reroll")}


def _pay(sheet: Sheet, use: str) -> None:
    DWELLER.write(sheet, fate.use(dweller_of(sheet), "burned" if use == "burn" else "spent"))


def _cannot(refusal: Refusal) -> Refusal:
    return Refusal(refusal.code, Phrase("A fate point cannot do that: {cause}."), cause=explain(refusal))


def _pay_for_a_test(play: Play, roll: Roll, sheet: Sheet, use: str) -> Test:
    if roll.kind != Tests.id:
        raise Refusal("not_a_test", Phrase("A fate point can only reroll this: it is not a test."))
    test = Tests().read(roll)
    try:
        tests.check_use(test, use, bonus_on_failure=play.settings["bonus_on_failure"])
    except Refusal as refusal:
        raise _cannot(refusal) from None
    _pay(sheet, use)
    return test


def free_roll_controls(state: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
    """A roll of damage or of medicine has these controls too."""
    if sheet.kind == DWELLER.id:
        rolled = FreeRolls().read(roll)
        why_not = _("one reroll at most") if rolled.rerolled else why_no_point(sheet)
        arguments = {"entry": roll.number, "on": "reroll"}
        yield Control(_("Reroll"), "fallout.spend", arguments, _("spend Fate"), why_not, dice=rolled.formula)


def _reroll_freely(play: Play, roll: Roll, sheet: Sheet, kind: FreeRolls) -> Report:
    rolled = kind.read(roll)
    if rolled.rerolled:
        raise _cannot(Refusal("one_reroll", Phrase("one reroll at most")))
    _pay(sheet, "reroll")
    again = replace(kind.reroll(rolled, play.dice), rerolled=True)
    kind.changed(play, sheet, again)
    return kind.change(roll, sheet, again, change="reroll", paid="fate")


@action(
    "fallout.spend", {"entry": ENTRY, "on": Choice(gettext_lazy("Spend it on"), SPENDS)}, sheet="optional", dice=True
)
def spend(play: Play, sheet: Sheet | None, entry: int, on: str) -> Report:
    roll, sheet = own_roll_at(play, entry)
    if on == "reroll" and isinstance(kind := ROLL_KINDS[roll.kind], FreeRolls):
        return _reroll_freely(play, roll, sheet, kind)
    test = _pay_for_a_test(play, roll, sheet, on)
    test = replace(test, bonus=True) if on == "bonus" else replace(tests.roll(test, play.dice), rerolled=True)
    Tests().changed(play, sheet, test)
    return Tests().change(roll, sheet, test)


@action(
    "fallout.burn",
    {
        "entry": optional(ENTRY),
        **TEST,
        **ATTACK,
        "target": optional(ATTACK["target"]),
        "check": Flag(gettext_lazy("The check after the load")),
    },
    sheet="optional",
    audience=True,
    rehearsed=True,
)
def burn(play: Play, sheet: Sheet | None, entry: int | None = None, check: bool = False, **terms: Any) -> Report:
    check_not_blind(play)
    if entry is not None:
        roll, sheet = own_roll_at(play, entry)
        test = replace(_pay_for_a_test(play, roll, sheet, "burn"), burned=True)
        Tests().changed(play, sheet, test)
        report = Tests().change(roll, sheet, test)
    elif sheet is None or sheet.retired:
        raise Refusal("which_sheet", Phrase("Name the sheet that this is for."))
    elif "target" in terms:
        if terms.keys() & {"stat", "skill", "difficulty"}:
            raise Refusal("bad_argument", Phrase("Name either a test or the target of an attack."))
        test = make_attack(play, check_character(sheet), terms)
        _pay(sheet, "burn")
        report = start_attack(play, sheet, replace(test, burned=True))
    else:
        test = check_due(play, sheet) if check else declared(play, sheet, terms)
        test = replace(test, burned=True)
        _pay(sheet, "burn")
        Tests().changed(play, sheet, test)
        report = Tests().start(play, sheet, test)
    report.personal[sheet.number].update(Balance(available=fate.available(DWELLER.read(sheet))))
    return report

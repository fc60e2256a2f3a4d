from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django.template.loader import get_template
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from campaign.engine.rolls import Control, RollKind
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.fallout.actions.declaration import (
    TEST,
    check_due,
    check_not_blind,
    declared,
    set_up,
)
from campaign.fallout.actions.roll_card import (
    TEST_RESULT,
    Against,
    Strength,
    TestValues,
)
from campaign.models import Roll
from rules.dice.odds import percent
from rules.dice.source import Dice
from rules.fallout import fate, saves, tests
from rules.fallout.tests import Test
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fallout.dweller import DWELLER
from sheets.models import Sheet
from sheets.words import explain

RECENT_SKILLS = 3


def odds_of(test: Test) -> int | None:
    if test.hidden or (test.attack and test.attack.secret_armour):
        return None
    return percent(tests.chance(test))


def why_not_use(state: TableState, sheet: Sheet, test: Test, use: str) -> str:
    try:
        tests.check_use(test, use, bonus_on_failure=state.settings["bonus_on_failure"])
    except Refusal as refusal:
        return explain(refusal)
    return why_no_point(sheet)


def why_no_point(sheet: Sheet) -> str:
    dweller = DWELLER.read(sheet)
    if not fate.available(dweller):
        return _("no fate points")
    return "" if fate.uses_left(dweller) else _("no uses left")


def _is_partly_secret(test: Test) -> bool:
    return test.hidden or bool(test.attack and (test.attack.secret_armour or test.attack.secret_skill))


class Tests(RollKind[Test]):
    id = TEST_RESULT.id
    state_type = Test

    def outdates(self, earlier: Roll) -> bool:
        """Each attack has a slot of its own, so that a hit stays open until its damage is rolled."""
        return earlier.kind in (self.id, "fallout.heal") and not is_a_hit(earlier)

    def dice(self, state: Test) -> str:
        return f"d{state.sides}"

    def reroll(self, state: Test, dice: Dice) -> Test:
        if state.burned:
            raise Refusal("already_burned", Phrase("A point has already passed this test."))
        return tests.roll(state, dice)

    def public(self, state: Test) -> TestValues:
        values: TestValues = {
            "subject": state.subject,
            "is_skill": state.is_skill,
            "die": state.die,
            "earlier": state.earlier,
            "total": state.total,
            "success": state.success,
            "rerolled": state.rerolled,
            "bonus": state.bonus,
            "burned": state.burned,
            "rounds": state.rounds,
        }
        if state.is_standard:
            values["is_standard"] = True
        if state.statuses:
            values["statuses"] = [(name, by * state.step) for name, by in state.statuses]
        if not state.hidden:
            values["difficulty"] = state.difficulty
        if attack := state.attack:
            values["target_name"], values["weapon"], values["aimed"] = attack.target_name, attack.weapon, attack.aimed
            values["critical"], values["range_penalty"] = state.is_critical, attack.range_penalty
            if attack.part:
                values["part"], values["aim_penalty"] = attack.part, attack.aim_penalty
            if attack.secret_armour and not attack.secret_skill:
                values["chance"], values["before_armour"] = state.chance_before_armour, True
            elif not attack.secret_skill:
                values["chance"], values["armour_class"] = state.strength, attack.armour_class
        if not (state.burned or _is_partly_secret(state)):
            values["margin"] = state.margin
        return values

    def personal(self, state: Test) -> Strength:
        return {"value": state.value, "modifier": state.modifier, "aftermath": state.aftermath * state.step}

    def secret(self, state: Test) -> Against:
        if not _is_partly_secret(state):
            return {}
        against: Against = {"hidden": True, "difficulty": state.difficulty}
        if state.attack:
            against = {"chance": state.strength, "before_armour": False, "armour_class": state.attack.armour_class}
        if not state.burned:
            against["margin"] = state.margin
        return against

    def changed(self, play: Play, sheet: Sheet, state: Test) -> None:
        if state.rounds is not None:
            DWELLER.write(sheet, saves.after_the_check(DWELLER.read(sheet), state, play.group_of(sheet).scene.id))

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        test, entry = self.read(roll), {"entry": roll.number}
        if test.attack and test.success and sheet.kind == DWELLER.id:
            arguments, formula = entry | {"sheet": sheet.number}, test.attack.damage
            yield Control(_("Damage"), "fallout.damage", arguments, formula, dice=formula, leads=True)
        if test.burned or sheet.kind != DWELLER.id:
            return
        why_not = {use: why_not_use(table, sheet, test, use) for use in ("reroll", "bonus", "burn")}
        odds, spend = odds_of(test), _("spend Fate")
        note = spend if odds is None else f"{odds}% · {spend}"
        yield Control(
            _("Reroll"), "fallout.spend", entry | {"on": "reroll"}, note, why_not["reroll"], dice=self.dice(test)
        )
        yield Control(signed(test.step), "fallout.spend", entry | {"on": "bonus"}, spend, why_not["bonus"])
        no_need = _("it has passed") if test.success else why_not["burn"]
        question = _("Burn this fate point? It never comes back.")
        yield Control(_("Pass it"), "fallout.burn", entry, _("burn Fate"), no_need, confirm=question)
        yield from super().controls(table, sheet, roll)

    def for_the_gm(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        test = self.read(roll)
        if test.attack and test.success and sheet.kind != DWELLER.id:
            formula = test.attack.damage
            yield Control(
                _("Deal the damage"), "fallout.strike", {"entry": roll.number}, formula, dice=formula, leads=True
            )


def is_a_hit(roll: Roll) -> bool:
    return roll.kind == Tests.id and bool((test := Tests().read(roll)).attack and test.success)


def odds_shown(test: Test) -> dict[str, object]:
    return {"odds": odds_of(test), "promise": preview_digest(odds_of(test))}


def _preview(play: Play, terms: dict[str, Any]) -> str:
    sheet = terms.pop("sheet")
    return get_template("fallout/odds.html").render(odds_shown(set_up(play, sheet, terms)))


@action("fallout.test", TEST, sheet="played", audience=True, dice=True, preview=_preview)
def take_test(play: Play, sheet: Sheet, **terms: Any) -> Report:
    test = declared(play, sheet, terms)
    refuse_if_stale(play, odds_of(set_up(play, sheet, terms | {"hidden": False})))  # the GM's form shows them anyway
    if test.is_standard and play.audience != BLIND:
        _keep_among_the_recent(play, sheet, test.subject)
    return Tests().start(play, sheet, tests.roll(test, play.dice))


def _keep_among_the_recent(play: Play, sheet: Sheet, skill: str) -> None:
    """A skill that is there already stays put, so that buttons do not move and undoing one roll needs no other."""
    dweller = DWELLER.read(sheet)
    if skill not in (*dweller.tags, *dweller.recent):
        kept = sorted(dweller.recent.items(), key=lambda one: one[1])[1 - RECENT_SKILLS :]
        DWELLER.write(sheet, replace(dweller, recent={**dict(kept), skill: play.seq}))


@action("fallout.load_check", sheet="played", audience=True, dice=True)
def load_check(play: Play, sheet: Sheet) -> Report:
    check_not_blind(play)
    check = tests.roll(check_due(play, sheet), play.dice)
    Tests().changed(play, sheet, check)
    return Tests().start(play, sheet, check)

"""Tests of a stat or a skill."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypedDict

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.dice import earlier_line
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.asks import terms_for
from campaign.engine.messages import Message
from campaign.engine.play import Play, check_character
from campaign.engine.promises import keep_promise, promise_of
from campaign.engine.rolls import Control, RollKind, RollValues
from campaign.log.cards import BAD, GOOD, Card, Die
from campaign.models import Roll
from rules.dice.odds import percent
from rules.dice.source import Dice
from rules.fallout import fate, saves, tests
from rules.fallout.dweller import STATS, Dweller
from rules.fallout.tests import Test
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import addition, fold, signed
from sheets.fallout.dweller import DWELLER
from sheets.fields import MAX_NAME, Choice, Fields, Flag, Text, Whole
from sheets.models import Sheet
from sheets.words import explain, say

TEST: Fields = {
    "stat": Choice(gettext_lazy("Stat"), STATS, required=False),
    "skill": Text(gettext_lazy("Skill"), MAX_NAME, required=False),
    "difficulty": Whole(gettext_lazy("Difficulty"), -999, 9999, required=False),
    "modifier": Whole(gettext_lazy("Modifier"), -999, 999, required=False),
    "hidden": Flag(gettext_lazy("Hide the difficulty")),
}


def dweller_of(sheet: Sheet) -> Dweller:
    return DWELLER.read(check_character(sheet))


def aftermath(state: TableState, sheet: Sheet) -> int:
    dweller = dweller_of(sheet)
    lasts = state.settings["aftermath_lasts"] == "session" or dweller.aftermath_scene == state.group_of(sheet).scene.id
    return dweller.aftermath if lasts else 0


def _check_terms(state: TableState, terms: dict[str, Any]) -> bool:
    """Returns whether the test is against a difficulty."""
    if bool(terms.get("stat")) == bool(terms.get("skill")):
        raise Refusal("bad_argument", Phrase("Name either a stat or a skill."))
    against = "stat" in terms or state.settings["skill_tests"] == "over"
    if against and "difficulty" not in terms:
        raise Refusal("bad_argument", Phrase("This test needs a difficulty. For a stat, hard is 20."))
    return bool(against)


def set_up(state: TableState, sheet: Sheet, terms: dict[str, Any]) -> Test:
    """The test before its die. A skill that he lacks counts 0 if the GM asks for it."""
    if asked := terms_for(state, sheet, "fallout.test", terms):
        modifier = terms.get("modifier", 0) + asked.modifier
        terms = terms | {"modifier": modifier, "hidden": asked.hidden}
        terms |= {} if asked.difficulty is None else {"difficulty": asked.difficulty}
    dweller, against = dweller_of(sheet), _check_terms(state, terms)
    if "stat" in terms:
        subject, value = terms["stat"], getattr(dweller, terms["stat"])
    else:
        known = next((name for name in dweller.skills if fold(name) == fold(terms["skill"])), None)
        if known is None and not asked:
            raise Refusal("no_such_skill", Phrase("There is no skill “{name}” on this sheet."), name=terms["skill"])
        subject, value = known or terms["skill"], dweller.skills.get(known or "", 0)
    difficulty = terms["difficulty"] if against else None
    hidden = against and terms.get("hidden", False)
    return Test(
        subject, value, "stat" not in terms, difficulty, hidden, terms.get("modifier", 0), aftermath(state, sheet)
    )


def declared(play: Play, sheet: Sheet, terms: dict[str, Any]) -> Test:
    if dweller_of(sheet).check_due is not None:
        raise Refusal("check_first", Phrase("Roll the check after the load first."))
    if terms.get("hidden") and not play.seat.is_gm:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))
    return set_up(play, sheet, terms)


def check_not_blind(play: Play) -> None:
    if play.audience == BLIND:
        raise Refusal("not_blind", Phrase("This cannot be done blind: the sheet would show the result."))


def odds_of(test: Test) -> int | None:
    return None if test.hidden else percent(tests.chance(test))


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


class Balance(TypedDict, total=False):
    available: int  # fate points
    owed: int


class Strength(Balance, total=False):
    value: int
    modifier: int
    aftermath: int


class Against(TypedDict, total=False):
    difficulty: int | None
    margin: int
    hidden: bool


class TestValues(RollValues, Strength, Against):
    subject: str
    is_skill: bool
    die: int | None
    earlier: Sequence[int]
    total: int
    success: bool
    rerolled: bool
    bonus: bool
    burned: bool
    rounds: int | None  # only in the check after a load


TEST_RESULT = Message[TestValues, Strength, Against]("fallout.test")


class Tests(RollKind[Test]):
    id = TEST_RESULT.id
    state_type = Test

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
        if not state.hidden:
            values["difficulty"] = state.difficulty
            if not state.burned:
                values["margin"] = state.margin
        return values

    def personal(self, state: Test) -> Strength:
        return {"value": state.value, "modifier": state.modifier, "aftermath": state.aftermath * state.step}

    def secret(self, state: Test) -> Against:
        if not state.hidden:
            return {}
        against: Against = {"hidden": True, "difficulty": state.difficulty}
        if not state.burned:
            against["margin"] = state.margin
        return against

    def changed(self, play: Play, sheet: Sheet, state: Test) -> None:
        if state.rounds is not None:
            DWELLER.write(sheet, saves.after_the_check(DWELLER.read(sheet), state, play.group_of(sheet).scene.id))

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        test, entry = self.read(roll), {"entry": roll.number}
        if test.burned:
            return
        why_not = {use: why_not_use(table, sheet, test, use) for use in ("reroll", "bonus", "burn")}
        odds, spend = odds_of(test), _("spend a point")
        note = spend if odds is None else f"{odds}% · {spend}"
        yield Control(
            _("Reroll"), "fallout.spend", entry | {"on": "reroll"}, note, why_not["reroll"], dice=self.dice(test)
        )
        yield Control(signed(test.step), "fallout.spend", entry | {"on": "bonus"}, spend, why_not["bonus"])
        no_need = _("it has passed") if test.success else why_not["burn"]
        question = _("Burn this fate point? It never comes back.")
        yield Control(_("Pass it"), "fallout.burn", entry, _("burn a point"), no_need, confirm=question)
        yield from super().controls(table, sheet, roll)


def odds_shown(test: Test) -> dict[str, object]:
    """For `odds.html`."""
    return {"odds": odds_of(test), "promise": promise_of(odds_of(test))}


def _preview(play: Play, terms: dict[str, Any]) -> str:
    sheet = terms.pop("sheet")
    return get_template("fallout/odds.html").render(odds_shown(set_up(play, sheet, terms)))


@action("fallout.test", TEST, sheet="played", audience=True, dice=True, preview=_preview)
def take_test(play: Play, sheet: Sheet, **terms: Any) -> Report:
    test = declared(play, sheet, terms)
    keep_promise(play, odds_of(set_up(play, sheet, terms | {"hidden": False})))  # the GM's form shows them anyway
    return Tests().start(play, sheet, tests.roll(test, play.dice))


@action("fallout.load_check", sheet="played", audience=True, dice=True)
def load_check(play: Play, sheet: Sheet) -> Report:
    check_not_blind(play)
    check = tests.roll(saves.check_after_load(dweller_of(sheet)), play.dice)
    Tests().changed(play, sheet, check)
    return Tests().start(play, sheet, check)


def subject_name(subject: str, is_skill: bool) -> str:
    return subject if is_skill else say(STATS[subject])


@TEST_RESULT.card
def test_card(values: TestValues, game: Game) -> Card:
    rolls_under = "difficulty" in values and values["difficulty"] is None
    is_check, die = values["rounds"] is not None, values["die"]
    title = _("The check after the load") if is_check else subject_name(values["subject"], values["is_skill"])
    if values.get("difficulty") is not None:
        title = _("{test} against {difficulty}").format(test=title, difficulty=values["difficulty"])
    written = Card(
        title,
        dice=[Die(100 if values["is_skill"] else 20, die, low_is_good=rolls_under)] if die else [],
        sum=addition(die, values["total"] - die) if die and values["total"] != die else "",
        verdict=_("Passed") if values["success"] else _("Failed"),
        tone=GOOD if values["success"] else BAD,
    )
    written.add(" · ".join(_working(values)))
    written.add(earlier_line(values["earlier"]))
    if values["rerolled"]:
        written.add(_("A fate point spent on a reroll"))
    if values["bonus"]:
        written.add(_("A fate point spent on a bonus"))
    if values["burned"]:
        written.add(_("A fate point burned for good"))
    if "available" in values:
        written.add(_("Fate points available: {points}").format(points=values["available"]))
    return written


def _working(values: TestValues) -> Iterator[str]:
    """What went into the result, as far as this reader may know it."""
    if "margin" in values:
        yield _("Margin {margin}").format(margin=signed(values["margin"]))
    if values.get("hidden"):
        yield _("The difficulty is hidden")
    if "value" in values:
        yield f"{subject_name(values['subject'], values['is_skill'])} {values['value']}"
    if values["rounds"]:
        yield _("Rounds {rounds}").format(rounds=signed(values["rounds"]))
    if values.get("modifier"):
        yield f"{_('Modifier')} {signed(values['modifier'])}"
    if values.get("aftermath"):
        yield _("After the load {by}").format(by=signed(values["aftermath"]))

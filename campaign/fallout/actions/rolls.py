"""Tests of a stat or a skill."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NotRequired, TypedDict

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from msgspec.structs import replace

from campaign.actions.dice import earlier_line
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.asks import terms_for
from campaign.engine.messages import Message, Words
from campaign.engine.play import Play, check_character
from campaign.engine.promises import keep_promise, promise_of
from campaign.engine.rolls import Control, RollKind, RollValues
from campaign.log.cards import BAD, GOOD, Card, Die
from campaign.models import Roll
from rules.catalog.models import in_readers_language
from rules.dice.odds import percent
from rules.dice.source import Dice
from rules.fallout import derived, fate, saves, tests
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import STATS, Dweller
from rules.fallout.tests import Test
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import addition, fold, signed
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
from sheets.fields import MAX_NAME, Choice, Fields, Flag, Text, Whole, slug
from sheets.models import Sheet
from sheets.words import explain, in_every_language, say

RECENT_SKILLS = 3
TEST: Fields = {
    "stat": Choice(gettext_lazy("Stat"), STATS, required=False),
    "skill": Text(gettext_lazy("Skill"), MAX_NAME, required=False),
    "difficulty": Whole(gettext_lazy("Difficulty"), -999, 9999, required=False),
    "modifier": Whole(gettext_lazy("Modifier"), -999, 999, required=False),
    "hidden": Flag(gettext_lazy("Hide the difficulty")),
}


def dweller_of(sheet: Sheet) -> Dweller:
    return DWELLER.read(check_character(sheet))


def check_base_game(state: TableState) -> None:
    if not has_base_game(state.settings):
        raise Refusal(
            "no_base_game", Phrase("This table plays without the base game. The GM can turn it on in Settings.")
        )


def stat_of(state: TableState, dweller: Dweller, name: str) -> int:
    return derived.stat(dweller, name) if has_base_game(state.settings) else getattr(dweller, name)


def check_due(state: TableState, sheet: Sheet) -> Test:
    return saves.check_after_load(dweller := dweller_of(sheet), stat_of(state, dweller, "luck"))


def check_may_test(sheet: Sheet) -> None:
    if sheet.body.get("check_due") is not None:
        raise Refusal("check_first", Phrase("Roll the check after the load first."))


@cache
def _standard_skills() -> dict[str, str]:
    """Their ids, by any of their names."""
    return {slug(name): one for one, label in SKILL_NAMES.items() for name in (one, *in_every_language(label).values())}


def _skill(state: TableState, dweller: Dweller, typed: str) -> tuple[str, int | None, bool]:
    """Its subject, its value, and whether it is a standard one. Only an exact id wins over a typed-in skill."""
    own = next((name for name in dweller.skills if fold(name) == fold(typed)), None)
    standard = _standard_skills().get(slug(typed)) if has_base_game(state.settings) else None
    if standard and (own is None or (typed == standard != own)):
        return standard, derived.value_of(dweller, standard), True
    return own or typed, dweller.skills.get(own or ""), False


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
        subject, value, is_standard = terms["stat"], stat_of(state, dweller, terms["stat"]), False
    else:
        subject, known, is_standard = _skill(state, dweller, terms["skill"])
        if known is None and not asked:
            raise Refusal("no_such_skill", Phrase("There is no skill “{name}” on this sheet."), name=terms["skill"])
        value = known or 0
    return Test(
        subject,
        value,
        is_skill="stat" not in terms,
        difficulty=terms["difficulty"] if against else None,
        hidden=against and terms.get("hidden", False),
        modifier=terms.get("modifier", 0),
        aftermath=aftermath(state, sheet),
        is_standard=is_standard,
    )


def declared(play: Play, sheet: Sheet, terms: dict[str, Any]) -> Test:
    check_may_test(check_character(sheet))
    if terms.get("hidden") and not play.seat.is_gm:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))
    return set_up(play, sheet, terms)


def check_not_blind(play: Play) -> None:
    if play.audience == BLIND:
        raise Refusal("not_blind", Phrase("This cannot be done blind: the sheet would show the result."))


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
    chance: int  # of an attack
    before_armour: bool  # the chance leaves out an armour class that this reader may not know
    armour_class: int


class AttackValues(TypedDict, total=False):
    target_name: str
    weapon: Words
    critical: bool
    aimed: bool
    range_penalty: int


class TestValues(RollValues, Strength, Against, AttackValues):
    is_standard: NotRequired[bool]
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


def _is_partly_secret(test: Test) -> bool:
    return test.hidden or bool(test.attack and (test.attack.secret_armour or test.attack.secret_skill))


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
        if state.is_standard:
            values["is_standard"] = True
        if not state.hidden:
            values["difficulty"] = state.difficulty
        if attack := state.attack:
            values["target_name"], values["weapon"], values["aimed"] = attack.target_name, attack.weapon, attack.aimed
            values["critical"], values["range_penalty"] = state.is_critical, attack.range_penalty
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

    def for_the_gm(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        test = self.read(roll)
        if test.attack and test.success and sheet.kind != DWELLER.id:
            formula = test.attack.damage
            yield Control(
                _("Deal the damage"), "fallout.strike", {"entry": roll.number}, formula, dice=formula, leads=True
            )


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
    if test.is_standard and play.audience != BLIND:
        _keep_among_the_recent(play, sheet, test.subject)
    return Tests().start(play, sheet, tests.roll(test, play.dice))


def _keep_among_the_recent(play: Play, sheet: Sheet, skill: str) -> None:
    """One that is there already stays put, so that buttons do not move and undoing one roll needs no other."""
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


def subject_name(subject: str, is_skill: bool, is_standard: bool = False) -> str:
    if is_standard:
        return say(SKILL_NAMES[subject])
    return subject if is_skill else say(STATS[subject])


@TEST_RESULT.card
def test_card(values: TestValues, game: Game) -> Card:
    rolls_under = "difficulty" in values and values["difficulty"] is None
    is_check, die = values["rounds"] is not None, values["die"]
    title = _("The check after the load") if is_check else _subject(values)
    if "weapon" in values:
        title = " → ".join(filter(None, (in_readers_language(values["weapon"]) or _("Fists"), values["target_name"])))
    if values.get("difficulty") is not None:
        title = _("{test} against {difficulty}").format(test=title, difficulty=values["difficulty"])
    written = Card(
        title,
        dice=[Die(100 if values["is_skill"] else 20, die, low_is_good=rolls_under)] if die else [],
        sum=addition(die, values["total"] - die) if die and values["total"] != die else "",
        verdict=_verdict(values),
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


def _subject(values: TestValues) -> str:
    return subject_name(values["subject"], values["is_skill"], values.get("is_standard", False))


def _verdict(values: TestValues) -> str:
    if "weapon" not in values:
        return _("Passed") if values["success"] else _("Failed")
    if values["critical"]:
        return _("Critical hit")
    return pgettext("an attack", "Hit") if values["success"] else pgettext("an attack", "Missed")


def _working(values: TestValues) -> Iterator[str]:
    """What went into the result, as far as this reader may know it."""
    if "chance" in values:
        chance = _("{chance}% before its armour") if values.get("before_armour") else _("Chance {chance}%")
        yield chance.format(chance=values["chance"])
    if "margin" in values:
        yield _("Margin {margin}").format(margin=signed(values["margin"]))
    if values.get("hidden"):
        yield _("The difficulty is hidden")
    if "value" in values:
        yield f"{_subject(values) or _('Skill')} {values['value']}"
    if values.get("armour_class"):
        yield f"{_('Armour class')} −{values['armour_class']}"
    if values.get("range_penalty"):
        yield f"{_('Range')} −{values['range_penalty']}"
    if values.get("aimed"):
        yield _("Aimed")
    if values["rounds"]:
        yield _("Rounds {rounds}").format(rounds=signed(values["rounds"]))
    if values.get("modifier"):
        yield f"{_('Modifier')} {signed(values['modifier'])}"
    if values.get("aftermath"):
        yield _("After the load {by}").format(by=signed(values["aftermath"]))

"""What a roller says becomes a test here. The form's odds and the roll itself both come this way."""

from __future__ import annotations

from functools import cache
from typing import Any

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.asks import terms_for
from campaign.engine.play import Play, check_character
from campaign.fallout.actions.sheet_facts import dweller_of, stat_of
from rules.fallout import derived, saves
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import STATS, Dweller
from rules.fallout.tests import Test
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import fold
from sheets.fallout.gear import has_base_game
from sheets.fields import MAX_NAME, Choice, Fields, Flag, Text, Whole, slug
from sheets.models import Sheet
from sheets.words import in_every_language

TEST: Fields = {
    "stat": Choice(gettext_lazy("Stat"), STATS, required=False),
    "skill": Text(gettext_lazy("Skill"), MAX_NAME, required=False),
    "difficulty": Whole(gettext_lazy("Difficulty"), -999, 9999, required=False),
    "modifier": Whole(gettext_lazy("Modifier"), -999, 999, required=False),
    "hidden": Flag(gettext_lazy("Hide the difficulty")),
}


def status_steps(sheet: Sheet) -> tuple[tuple[dict[str, str], int], ...]:
    return tuple((status.name, status.modifier) for status in sheet.statuses if status.modifier)


def check_due(state: TableState, sheet: Sheet) -> Test:
    check = saves.check_after_load(dweller := dweller_of(sheet), stat_of(state, dweller, "luck"))
    return replace(check, statuses=status_steps(sheet))


def check_may_test(sheet: Sheet) -> None:
    if sheet.body.get("check_due") is not None:
        raise Refusal("check_first", Phrase("Roll the check after the load first."))


@cache
def _standard_skills() -> dict[str, str]:
    """The standard skills' ids are found by any of their names."""
    return {slug(name): one for one, label in SKILL_NAMES.items() for name in (one, *in_every_language(label).values())}


def _skill(state: TableState, dweller: Dweller, typed: str) -> tuple[str, int | None, bool]:
    """A skill comes as its subject, its value, and whether it is standard. Only an exact id wins over a typed skill."""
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
    """The result says whether the test is against a difficulty."""
    if bool(terms.get("stat")) == bool(terms.get("skill")):
        raise Refusal("bad_argument", Phrase("Name either a stat or a skill."))
    against = "stat" in terms or state.settings["skill_tests"] == "over"
    if against and "difficulty" not in terms:
        raise Refusal("bad_argument", Phrase("This test needs a difficulty. For a stat, hard is 20."))
    return bool(against)


def set_up(state: TableState, sheet: Sheet, terms: dict[str, Any]) -> Test:
    """The test is worked out up to its die. A skill that the character lacks counts 0 if the GM asks for it."""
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
        statuses=status_steps(sheet),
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

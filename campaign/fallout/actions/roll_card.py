"""A test or an attack is written on this card."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.actions.dice import earlier_line
from campaign.core.games import Game
from campaign.engine.messages import Message, Words
from campaign.engine.rolls import RollValues
from campaign.log.cards import BAD, GOOD, Card, Die
from rules.catalog.models import in_readers_language
from rules.fallout.body_parts import PART_NAMES
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import STATS
from rules.text import addition, signed
from sheets.words import say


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
    part: str
    aim_penalty: int
    range_penalty: int


class TestValues(RollValues, Strength, Against, AttackValues):
    is_standard: NotRequired[bool]
    statuses: NotRequired[list[tuple[Words, int]]]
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
    if values.get("not_applied"):
        written.add(_("Not applied: play moved on before the GM dealt it."), flagged=True)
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
    """The working is what went into the result, as far as this reader may know it."""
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
    if "part" in values:
        yield f"{_('Aimed')}: {say(PART_NAMES[values['part']]).lower()} −{values['aim_penalty']}"
    elif values.get("aimed"):
        yield _("Aimed")
    for name, by in values.get("statuses", ()):
        yield f"{in_readers_language(name)} {signed(by)}"
    if values["rounds"]:
        yield _("Rounds {rounds}").format(rounds=signed(values["rounds"]))
    if values.get("modifier"):
        yield f"{_('Modifier')} {signed(values['modifier'])}"
    if values.get("aftermath"):
        yield _("After the load {by}").format(by=signed(values["aftermath"]))

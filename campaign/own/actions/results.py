"""An open result is helped, overruled, applied, or answered by the GM."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import add_dice
from campaign.core.games import Game
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.misses import keep_waiting, roll_at, take_up
from campaign.engine.play import Play
from campaign.engine.rolls import open_roll_at, own_roll_at
from campaign.log.cards import Card
from campaign.models import Roll
from campaign.own.actions.effects import befall, effect_in_words
from campaign.own.actions.facts import hero_of
from campaign.own.actions.rolled import MoveRolls, mark_experience
from campaign.prose.pictures import without_pictures
from rules.catalog.models import in_readers_language
from rules.dice.notation import parse
from rules.moves import Part, follow
from rules.own.moves import Rolled
from rules.refusal import Phrase, Refusal
from rules.text import minus
from sheets.fields import Id, Many, Text, optional
from sheets.models import Sheet
from sheets.own.kinds import declared_as
from sheets.own.settings import rules_of
from sheets.words import each_language

OUTCOME = Text(gettext_lazy("Outcome"), 60)


def _rolled(roll: Roll, *, with_bands: bool = True) -> Rolled:
    if roll.kind != MoveRolls.id or (with_bands and not roll.state.get("bands")):
        raise Refusal("not_a_move", Phrase("Only a rolled move can be changed in this way."))
    return MoveRolls().read(roll)


def can_be_helped(roll: Roll, helper: Sheet) -> bool:
    state = roll.state
    is_open = roll.kind == MoveRolls.id and state.get("bands") and not state.get("is_answered")
    return bool(is_open) and helper.number not in (roll.sheet, *state.get("helpers", ()))


@action("own.help", {"entry": ENTRY}, sheet="played")
def help_out(play: Play, sheet: Sheet, entry: int) -> Report:
    roll, roller = open_roll_at(play, entry)
    made, bonus = _rolled(roll), rules_of(play.settings).help
    hero_of(sheet)
    if not bonus:
        raise Refusal("no_help", Phrase("This game is played without help."))
    if not can_be_helped(roll, sheet):
        raise Refusal("helped_already", Phrase("Each character may help another's roll once, before the GM's move."))
    part = Part("help", bonus, {"": sheet.name})
    made = replace(made, parts=(*made.parts, part), helpers=(*made.helpers, sheet.number))
    mark_experience(play, roller, made)
    return MoveRolls().change(roll, roller, made, change="help", for_the_roller=True)


@action("own.overrule", {"entry": ENTRY, "outcome": OUTCOME}, roles=GM)
def overrule(play: Play, entry: int, outcome: str) -> Report:
    roll, sheet = own_roll_at(play, entry)
    made = _rolled(roll)
    made = replace(made, ruled=declared_as(made.bands, outcome).id)
    mark_experience(play, sheet, made)
    return MoveRolls().change(roll, sheet, made, change="overrule")


class Effects(TypedDict, total=False):
    effects: Sequence[Words]


class Thrown(TypedDict):
    formula: str
    dice: list[int]
    total: int


class AppliedValues(CommonValues, Effects):
    name: Words
    chosen: list[Words]
    thrown: NotRequired[list[Thrown]]


APPLIED = Message[AppliedValues, Effects]("own.apply")


def _throw(play: Play, typed: str) -> Thrown:
    faces = (formula := parse(typed)).roll(play.dice)
    return {"formula": str(formula), "dice": faces, "total": formula.total(faces)}


@action(
    "own.apply",
    {"entry": ENTRY, "choices": Many(gettext_lazy("Choices"), Id(""), 60), "outcome": optional(OUTCOME)},
    sheet="optional",
    dice=True,
)
def apply(play: Play, sheet: Sheet | None, entry: int, choices: Sequence[int] = (), outcome: str = "") -> Report:
    """`outcome` is the one that the caller saw: help may have changed it since."""
    roll, sheet = own_roll_at(play, entry)
    made, rules = _rolled(roll, with_bands=False), rules_of(play.settings)
    if outcome and outcome != made.outcome:
        raise Refusal("outcome_changed", Phrase("The outcome has just changed. Look at the card again."))
    following = follow(made.lines, made.outcome, made.picks, choices)
    keep_waiting(play, sheet, [roll])
    play.settle(roll)
    options = [one.text for one in made.lines if one.mode == "hold"]
    befallen = [line for line in following if befall(sheet, rules, made.name, line, options)]
    told: AppliedValues = {"name": made.name, "chosen": [line.text for line in following if line.mode != "automatic"]}
    if thrown := [_throw(play, line.dice) for line in following if line.effect == "dice"]:
        told["thrown"] = thrown
    effects = [each_language(partial(effect_in_words, rules, one)) for one in befallen]
    return APPLIED.report(told, {sheet.number: {"effects": effects}}, sheet=sheet, roll=roll)


@APPLIED.card
def applied_card(values: AppliedValues, game: Game) -> Card:
    card = Card(_("{move}: consequences").format(move=in_readers_language(values["name"])))
    card.prose = without_pictures("\n\n".join(map(in_readers_language, values["chosen"])))
    for thrown in values.get("thrown", ())[:1]:
        add_dice(card, thrown["formula"], thrown["dice"])
        card.sum = f"{thrown['formula']} = {minus(thrown['total'])}"
    for thrown in values.get("thrown", ())[1:]:
        card.add(f"{thrown['formula']} = {minus(thrown['total'])}")
    card.add(" · ".join(map(in_readers_language, values.get("effects", ()))))
    return card


ANSWERED = Message[CommonValues]("own.miss.answer")


@action("own.miss.answer", {"entry": ENTRY}, roles=GM)
def answer(play: Play, entry: int) -> Report:
    """A miss that has something left to apply stays open for that."""
    roll = roll_at(play, entry)
    if (roller := take_up(play, roll)) is None or roll is None:
        raise Refusal("roll_closed", Phrase("That roll no longer waits for the GM's move."))
    if roll.open and MoveRolls().read(roll).awaits_applying:
        roll.state = roll.state | {"is_answered": True}
    else:
        roll.open = False
    return ANSWERED.report({}, sheet=roller)


@ANSWERED.card
def answered_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The GM has made a move for the miss"))

"""A rolled move has this card, and these buttons on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NotRequired, TypedDict

import msgspec
from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import add_dice, earlier_line
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.engine.messages import Message, Stored, Words
from campaign.engine.play import Play
from campaign.engine.rolls import Control, RollKind, RollValues
from campaign.log.cards import Card
from campaign.models import Roll
from campaign.own.actions.effects import effect_in_words
from campaign.own.actions.facts import band_name
from campaign.prose.forums import Plain
from campaign.prose.pictures import without_pictures
from rules.catalog.models import in_readers_language
from rules.dice.notation import read
from rules.dice.source import Dice
from rules.moves import Part
from rules.own.game_rules import Band, called
from rules.own.moves import EDGES, Rolled
from rules.own.sheets import moved
from rules.refusal import Phrase, Refusal
from rules.text import addition, signed
from sheets.models import Sheet, stored
from sheets.own.catalog import MOVES
from sheets.own.kinds import HERO
from sheets.own.settings import rules_of
from sheets.words import say

SOURCES = {"modifier": gettext_lazy("Modifier"), "help": gettext_lazy("Help")}
SEEN_BY_ALL = ("help", "status")


class Particulars(TypedDict, total=False):
    parts: list[Stored]  # each a Part
    marks: Words  # the value that this miss marks


class MoveValues(RollValues, Particulars):
    move: str
    name: Words
    texts: Sequence[Words]  # of the outcome
    formula: str
    dice: Sequence[int]
    earlier: Sequence[int]
    modifier: int
    total: int
    outcome: str
    band: NotRequired[Stored]
    edge: NotRequired[str]
    helped: list[Stored]  # the Parts that everyone knows of


MOVE = Message[MoveValues, Particulars]("own.move")


def parts_line(parts: Sequence[Part], modifier: int) -> str:
    labels = (": ".join(filter(None, (say(SOURCES.get(one.source)), in_readers_language(one.name)))) for one in parts)
    told = [f"{label} {signed(part.value)}" for label, part in zip(labels, parts, strict=True)]
    is_bounded = modifier != sum(part.value for part in parts)
    return " · ".join([*told, _("held to {modifier}").format(modifier=signed(modifier))] if is_bounded else told)


def mark_experience(play: Play, sheet: Sheet, made: Rolled) -> None:
    """It is marked at once, so that nobody has to remember it, and taken back if the roll stops being a miss."""
    value = called(rules_of(play.settings).values, made.experience.id) if made.experience else None
    if not value or sheet.kind != HERO.id:
        return
    hero = HERO.read(sheet)
    if made.has_missed != (hero.marked_for == made.number):
        after = moved(hero, value, 1 if made.has_missed else -1)
        is_marked = made.has_missed and after.value(value) != hero.value(value)
        HERO.write(sheet, replace(after, marked_for=made.number if is_marked else 0))


class MoveRolls(RollKind[Rolled]):
    id = MOVE.id
    state_type = Rolled

    def is_a_miss(self, roll: Roll) -> bool:
        return (made := self.read(roll)).has_missed and not made.is_answered

    def dice(self, state: Rolled) -> str:
        return state.formula

    def reroll(self, state: Rolled, dice: Dice) -> Rolled:
        if not state.formula:
            raise Refusal("not_a_move", Phrase("Only a rolled move can be changed in this way."))
        faces = tuple(read(state.formula).roll(dice))
        return replace(state, dice=faces, earlier=(*state.earlier, state.total), ruled=None, is_answered=False)

    def changed(self, play: Play, sheet: Sheet, state: Rolled) -> None:
        mark_experience(play, sheet, state)

    def public(self, state: Rolled) -> MoveValues:
        texts = (state.text, *(line.text for line in state.offered("automatic").values()))
        values: MoveValues = {
            "move": state.move,
            "name": state.name,
            "texts": [text for text in texts if any(text.values())],
            "formula": state.formula,
            "dice": state.dice,
            "earlier": state.earlier,
            "modifier": state.modifier,
            "total": state.total,
            "outcome": state.outcome,
            "helped": stored([part for part in state.parts if part.source in SEEN_BY_ALL]),
        }
        if state.band:
            values["band"] = stored(state.band)
        if state.edge:
            values["edge"] = state.edge
        return values

    def personal(self, state: Rolled) -> Particulars:
        particulars: Particulars = {"parts": stored(state.parts)}
        if state.experience and state.has_missed:
            particulars["marks"] = stored(state.experience.name)
        return particulars

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        if roll.state.get("formula") and not roll.state.get("is_answered"):
            yield from super().controls(table, sheet, roll)

    def rulings(self, roll: Roll) -> Iterator[Control]:
        made = self.read(roll)
        for band in (band for band in made.bands if band is not made.band):
            yield Control(band_name(band), "own.overrule", {"entry": roll.number, "outcome": band.id})

    def form(self, table: TableState, sheet: Sheet, roll: Roll, *, gm: bool) -> str:
        made, rules = self.read(roll), rules_of(table.settings)
        if not (made.awaits_applying or made.offered("optional")):
            return ""
        following = made.offered("automatic", "pick", "optional").values()
        context: dict[str, Any] = {
            "entry": roll.number,
            "outcome": made.outcome,
            "picks": made.picks_needed,
            "choices": [
                (
                    place,
                    line.mode == "pick",
                    Plain().prose(in_readers_language(line.text)),
                    effect_in_words(rules, line),
                )
                for place, line in made.offered("pick", "optional").items()
            ],
            "certain": [*filter(None, (effect_in_words(rules, line) for line in made.offered("automatic").values()))],
            "dice": ", ".join(line.dice for line in following if line.effect == "dice" and line.mode == "automatic"),
        }
        return get_template("own/choices.html").render(context)


@MOVE.card
def move_card(values: MoveValues, game: Game) -> Card:
    card = Card(
        in_readers_language(values["name"]), section=f"{MOVES.name}-{values['move']}" if values["move"] else "roll"
    )
    card.prose = without_pictures("\n\n".join(map(in_readers_language, values["texts"])))
    if values["formula"]:
        card.sum = addition(values["total"] - values["modifier"], values["modifier"])
        add_dice(card, values["formula"], values["dice"])
    if "band" in values:
        band = msgspec.convert(values["band"], Band)
        card.verdict, card.tone = band_name(band), band.tone
        card.add(_("The GM makes a move.") if band.tone == "bad" and not card.prose else "")
    parts = msgspec.convert(values.get("parts", values["helped"]), list[Part])
    told = parts_line(parts, values["modifier"] if "parts" in values else sum(part.value for part in parts))
    card.add(" · ".join(filter(None, (say(EDGES.get(values.get("edge", ""))), told))))
    if "marks" in values:
        card.add(_("A miss marks: {value}").format(value=in_readers_language(values["marks"])))
    card.add(earlier_line(values["earlier"]))
    if values.get("not_applied"):
        card.add(_("Play has moved on."))
    return card

"""Action and luck rolls, and what can be done to them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import msgspec
from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.dice import earlier_line
from campaign.engine.actions import ENTRY, Report, action
from campaign.engine.play import Play
from campaign.engine.rolls import ROLL_KINDS, Control, RollKind, own_roll_at, reroll_with_style
from campaign.games import Game
from campaign.log.cards import BAD, GOOD, MIXED, Card, Die, Values, card
from campaign.models import Roll
from campaign.state import TableState
from rules import style
from rules.dice.odds import percent
from rules.dice.source import Dice
from rules.refusal import Phrase, Refusal
from rules.tarawa import modifiers, pools, rolls
from rules.tarawa.marine import ACTION_ATTRIBUTES, ATTRIBUTES
from rules.tarawa.modifiers import Part
from rules.tarawa.rolls import BANDS, NEEDED, PURPOSES, STAKES, ActionRoll, LuckRoll
from rules.text import addition, signed
from sheets.fields import Choice, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE
from sheets.words import say

MAX_MODIFIER = 999
ATTRIBUTE = Choice(gettext_lazy("Attribute"), ACTION_ATTRIBUTES)
PAYMENTS = {"attribute": gettext_lazy("An attribute point"), "style": gettext_lazy("A style die")}
PAY = Choice(gettext_lazy("Pay with"), PAYMENTS, required=False)
SOURCES = {"gm": gettext_lazy("GM's modifier"), "player": gettext_lazy("Player's own modifier")}


def _reroll_controls(sheet: Sheet, roll: Roll, attribute: str, chance: int) -> Iterator[Control]:
    left, name = pools.points_left(MARINE.read(sheet), attribute), ATTRIBUTES[attribute]
    yield Control(
        _("Reroll"),
        "tarawa.reroll",
        {"entry": roll.number},
        note=_("{chance}% · {left} left").format(chance=chance, left=left),
        why_not="" if left else _("no {attribute} points").format(attribute=name),
        dice="d100",
    )


class ActionRolls(RollKind[ActionRoll]):
    id = "tarawa.roll"
    state_type = ActionRoll

    def dice(self, state: ActionRoll) -> str:
        return "d100"

    def reroll(self, state: ActionRoll, dice: Dice) -> ActionRoll:
        return rolls.reroll(state, dice)

    def public(self, state: ActionRoll) -> dict[str, Any]:
        shown = ("attribute", "stake", "die", "earlier", "modifier", "total", "success")
        return {name: getattr(state, name) for name in shown}

    def personal(self, state: ActionRoll) -> dict[str, Any]:
        return {"parts": state.parts} if state.parts else {}

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        state = self.read(roll)
        yield from _reroll_controls(sheet, roll, state.attribute, percent(rolls.chance(state.stake, state.modifier)))
        yield from super().controls(table, sheet, roll)


class LuckRolls(RollKind[LuckRoll]):
    id = "tarawa.luck"
    state_type = LuckRoll

    def slot(self, state: LuckRoll) -> str:
        return state.purpose

    def dice(self, state: LuckRoll) -> str:
        return "d100"

    def reroll(self, state: LuckRoll, dice: Dice) -> LuckRoll:
        return rolls.reroll(state, dice)

    def public(self, state: LuckRoll) -> dict[str, Any]:
        return {"purpose": state.purpose, "earlier": state.earlier, "total": state.die, "band": state.band}

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        state, odds = self.read(roll), rolls.luck_odds()
        better = 1 - odds["unlucky"] if state.band == "unlucky" else odds["lucky"]
        yield from _reroll_controls(sheet, roll, "luck", percent(better))
        yield from super().controls(table, sheet, roll)
        if sheet.style.dice and state.band != "lucky":
            note = _("to {total}").format(total=rolls.lift(state).die)
            yield Control("◆ " + _("Lift"), "tarawa.lift", {"entry": roll.number}, note)


def gather(seat_is_gm: bool, modifier: int) -> tuple[Part, ...]:
    return (Part("gm" if seat_is_gm else "player", modifier),) if modifier else ()


def odds_context(parts: tuple[Part, ...]) -> dict[str, Any]:
    total = modifiers.total(parts)
    return {"stakes": [(stake, name, percent(rolls.chance(stake, total))) for stake, name in STAKES.items()]}


def _preview(play: Play, values: dict[str, Any]) -> str:
    return get_template("tarawa/odds.html").render(odds_context(gather(play.seat.is_gm, values.get("modifier", 0))))


@action(
    "tarawa.roll",
    {
        "attribute": ATTRIBUTE,
        "stake": Choice(gettext_lazy("Stake"), STAKES),
        "modifier": Whole(gettext_lazy("Modifier"), -MAX_MODIFIER, MAX_MODIFIER, required=False),
    },
    sheet="played",
    audience=True,
    dice=True,
    preview=_preview,
)
def roll_action(play: Play, sheet: Sheet, attribute: str, stake: str, modifier: int = 0) -> Report:
    parts = gather(play.seat.is_gm, modifier)
    return ActionRolls().start(play, sheet, ActionRoll(attribute, stake, play.dice.roll(100), parts))


@card("tarawa.roll")
def action_card(values: Values, game: Game) -> Card:
    written = Card(
        f"{ATTRIBUTES[values['attribute']]} · {say(STAKES[values['stake']])} {NEEDED[values['stake']]}+",
        dice=[Die(100, values["die"])],
        sum=addition(values["die"], values["modifier"]) if values["modifier"] else "",
        verdict=_("Passed") if values["success"] else _("Failed"),
        tone=GOOD if values["success"] else BAD,
    )
    parts = msgspec.convert(values.get("parts", ()), tuple[Part, ...])
    for part in parts:
        written.add(f"{SOURCES[part.source]} {signed(part.value)}", flagged=part.source == "player")
    if abs(modifiers.ordinary(parts)) > modifiers.CAP:
        written.add(_("Ordinary modifiers are held to ±{cap}").format(cap=modifiers.CAP))
    written.add(earlier_line(values["earlier"]))
    return written


@action("tarawa.luck", {"purpose": Choice(gettext_lazy("Purpose"), PURPOSES)}, sheet="played", audience=True, dice=True)
def roll_luck(play: Play, sheet: Sheet, purpose: str) -> Report:
    return LuckRolls().start(play, sheet, LuckRoll(purpose, play.dice.roll(100)))


@card("tarawa.luck")
def luck_card(values: Values, game: Game) -> Card:
    written = Card(
        say(PURPOSES[values["purpose"]]),
        dice=[Die(100, values["total"])],
        verdict=say(BANDS[values["band"]]),
        tone={"unlucky": BAD, "so-so": MIXED, "lucky": GOOD}[values["band"]],
    )
    written.add(earlier_line(values["earlier"]))
    if values.get("change") == "lift":
        written.add(_("Lifted with a style die"))
    return written


@action("tarawa.reroll", {"entry": ENTRY, "pay": PAY}, sheet="optional", dice=True)
def reroll(play: Play, sheet: Sheet | None, entry: int, pay: str = "attribute") -> Report:
    roll, sheet = own_roll_at(play, entry)
    if pay == "style":
        return reroll_with_style(play, roll, sheet)
    kind = ROLL_KINDS[roll.kind]
    state = kind.read(roll)
    if not isinstance(state, ActionRoll | LuckRoll):
        raise Refusal("no_attribute", Phrase("This roll has no attribute, so only a style die can reroll it."))
    attribute = state.attribute if isinstance(state, ActionRoll) else "luck"
    MARINE.write(sheet, pools.spend(MARINE.read(sheet), attribute))
    return kind.change(roll, sheet, kind.reroll(state, play.dice), change="reroll", paid=attribute)


@action("tarawa.lift", {"entry": ENTRY}, sheet="optional")
def lift(play: Play, sheet: Sheet | None, entry: int) -> Report:
    roll, sheet = own_roll_at(play, entry)
    if roll.kind != LuckRolls.id:
        raise Refusal("not_luck", Phrase("Only a luck roll can be lifted."))
    lifted = rolls.lift(LuckRolls().read(roll))
    sheet.style = style.spend(sheet.style)
    return LuckRolls().change(roll, sheet, lifted, change="lift")

"""Money changes hands, and no action here makes or destroys any."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.gear import STORE, open_store_at, takers_near, takes_gear, told_to
from campaign.actions.style import TO
from campaign.core.games import CHARACTER, Game
from campaign.core.state import TableState
from campaign.engine.actions import SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_in_play
from campaign.log.cards import Card
from rules.refusal import Phrase, Refusal
from rules.stacks import MAX_MONEY
from sheets.fields import Whole, optional
from sheets.models import Sheet
from sheets.words import say

AMOUNT = Whole(gettext_lazy("How much"), 1, MAX_MONEY)


class Purse(TypedDict, total=False):
    name: str
    money: tuple[int, int]  # before and after


class MoneyValues(CommonValues, Purse):
    amount: int
    currency: str
    names: list[str]  # of those who get it
    each: NotRequired[list[Purse]]


PAYMENT = Message[MoneyValues, Purse]("money.give")


def currency_of(state: TableState) -> str:
    return state.settings["currency"] or say(state.game.money)


def has_a_purse(state: TableState, sheet: Sheet) -> bool:
    return "money" in state.kind_of(sheet).fields


def money_of(sheet: Sheet) -> int:
    return int(sheet.body.get("money", 0))


def check_can_pay(sheet: Sheet, amount: int) -> None:
    if amount > money_of(sheet):
        cause = Phrase("{name} has {money}, and this takes {amount}.")
        raise Refusal("too_poor", cause, name=sheet.shown_name, money=money_of(sheet), amount=amount)


def credit(play: Play, sheet: Sheet, amount: int) -> Purse:
    """A negative amount is paid out."""
    if not has_a_purse(play, sheet):
        raise Refusal("no_purse", Phrase("{name} cannot hold money."), name=sheet.shown_name)
    kind, before = play.kind_of(sheet), money_of(sheet)
    check_can_pay(sheet, -amount)
    if before + amount > MAX_MONEY:
        raise Refusal("too_rich", Phrase("One sheet holds {limit} of money at most."), limit=MAX_MONEY)
    kind.write(sheet, replace(kind.read(sheet), money=before + amount))
    return {"name": sheet.name, "money": (before, before + amount)}


def _pay_each(play: Play, giver: Sheet, takers: Sequence[Sheet], amount: int) -> Report:
    if giver in takers or not (play.seat.is_gm or all(takes_gear(play, one) for one in takers)):
        raise Refusal("out_of_reach", Phrase("Money passes only to someone else on your side, or into a stash."))
    purses = {giver.number: credit(play, giver, -amount * len(takers))}
    purses |= {one.number: credit(play, one, amount) for one in takers}
    public: MoneyValues = {
        "amount": amount,
        "currency": play.settings["currency"],
        "names": [one.name for one in takers],
    }
    return PAYMENT.report(public, purses, sheet=giver, **told_to(giver, *takers))


def _form(play: Play, given: dict[str, Any]) -> str:
    sheet = given["sheet"]
    takers = [(one.number, one.shown_name) for one in takers_near(play, sheet, play.actor) if has_a_purse(play, one)]
    context = {"sheet": sheet.number, "money": money_of(sheet), "currency": currency_of(play), "takers": takers}
    return render_to_string("loot/money.html", context)


@action("money.give", {"to": TO, "amount": AMOUNT}, sheet="any", stashes=True, preview=_form)
def give(play: Play, sheet: Sheet, to: int, amount: int) -> Report:
    return _pay_each(play, sheet, [play.sheet_in_sight_at(to, stashes=True)], amount)


@action("money.take", {"store": STORE, "amount": optional(AMOUNT)}, sheet="played")
def take(play: Play, sheet: Sheet, store: int, amount: int = 0) -> Report:
    """With no `amount`, it is all that there is."""
    source = open_store_at(play, store)
    return _pay_each(play, source, [sheet], amount or money_of(source) or 1)


def party_of(state: TableState) -> list[Sheet]:
    return [one for one in state.in_play() if one.kind == CHARACTER and one.seat is not None and not one.hidden]


@action("money.split", {"store": STORE, "sheets": SHEETS, "amount": optional(AMOUNT)})
def split(play: Play, store: int, sheets: Sequence[int] = (), amount: int = 0) -> Report:
    """It goes to the players' characters, unless others are named. What does not divide stays where it was."""
    source = open_store_at(play, store)
    named = [check_in_play(play.sheet_at(number)) for number in dict.fromkeys(sheets)]
    if not (among := named or party_of(play)):
        raise Refusal("nobody_chosen", Phrase("Choose at least one character."))
    check_can_pay(source, max(amount, len(among)))
    return _pay_each(
        play, source, [one for one in among if one is not source], (amount or money_of(source)) // len(among)
    )


def add_purses(card: Card, values: Any, currency: str) -> None:
    for purse in (values, *values.get("each", ())):
        if "money" in purse:
            card.add("{}: {} {} → {}".format(purse["name"], currency, *purse["money"]))


@PAYMENT.card
def payment_card(values: MoneyValues, game: Game) -> Card:
    currency = values["currency"] or say(game.money)
    told = _("{currency} {amount} each → {names}") if values["names"][1:] else "{currency} {amount} → {names}"
    card = Card(told.format(currency=currency, amount=values["amount"], names=", ".join(values["names"])))
    add_purses(card, values, currency)
    return card

"""A character buys from a trader and sells to one. The goods may go into a vehicle or a stash, or come out of one."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.gear import COUNT, ITEM, LoadChange, move_item, open_store_at, still_there, with_load
from campaign.actions.money import Purse, add_purses, check_can_pay, credit
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from rules.refusal import Phrase, Refusal
from sheets.fields import Fields, Id
from sheets.models import Sheet
from sheets.stash import STASH, TRADER
from sheets.words import say

DEAL: Fields = {
    "item": ITEM,
    "store": Id(gettext_lazy("Trader")),
    "count": COUNT,
    "cargo": Id(gettext_lazy("Cargo"), required=False),
}


class Holdings(LoadChange, Purse, total=False):
    pass


class DealValues(CommonValues, Holdings):
    item: Words
    count: int
    to_name: str  # the trader's
    amount: int
    currency: str
    sold: NotRequired[bool]
    each: NotRequired[list[Holdings]]


TRADE = Message[DealValues, Holdings]("gear.trade")


def _trader_at(play: Play, number: int) -> Sheet:
    trader = play.sheet_at(number, stashes=True)
    if trader.kind != STASH or trader.body["sort"] != TRADER:
        raise Refusal("not_a_trader", Phrase("{name} is not a trader."), name=trader.shown_name)
    return trader


def paid_by(trader: Sheet, item: Any, count: int = 1) -> int:
    return int(item.price * trader.body["rate"] // 100 * count)


def _check_price(item: Any) -> None:
    if not item.price:
        raise Refusal("no_price", Phrase("This has no price yet. The GM can give it one."))


def check_purchase(state: TableState, buyer: Sheet, item: Any, count: int = 1, carrier: Sheet | None = None) -> None:
    _check_price(item)
    check_can_pay(buyer, item.price * count)
    kind = state.kind_of(carrier := carrier or buyer)
    body = kind.read(carrier)
    if (
        item.load
        and (most := kind.most_load(body, state.settings)) is not None
        and kind.load(body) + item.load * count > most
    ):
        raise Refusal("too_heavy", Phrase("{name} can carry {limit} at most."), name=carrier.shown_name, limit=most)


def check_sale(trader: Sheet, item: Any, count: int = 1) -> None:
    _check_price(item)
    check_can_pay(trader, paid_by(trader, item, count))


def _deal(play: Play, trader: Sheet, moved: Any, amount: int) -> DealValues:
    return {
        "item": moved.name,
        "count": moved.count,
        "to_name": trader.name,
        "amount": amount,
        "currency": play.settings["currency"],
    }


def _report(play: Play, sheet: Sheet, trader: Sheet, told: DealValues, loads: dict[int, LoadChange]) -> Report:
    gain = told["amount"] if "sold" in told else -told["amount"]
    credit(play, trader, -gain)
    own: Holdings = {**loads.get(sheet.number, LoadChange()), **credit(play, sheet, gain)}
    return TRADE.report(told, {sheet.number: own}, audience=ALL, readers=[sheet, trader])


@action("gear.buy", DEAL, sheet="played")
def buy(play: Play, sheet: Sheet, item: int, store: int, count: int = 1, cargo: int | None = None) -> Report:
    trader, carrier = _trader_at(play, store), sheet if cargo is None else open_store_at(play, cargo)
    wanted = still_there(play, trader, item)
    refuse_if_stale(play, (wanted.name, wanted.price))
    check_purchase(play, sheet, wanted, count, carrier)
    moved, loads = move_item(play, trader, carrier, item, count)
    return _report(play, sheet, trader, _deal(play, trader, moved, wanted.price * count), loads)


@action("gear.sell", DEAL, sheet="played")
def sell(play: Play, sheet: Sheet, item: int, store: int, count: int = 1, cargo: int | None = None) -> Report:
    trader, carrier = _trader_at(play, store), sheet if cargo is None else open_store_at(play, cargo)
    offered = still_there(play, carrier, item)
    refuse_if_stale(play, (offered.name, paid_by(trader, offered)))
    check_sale(trader, offered, count)
    moved, loads = move_item(play, carrier, trader, item, count)
    return _report(
        play, sheet, trader, _deal(play, trader, moved, paid_by(trader, offered, count)) | {"sold": True}, loads
    )


@TRADE.card
def trade_card(values: DealValues, game: Game) -> Card:
    currency = values["currency"] or say(game.money)
    card = with_load(_("Sells to {name}: {item}") if "sold" in values else _("Buys from {name}: {item}"), values)
    card.sum = f"{currency} {values['amount']}"
    add_purses(card, values, currency)
    return card

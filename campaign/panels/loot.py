"""Stashes are a short list, and each opens into a dialog that is drawn when it is asked for."""

from __future__ import annotations

from typing import Any

from django.http import QueryDict

from campaign.actions.gear import takers_near
from campaign.actions.money import currency_of, has_a_purse, money_of, party_of
from campaign.actions.stashes import to_loot
from campaign.actions.trade import check_purchase, check_sale, paid_by
from campaign.engine.actions import SEATED
from campaign.engine.stale_previews import preview_digest
from campaign.panels.common import gear_of
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel
from rules.catalog.models import in_readers_language
from sheets.fields import number_in
from sheets.models import Sheet
from sheets.stash import SORTS, STASH, TRADER, is_emptied
from sheets.words import why_not


def _line(stash: Sheet) -> Context:
    body = stash.body
    facts = {"sort": body["sort"], "what": SORTS[body["sort"]], "things": len(body["gear"]), "rate": body["rate"]}
    return {"id": stash.number, "name": stash.name, "hidden": stash.hidden, "money": money_of(stash), **facts}


def _listed(page: OpenPage) -> Context:
    state = page.state
    if not state.game.money:
        return {"stashes": (), "can_loot": False}
    shown = (one for one in state.stashes if page.viewer.knows(one) and (page.viewer.is_gm or not is_emptied(one)))
    return {
        "stashes": [*map(_line, shown)],
        "currency": currency_of(state),
        "can_loot": page.viewer.is_gm and bool(to_loot(state)),
    }


def _stash_at(page: OpenPage, number: int | None) -> Sheet | None:
    return next((one for one in page.state.stashes if one.number == number and page.viewer.knows(one)), None)


def _row(page: OpenPage, holder: Sheet, item: Any, promise: object, **more: Any) -> Context:
    note = page.state.kind_of(holder).describe_item(item)
    named = {"id": item.id, "name": in_readers_language(item.name), "count": item.count, "note": note}
    return named | {"promise": preview_digest(promise), **more}


def _opened(page: OpenPage, query: QueryDict) -> Context:
    """The goods come to the character on show, or to the `cargo` that was chosen."""
    state = page.state
    if (stash := _stash_at(page, number_in(query.get("store")))) is None:
        return {"stash": None}
    me = page.sheet if page.sheet and not page.sheet.retired and has_a_purse(state, page.sheet) else None
    is_a_trader, stock = stash.body["sort"] == TRADER, state.kind_of(stash).read(stash).gear
    stores = (
        [one for one in takers_near(state, me, page.viewer) if not state.kind_of(one).is_ally]
        if me and is_a_trader
        else []
    )
    carrier = next((one for one in stores if one.number == number_in(query.get("cargo"))), me)
    own = state.kind_of(carrier).read(carrier).gear if carrier else ()
    if is_a_trader:
        refusals = [why_not(check_purchase, state, me, one, 1, carrier) if me else "" for one in stock]
        theirs = [
            _row(page, stash, one, (one.name, one.price), price=one.price, cause=cause)
            for one, cause in zip(stock, refusals, strict=True)
        ]
        offers = ((one, paid_by(stash, one), why_not(check_sale, stash, one)) for one in own)
        ours = [_row(page, stash, one, (one.name, paid), price=paid, cause=cause) for one, paid, cause in offers]
    else:
        theirs, ours = ([_row(page, stash, one, one.name, cause="") for one in some] for some in (stock, own))
    return {
        "stash": _line(stash),
        "is_a_trader": is_a_trader,
        "theirs": theirs,
        "ours": ours,
        "me": me and {"id": me.number, "money": money_of(me)},
        "stores": [(one.number, one.shown_name) for one in stores],
        "cargo": carrier.number if carrier and carrier is not me else "",
        "currency": currency_of(state),
        "can_split": not is_a_trader and 0 < len(party_of(state)) <= money_of(stash),
    }


def for_the_notebook(page: OpenPage, opened: int | None) -> Context:
    context = _listed(page) | {"sorts": SORTS, "stash": None}
    if stash := _stash_at(page, opened):
        prices = {one["id"]: one.get("price", 0) for one in stash.body["gear"]}
        context |= gear_of(page, stash) | {"stash": _line(stash), "sheet": page.view(stash), "prices": prices}
    return context


STASHES = Panel("stashes", "loot/stashes.html", _listed, follows=("any figures",))
LOOT_PAGES = {STASH: GamePage("loot/stash.html", _opened, SEATED)}

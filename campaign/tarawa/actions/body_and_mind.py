"""What a player does about his marine's Condition, Stress and Morale."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.gear import with_load
from campaign.core.games import Game
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from campaign.log.cards import Card, Values, card
from campaign.tarawa.actions.news import add_news, change
from campaign.tarawa.actions.points import paid_line, pay_point
from campaign.tarawa.actions.rolls import PAY
from rules.refusal import Phrase, Refusal
from rules.tarawa import body, counters, mind
from rules.tarawa.marine import MAX_COUNTER
from rules.text import signed
from sheets.fields import Flag, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings


@action("tarawa.exert", sheet="played", audience=True)
def exert(play: Play, sheet: Sheet) -> Report:
    return Report("tarawa.exert", personal={sheet.number: change(sheet, body.exert(MARINE.read(sheet)))})


@card("tarawa.exert")
def exert_card(values: Values, game: Game) -> Card:
    return add_news(Card(_("Exerts himself")), values)


@action("tarawa.push_on", {"pay": PAY}, sheet="played", audience=True)
def push_on(play: Play, sheet: Sheet, pay: str = "attribute") -> Report:
    paid = pay_point(sheet, "physics", pay)
    news = change(sheet, body.push_on(MARINE.read(sheet), rulings(play.settings)))
    return Report("tarawa.push_on", personal={sheet.number: news | {"paid": paid}})


@card("tarawa.push_on")
def push_on_card(values: Values, game: Game) -> Card:
    return _paid_for(Card(_("Pushes on")), values)


@action("tarawa.steel", {"pay": PAY}, sheet="played", audience=True)
def steel(play: Play, sheet: Sheet, pay: str = "attribute") -> Report:
    paid = pay_point(sheet, "grit", pay)
    news = change(sheet, *counters.move(MARINE.read(sheet), {"morale": mind.STEEL}, rulings(play.settings)))
    return Report("tarawa.steel", personal={sheet.number: news | {"paid": paid}})


@card("tarawa.steel")
def steel_card(values: Values, game: Game) -> Card:
    return _paid_for(Card(_("Steels himself")), values)


def _paid_for(written: Card, values: Values) -> Card:
    written.add(paid_line(values["paid"]) if "paid" in values else "")
    return add_news(written, values)


@action("tarawa.suppress", sheet="played", audience=True, rehearsed=True)
def suppress(play: Play, sheet: Sheet) -> Report:
    return Report("tarawa.suppress", personal={sheet.number: change(sheet, *mind.suppress(MARINE.read(sheet)))})


@card("tarawa.suppress")
def suppress_card(values: Values, game: Game) -> Card:
    return add_news(Card(_("Forces the fear down")), values)


@action(
    "tarawa.adrenaline",
    {"points": Whole(gettext_lazy("Stress to shed"), 0, MAX_COUNTER)},
    sheet="played",
    audience=True,
    rehearsed=True,
)
def adrenaline(play: Play, sheet: Sheet, points: int) -> Report:
    marine = mind.adrenaline(MARINE.read(sheet), points, play.group_of(sheet).scene.id)
    news = change(sheet, *mind.settle(marine)) | {"bonus": marine.rush.bonus if marine.rush else 0}
    return Report("tarawa.adrenaline", personal={sheet.number: news})


@card("tarawa.adrenaline")
def adrenaline_card(values: Values, game: Game) -> Card:
    written = add_news(Card(_("A rush of adrenaline")), values)
    if "bonus" in values:
        written.add(_("{bonus} to the next action roll in this scene").format(bonus=signed(values["bonus"])))
    return written


@action("tarawa.pack", {"dropped": Flag(gettext_lazy("Dropped"))}, sheet="played", audience=True)
def drop_pack(play: Play, sheet: Sheet, dropped: bool = True) -> Report:
    before = MARINE.read(sheet)
    if not any(item.pack for item in before.gear):
        raise Refusal("no_pack", Phrase("This marine has no pack."))
    MARINE.write(sheet, after := replace(before, pack_dropped=dropped))
    return Report(
        "tarawa.pack", {"dropped": dropped}, {sheet.number: {"load": [MARINE.load(before), MARINE.load(after)]}}
    )


@card("tarawa.pack")
def pack_card(values: Values, game: Game) -> Card:
    return with_load(_("Drops the pack") if values["dropped"] else _("Picks up the pack"), values)

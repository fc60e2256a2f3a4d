"""A player does these things about his marine's Condition, Stress and Morale."""

from __future__ import annotations

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.gear import GearValues, LoadChange, with_load
from campaign.core.games import Game
from campaign.engine.actions import Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.log.cards import Card
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change, never_blind
from campaign.tarawa.actions.points import paid_line, pay_point
from campaign.tarawa.actions.rolls import PAY
from rules.refusal import Phrase, Refusal
from rules.tarawa import body, counters, mind
from rules.tarawa.marine import MAX_COUNTER, Marine
from rules.tarawa.mind import Suppression
from rules.text import signed
from sheets.fields import Flag, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings


def _as_captioned(play: Play, sheet: Sheet, after: Marine, suppressions: Sequence[Suppression] = ()) -> MarineNews:
    """A deed's button says how the counters will move, and the deed is held to that."""
    refuse_if_stale(play, counters.steps(MARINE.read(sheet), after))
    never_blind(play)
    return change(sheet, after, suppressions)


EXERTION = Message[NewsValues, MarineNews]("tarawa.exert")


@action("tarawa.exert", sheet="played", audience=True)
def exert(play: Play, sheet: Sheet) -> Report:
    return EXERTION.report({}, personal={sheet.number: _as_captioned(play, sheet, body.exert(MARINE.read(sheet)))})


@EXERTION.card
def exert_card(values: NewsValues, game: Game) -> Card:
    return add_news(Card(_("Exerts himself")), values)


class PaidNews(MarineNews, total=False):
    paid: str


class PaidValues(NewsValues, PaidNews):
    pass


PUSH_ON = Message[PaidValues, PaidNews]("tarawa.push_on")


@action("tarawa.push_on", {"pay": PAY}, sheet="played", audience=True)
def push_on(play: Play, sheet: Sheet, pay: str = "attribute") -> Report:
    paid = pay_point(sheet, "physics", pay)
    news = _as_captioned(play, sheet, body.push_on(MARINE.read(sheet), rulings(play.settings)))
    return PUSH_ON.report({}, personal={sheet.number: {**news, "paid": paid}})


@PUSH_ON.card
def push_on_card(values: PaidValues, game: Game) -> Card:
    return _paid_for(Card(_("Pushes on")), values)


STEEL = Message[PaidValues, PaidNews]("tarawa.steel")


@action("tarawa.steel", {"pay": PAY}, sheet="played", audience=True)
def steel(play: Play, sheet: Sheet, pay: str = "attribute") -> Report:
    paid = pay_point(sheet, "grit", pay)
    news = _as_captioned(play, sheet, *counters.steel(MARINE.read(sheet), rulings(play.settings)))
    return STEEL.report({}, personal={sheet.number: {**news, "paid": paid}})


@STEEL.card
def steel_card(values: PaidValues, game: Game) -> Card:
    return _paid_for(Card(_("Steels himself")), values)


def _paid_for(written: Card, values: PaidValues) -> Card:
    if "paid" in values:
        written.add(paid_line(values["paid"]))
    return add_news(written, values)


SUPPRESSION = Message[NewsValues, MarineNews]("tarawa.suppress")


@action("tarawa.suppress", sheet="played", audience=True, rehearsed=True)
def suppress(play: Play, sheet: Sheet) -> Report:
    never_blind(play)
    return SUPPRESSION.report({}, personal={sheet.number: change(sheet, *mind.suppress(MARINE.read(sheet)))})


@SUPPRESSION.card
def suppress_card(values: NewsValues, game: Game) -> Card:
    return add_news(Card(_("Forces the fear down")), values)


class RushNews(MarineNews, total=False):
    bonus: int


class RushValues(NewsValues, RushNews):
    pass


ADRENALINE = Message[RushValues, RushNews]("tarawa.adrenaline")
MOST_SHEDS = 30


def sheds(marine: Marine, scene: int) -> list[tuple[int, dict[str, int], int]]:
    """A page offers to shed these amounts of Stress, each with how the counters would move, and the bonus."""
    if marine.stress < mind.LEAST_ADRENALINE:
        return []
    offered = []
    for points in sorted({*range(mind.LEAST_ADRENALINE, min(marine.stress, MOST_SHEDS) + 1), marine.stress}):
        after, _suppressions = mind.settle(mind.adrenaline(marine, points, scene))
        offered.append((points, counters.steps(marine, after), mind.rush_in(after, scene).bonus))
    return offered


@action(
    "tarawa.adrenaline",
    {"points": Whole(gettext_lazy("Stress to shed"), 0, MAX_COUNTER)},
    sheet="played",
    audience=True,
    rehearsed=True,
)
def adrenaline(play: Play, sheet: Sheet, points: int) -> Report:
    before, scene = MARINE.read(sheet), play.group_of(sheet).scene.id
    # A page shows either the list or a rehearsal. Any other promise is checked against the rehearsal.
    if play.promise == preview_digest(sheds(before, scene)):
        play.promise = ""
    never_blind(play)
    marine = mind.adrenaline(before, points, scene)
    news: RushNews = {**change(sheet, *mind.settle(marine)), "bonus": marine.rush.bonus if marine.rush else 0}
    return ADRENALINE.report({}, personal={sheet.number: news})


@ADRENALINE.card
def adrenaline_card(values: RushValues, game: Game) -> Card:
    written = add_news(Card(_("A rush of adrenaline")), values)
    if "bonus" in values:
        written.add(_("{bonus} to the next action roll in this scene").format(bonus=signed(values["bonus"])))
    return written


class PackValues(GearValues):
    dropped: bool


PACK = Message[PackValues, LoadChange]("tarawa.pack")


@action("tarawa.pack", {"dropped": Flag(gettext_lazy("Dropped"))}, sheet="played", audience=True)
def drop_pack(play: Play, sheet: Sheet, dropped: bool = True) -> Report:
    before = MARINE.read(sheet)
    if not any(item.pack for item in before.gear):
        raise Refusal("no_pack", Phrase("This marine has no pack."))
    MARINE.write(sheet, after := replace(before, pack_dropped=dropped))
    refuse_if_stale(play, MARINE.load(after) - MARINE.load(before))
    never_blind(play)
    return PACK.report({"dropped": dropped}, {sheet.number: {"load": (MARINE.load(before), MARINE.load(after))}})


@PACK.card
def pack_card(values: PackValues, game: Game) -> Card:
    return with_load(_("Drops the pack") if values["dropped"] else _("Picks up the pack"), values)

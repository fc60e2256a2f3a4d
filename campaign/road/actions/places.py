from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NotRequired

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.rolls import own_roll_at
from campaign.log.cards import Card
from campaign.models import Group
from campaign.road.actions.harm import News
from campaign.road.actions.harm_lines import NewsValues, SheetNews, add_news
from campaign.road.actions.lasting_fire import draw_fire, warn_if_held
from campaign.road.actions.positions import carrier_of, get_out, layout_of, place_of, put
from campaign.road.actions.result_effects import GROUND_WAYS, ground_to_gain
from campaign.road.actions.roll_changes import rolled_move_of
from rules.refusal import Phrase, Refusal
from rules.road.places import LAST_PLACE, SIDES, Layout, moved
from sheets.fields import Choice, Fields, Flag, Many, Text, Whole
from sheets.models import Sheet, stored
from sheets.words import say

PLACE = Whole(gettext_lazy("Place on the road"), 0, LAST_PLACE, required=False)
MAX_NAMED, MAX_PLACE_NAME = 20, 40
SIDE = Choice(gettext_lazy("Side"), SIDES, required=False)


class PlaceValues(NewsValues):
    at: int | None
    place_name: NotRequired[str]
    side: NotRequired[str]
    gets_out: NotRequired[bool]


PLACING = Message[PlaceValues, SheetNews]("road.place")
DASH = Message[PlaceValues, SheetNews]("road.dash")  # A move under fire is news, and no housekeeping.


@action(
    "road.place",
    {"at": PLACE, "by": Whole(gettext_lazy("By how much"), -LAST_PLACE, LAST_PLACE, required=False), "side": SIDE},
    roles=GM,
    sheet="played",
)
def place(play: Play, sheet: Sheet, at: int | None = None, by: int | None = None, side: str = "") -> Report:
    """An empty `at` takes it off the road. Someone aboard who is put anywhere else gets out."""
    now = place_of(play, sheet)
    if by is not None and at is None:
        if now is None:
            raise Refusal("off_the_road", Phrase("{name} has no place on the road yet."), name=sheet.shown_name)
        at = moved(now, by)
    elif "at" not in play.given:
        if not side:
            raise Refusal("bad_argument", Phrase("Give a place on the road, or a side."))
        at = now

    public: PlaceValues = {"at": at}
    news = News(play)
    if at is not None and (name := layout_of(play).names.get(at)):
        public["place_name"] = name
    if at != now and None not in (at, now):
        warn_if_held(play, sheet, at)
        draw_fire(play, news, sheet)
    if at != now:
        if carrier_of(play, sheet):
            public["gets_out"] = True
        get_out(play, sheet)
        put(play, sheet, at=at)
    if side:
        public["side"] = side
        put(play, sheet, side=side)
    return news.add_to((DASH if news.marked else PLACING).report(public))


@DASH.card
@PLACING.card
def place_card(values: PlaceValues, game: Game) -> Card:
    parts = [_("Off the road") if values["at"] is None else _("Place {place}").format(place=values["at"])]
    if "place_name" in values:
        parts.append(values["place_name"])
    if "gets_out" in values:
        parts.append(_("Gets out"))
    if "side" in values:
        parts.append(say(SIDES[values["side"]]))
    return add_news(Card(" · ".join(parts)), values)


LAYOUT: Fields = {
    "site": Flag(gettext_lazy("A site, not a road")),
    "places": Many(gettext_lazy("Names of places, in order"), Text(gettext_lazy("Name"), MAX_PLACE_NAME), MAX_NAMED),
    "first_place": Whole(gettext_lazy("The first is place"), 0, LAST_PLACE, required=False),
}


class LayoutValues(CommonValues):
    site: bool
    places: Sequence[str]


NEW_LAYOUT = Message[LayoutValues]("road.layout")


def lay_out(group: Group, layout: Layout) -> None:
    if layout != Layout() or "layout" in group.state:
        group.state = group.state | {"layout": stored(layout)}


@action("road.layout", LAYOUT, roles=GM, group=True)
def set_layout(play: Play, group: Group, **given: Any) -> Report:
    """What is left out stays as it is."""
    layout = msgspec.convert(stored(layout_of(play)) | given, Layout)
    if len(layout.names) < len(layout.places):
        raise Refusal("bad_argument", Phrase("These names would run past place {last}."), last=LAST_PLACE)
    lay_out(group, layout)
    return NEW_LAYOUT.report({"site": layout.site, "places": list(layout.names.values())})


@NEW_LAYOUT.card
def layout_card(values: LayoutValues, game: Game) -> Card:
    written = Card(_("The site") if values["site"] else _("The road"), banner=True)
    written.add(" · ".join(values["places"]))
    return written


class SteeringValues(CommonValues):
    ground: str


STEERING = Message[SteeringValues]("road.steer")


@action("road.steer", {"entry": ENTRY, "ground": Choice(gettext_lazy("Ground"), GROUND_WAYS)}, sheet="optional")
def steer(play: Play, sheet: Sheet | None, entry: int, ground: str) -> Report:
    """Where the GM picks the price, the driver says here which way he means to go."""
    roll, sheet = own_roll_at(play, entry)
    made = rolled_move_of(roll, with_dice=False)
    if ground not in ground_to_gain(play, made):
        raise Refusal("no_ground", Phrase("Only a driving roll of 7+ moves a vehicle that is on the road."))
    roll.state = stored(replace(made, ground=ground))
    return STEERING.report({"ground": ground}, sheet=sheet)


@STEERING.card
def steer_card(values: SteeringValues, game: Game) -> Card:
    return Card(_("Steers: {way}").format(way=str(GROUND_WAYS[values["ground"]]).lower()))

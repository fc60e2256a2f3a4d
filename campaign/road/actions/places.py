from __future__ import annotations

from typing import NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.rolls import own_roll_at
from campaign.log.cards import Card
from campaign.road.actions.positions import carrier_of, get_out, place_of, put
from campaign.road.actions.result_effects import GROUND_WAYS, ground_to_gain
from campaign.road.actions.roll_changes import rolled_move_of
from rules.refusal import Phrase, Refusal
from rules.road.places import LAST_PLACE, SIDES, moved
from sheets.fields import Choice, Whole
from sheets.models import Sheet, stored
from sheets.words import say

PLACE = Whole(gettext_lazy("Place on the road"), 0, LAST_PLACE, required=False)
SIDE = Choice(gettext_lazy("Side"), SIDES, required=False)


class PlaceValues(CommonValues):
    at: int | None
    side: NotRequired[str]
    gets_out: NotRequired[bool]


PLACING = Message[PlaceValues]("road.place")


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
    if at != now:
        if carrier_of(play, sheet):
            public["gets_out"] = True
        get_out(play, sheet)
        put(play, sheet, at=at)
    if side:
        public["side"] = side
        put(play, sheet, side=side)
    return PLACING.report(public)


@PLACING.card
def place_card(values: PlaceValues, game: Game) -> Card:
    parts = [_("Off the road") if values["at"] is None else _("Place {place}").format(place=values["at"])]
    if "gets_out" in values:
        parts.append(_("Gets out"))
    if "side" in values:
        parts.append(say(SIDES[values["side"]]))
    return Card(" · ".join(parts))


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

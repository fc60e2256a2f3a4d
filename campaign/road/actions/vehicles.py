from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions import cast
from campaign.actions.sheets import ARRIVAL
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_in_play
from campaign.log.cards import Card, Die
from campaign.models import Group, Seat
from campaign.road.actions.harm import News
from campaign.road.actions.harm_lines import NewsValues, SheetNews, add_news
from campaign.road.actions.lasting_fire import draw_fire, warn_if_held
from campaign.road.actions.places import PLACE, SIDE
from campaign.road.actions.positions import carrier_of, get_out, is_standing, place_of, put, side_of, vehicle_of
from campaign.road.actions.sheet_facts import is_helpless
from rules import lists
from rules.refusal import Forbidden, Phrase, Refusal
from rules.road import vehicle as rules
from rules.road.places import NOBODY
from rules.road.vehicle import DEFECTS
from rules.road.weapons import CHASES, RANGES
from sheets.fields import Choice, Flag, Id
from sheets.models import Sheet
from sheets.road.others import VEHICLE
from sheets.words import say, why_not

PLACES = {"driver": gettext_lazy("At the wheel"), "passenger": gettext_lazy("As a passenger")}


def _complete(values: dict[str, Any]) -> dict[str, Any]:
    if "boxes" not in values:
        raise Refusal("bad_argument", Phrase("Say how many Damage boxes it has, or pick a template."))
    return values


@action("road.vehicle.add", cast.adding_fields(VEHICLE, at=PLACE, side=SIDE), roles=GM, group=True)
def add(play: Play, group: Group, **given: Any) -> Report:
    added = cast.drafted(
        play, VEHICLE, "vehicles", {"shown": "revealed"} | given, _complete, numbered=not given.get("name")
    )
    if "scene" in given:
        return cast.add_to_scene(play, given["scene"], added)
    (sheet,) = cast.bring_on(play, group, added)
    return ARRIVAL.report({"names": [sheet.name]}, sheet=sheet)


def is_the_other_sides(state: TableState, vehicle: Sheet, sheet: Sheet) -> bool:
    driver = state.get(Sheet, VEHICLE.read(vehicle).driver)
    holders = [vehicle, driver] if driver and is_standing(driver) and not driver.hidden else [vehicle]
    return any(side_of(state, one) not in (NOBODY, side_of(state, sheet)) for one in holders)


def _take_a_seat(play: Play, sheet: Sheet, vehicle: Sheet, place: str) -> None:
    """A vehicle takes its driver's side, unless that would give a hidden one away."""
    body = VEHICLE.read(vehicle)
    if place == "driver":
        displaced = (body.driver,) if body.driver else ()
        side = body.side if sheet.hidden and not vehicle.hidden else side_of(play, sheet)
        VEHICLE.write(vehicle, replace(body, driver=sheet.number, passengers=body.passengers + displaced, side=side))
    else:
        VEHICLE.write(vehicle, replace(body, passengers=(*body.passengers, sheet.number)))
    if body.at is None and (vehicle.hidden or not sheet.hidden):  # Otherwise its rider would be off the road with it.
        put(play, vehicle, at=sheet.body["at"])
    put(play, sheet, at=None)


def _check_reach(play: Play, sheet: Sheet, vehicle: Sheet) -> None:
    """What a player is refused, the GM is only warned of."""
    here, there = place_of(play, sheet), place_of(play, vehicle)
    causes = {
        "out_of_reach": (None not in (here, there) and here != there, Phrase("{name} is not at the vehicle's place.")),
        "helpless": (is_helpless(play, sheet), Phrase("{name} is helpless, and cannot get in unaided.")),
    }
    for code, (holds, cause) in causes.items():
        if holds and not play.seat.is_gm:
            raise Refusal(code, cause, name=sheet.shown_name)
        if holds:
            play.warn(cause, sheet)


def why_not_board(state: TableState, seat: Seat, sheet: Sheet, vehicle: Sheet) -> str:
    return why_not(_check_reach, Play.looking_at(state, seat), sheet, vehicle)


class BoardingValues(NewsValues):
    vehicle: str | None
    place: str


BOARDING = Message[BoardingValues, SheetNews]("road.board")


@action(
    "road.board",
    {
        "vehicle": Id(gettext_lazy("Vehicle"), required=False),
        "place": Choice(gettext_lazy("Where"), PLACES, required=False),
    },
    sheet="played",
)
def board(play: Play, sheet: Sheet, vehicle: int | None = None, place: str = "passenger") -> Report:
    """With no vehicle, he gets out. A driver whose place is taken becomes a passenger."""
    chosen = check_in_play(play.sheet_at(vehicle)) if vehicle is not None else None
    if sheet.kind == VEHICLE.id:
        raise Refusal("not_a_character", Phrase("{name} is not a character."), name=sheet.shown_name)
    if chosen and not vehicle_of(chosen).revealed and not play.seat.is_gm:
        raise Forbidden("not_your_vehicle", Phrase("Only the GM can put someone into that vehicle."))
    if chosen and place == "driver" and is_helpless(play, sheet):
        raise Refusal("helpless", Phrase("{name} is helpless, and cannot hold the wheel."), name=sheet.shown_name)
    if chosen and place == "driver" and not play.seat.is_gm and is_the_other_sides(play, chosen, sheet):
        cause = Phrase("{name} belongs to the other side. Only the GM can give you its wheel.")
        raise Forbidden("not_your_vehicle", cause, name=chosen.shown_name)
    news = News(play)
    if chosen:
        _check_reach(play, sheet, chosen)
    if chosen is not carrier_of(play, sheet):
        if (to := place_of(play, chosen or sheet)) is not None:
            warn_if_held(play, sheet, to)
        draw_fire(play, news, sheet)
    get_out(play, sheet)
    if chosen:
        _take_a_seat(play, sheet, chosen, "passenger" if is_helpless(play, sheet) else place)
    public: BoardingValues = {"vehicle": chosen.name if chosen else None, "place": place}
    return news.add_to(BOARDING.report(public, audience=BLIND if chosen and chosen.hidden else None, redraw=True))


@BOARDING.card
def board_card(values: BoardingValues, game: Game) -> Card:
    title = f"{values['vehicle']}: {str(PLACES[values['place']]).lower()}" if values["vehicle"] else _("Gets out")
    return add_news(Card(title), values)


class DefectValues(NewsValues):
    defect: str
    die: int | None
    flares: int  # the stage of a fire that it has changed


DEFECT = Message[DefectValues, SheetNews]("road.defect")


@action(
    "road.defect",
    {"defect": Choice(gettext_lazy("Defect"), DEFECTS, required=False)},
    roles=GM,
    sheet="played",
    dice=True,
)
def add_defect(play: Play, sheet: Sheet, defect: str | None = None) -> Report:
    vehicle, news, die = vehicle_of(sheet), News(play), None
    if defect is None:
        die = play.dice.roll(6)
        defect = list(DEFECTS)[die - 1]
    news.watch(sheet)
    after = rules.suffer(vehicle, defect)
    VEHICLE.write(sheet, after)
    public: DefectValues = {"defect": defect, "die": die, "flares": after.fire if after.fire != vehicle.fire else 0}
    return news.add_to(DEFECT.report(public))


@DEFECT.card
def defect_card(values: DefectValues, game: Game) -> Card:
    written = Card(say(DEFECTS[values["defect"]]), dice=[Die(6, values["die"])] if values["die"] else [])
    if values["defect"] == "tyre":
        written.add(_("The driver rolls extreme driving at once."), flagged=True)
    if values["flares"]:
        written.add(_("On fire: stage {stage}").format(stage=values["flares"]), flagged=True)
    return add_news(written, values)


class RepairValues(CommonValues):
    defect: str


REPAIR = Message[RepairValues]("road.defect.clear")


@action("road.defect.clear", {"defect": Id(gettext_lazy("Defect"))}, roles=GM, sheet="played")
def clear_defect(play: Play, sheet: Sheet, defect: int) -> Report:
    vehicle = vehicle_of(sheet)
    VEHICLE.write(sheet, replace(vehicle, defects=lists.without(vehicle.defects, defect)))
    return REPAIR.report({"defect": lists.item_at(vehicle.defects, defect).kind})


@REPAIR.card
def cleared_card(values: RepairValues, game: Game) -> Card:
    return Card(_("Gone: {state}").format(state=say(DEFECTS[values["defect"]])))


class ChaseValues(CommonValues, total=False):
    range: str | None
    night: bool


CHASE = Message[ChaseValues]("road.chase")


@action(
    "road.chase",
    roles=GM,
    group=True,
    writes=lambda game, sheet: {
        "range": Choice(gettext_lazy("Range"), RANGES, required=False),
        "night": Flag(gettext_lazy("Night")),
    },
)
def set_chase(play: Play, group: Group, values: ChaseValues) -> Report:
    """An empty range ends the chase."""
    group.state = {**group.state, **values}
    return CHASE.report(values)


@CHASE.card
def chase_card(values: ChaseValues, game: Game) -> Card:
    parts = []
    if distance := values.get("range"):
        parts.append(say(CHASES[distance]))
    elif "range" in values:
        parts.append(_("The chase is over"))
    if "night" in values:
        parts.append(_("Night") if values["night"] else _("Daylight"))
    return Card(" · ".join(parts), banner=True)

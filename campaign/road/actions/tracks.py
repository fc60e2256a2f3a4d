from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.several_sheets import Named, about, one_or_several, with_names
from campaign.core.games import Game
from campaign.core.viewer import ALL, PRIVATE
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.play import Play, check_in_play
from campaign.log.cards import Card
from campaign.models import Group
from campaign.road.actions.harm import News
from campaign.road.actions.harm_lines import NewsValues, SheetNews, add_news, harm_text
from campaign.road.actions.sheet_facts import kind_of
from rules.refusal import Phrase, Refusal
from rules.road import vehicle as vehicles
from rules.road.boxes import Boxes, regained_by_rest
from rules.road.harm import KINDS, Harm, burn
from rules.road.shooter import TRACKS
from rules.road.vehicle import MAX_FIRE
from rules.statuses import TURN
from sheets.fields import Choice, Flag, Number, Whole
from sheets.models import Sheet, stored
from sheets.road.others import VEHICLE
from sheets.road.shooter import SHOOTER

TRACK = Choice(gettext_lazy("Track"), TRACKS, required=False)
CHANGES = {"cross": Boxes.cross, "clear": Boxes.clear, "lose": Boxes.lose, "restore": Boxes.restore}


def _track(news: News, sheet: Sheet, name: str | None) -> tuple[str, Boxes]:
    tracks = news.watch(sheet)
    if name is not None and name not in tracks:
        raise Refusal("no_such_track", Phrase("{name} has no such track."), name=sheet.shown_name)
    name = name or next(iter(tracks))
    return name, tracks[name]


BOX = Message[NewsValues, SheetNews]("road.box")


@action(
    "road.box",
    {"track": TRACK, "change": Choice(gettext_lazy("Change"), dict.fromkeys(CHANGES, ""))},
    sheet="played",
    is_edit=True,
    audience=True,
)
def box(play: Play, sheet: Sheet, change: str, track: str | None = None) -> Report:
    news = News(play)
    track, boxes = _track(news, sheet, track)
    news.set_tracks(sheet, {track: CHANGES[change](boxes, 1)})
    if track == "health" and change in ("cross", "lose"):
        news.break_aim(sheet)
    report = news.add_to(BOX.report({}))
    report.audience = ALL if "seen" in report.public else PRIVATE
    return report


@BOX.card
def box_card(values: NewsValues, game: Game) -> Card:
    return add_news(Card(""), values)


def _told_of(play: Play, report: Report, sheet: Sheet | None, chosen: list[Sheet]) -> Report:
    return report if sheet else about(play, report, chosen)


class DamageValues(NewsValues, Named):
    harm: Stored  # a Harm


DAMAGE = Message[DamageValues, SheetNews]("road.damage")


@action(
    "road.damage",
    {
        "amount": Whole(gettext_lazy("Damage"), 0, 999),
        "kind": Choice(gettext_lazy("Sort of harm"), KINDS, required=False),
        "track": TRACK,
        "pierces": Flag(gettext_lazy("Past armour")),
        "attack": Flag(gettext_lazy("An attack: it kills the helpless")),
        "sheets": SHEETS,
    },
    roles=GM,
    sheet="optional",
    audience=True,
    rehearsed=True,
)
def damage(play: Play, sheet: Sheet | None, sheets: list[int] | None = None, **given: Any) -> Report:
    news, harm, victims = News(play), Harm(**given), one_or_several(play, sheet, sheets)
    if sheet and sheet.kind == VEHICLE.id:
        harm = replace(harm, track="health")  # it has only the one
    for victim in victims:
        if victim.kind == VEHICLE.id and harm.track not in ("health", "damage"):
            raise Refusal("no_such_track", Phrase("{name} has no such track."), name=victim.shown_name)
        news.inflict(victim, harm)
    return news.add_to(_told_of(play, DAMAGE.report({"harm": stored(harm)}), sheet, victims))


@DAMAGE.card
def damage_card(values: DamageValues, game: Game) -> Card:
    return add_news(with_names(Card(harm_text(values["harm"]).capitalize() or _("Comes to no harm")), values), values)


class TreatmentValues(NewsValues, Named):
    vehicle: bool


TREATMENT = Message[TreatmentValues, SheetNews]("road.treat")


@action(
    "road.treat",
    {
        "boxes": Whole(gettext_lazy("Boxes"), 1, 99),
        "track": TRACK,
        "professional": Flag(gettext_lazy("Professional care or a workshop: lost boxes return")),
        "sheets": SHEETS,
    },
    roles=GM,
    sheet="optional",
    audience=True,
)
def treat(
    play: Play,
    sheet: Sheet | None,
    boxes: int,
    track: str | None = None,
    professional: bool = False,
    sheets: list[int] | None = None,
) -> Report:
    news, patients = News(play), one_or_several(play, sheet, sheets)
    for patient in patients:
        is_a_vehicle = patient.kind == VEHICLE.id
        name, before = _track(news, patient, None if is_a_vehicle and track == "health" else track)
        if is_a_vehicle:
            vehicles.check_repairable(VEHICLE.read(patient))
        restored = before.restore(boxes if professional else 0)
        news.set_tracks(patient, {name: restored.clear(boxes - (before.lost - restored.lost))})
    report = TREATMENT.report({"vehicle": all(one.kind == VEHICLE.id for one in patients if sheet or not one.hidden)})
    return news.add_to(_told_of(play, report, sheet, patients))


@action("road.patch_up", sheet="played", audience=True)
def patch_up(play: Play, sheet: Sheet) -> Report:
    news = News(play)
    _name, health = _track(news, sheet, "health")
    if health.crossed != 1:
        raise Refusal("needs_treatment", Phrase("Supplies alone clear Health only when just one box is crossed."))
    news.set_tracks(sheet, {"health": health.clear(1)})
    return news.add_to(TREATMENT.report({"vehicle": False}))


@TREATMENT.card
def treat_card(values: TreatmentValues, game: Game) -> Card:
    return add_news(with_names(Card(_("Repairs") if values["vehicle"] else _("Treatment")), values), values)


class RestValues(NewsValues):
    hours: float
    comfortable: bool


REST = Message[RestValues, SheetNews]("road.rest")


@action(
    "road.rest",
    {"hours": Number(gettext_lazy("Hours"), 0, 9999), "comfortable": Flag(gettext_lazy("Good sleep and food"))},
    roles=GM,
    sheet="optional",
    group=True,
    rehearsed=True,
)
def rest(play: Play, sheet: Sheet | None, group: Group, hours: float, comfortable: bool = False) -> Report:
    news = News(play)
    for one in [check_in_play(sheet)] if sheet else [one for one in play.in_play(group) if one.kind == SHOOTER.id]:
        news.set_tracks(one, {"energy": _track(news, one, "energy")[1].clear(regained_by_rest(hours, comfortable))})
    return news.add_to(REST.report({"hours": hours, "comfortable": comfortable}))


@REST.card
def rest_card(values: RestValues, game: Game) -> Card:
    written = Card(
        _("Rest: {length}").format(length=_("{} h").format(f"{values['hours']:g}")), banner="who" not in values
    )
    if values["comfortable"]:
        written.add(_("Good sleep and food"))
    return add_news(written, values)


class FireValues(CommonValues):
    stage: int


FIRE = Message[FireValues]("road.fire")


@action("road.fire", {"stage": Whole(gettext_lazy("Fire"), 0, MAX_FIRE)}, roles=GM, sheet="played")
def set_fire(play: Play, sheet: Sheet, stage: int) -> Report:
    kind = kind_of(play, sheet)
    body = kind.read(sheet)
    body = vehicles.set_fire(body, stage) if sheet.kind == VEHICLE.id else replace(body, fire=stage)
    kind.write(sheet, body)
    return FIRE.report({"stage": body.fire})


@FIRE.card
def fire_card(values: FireValues, game: Game) -> Card:
    return Card(_("On fire: stage {stage}").format(stage=values["stage"]) if values["stage"] else _("The fire is out"))


class TurnValues(NewsValues):
    leaking: list[str]


NEXT_TURN = Message[TurnValues, SheetNews]("road.next_turn")


@action("road.next_turn", roles=GM, group=True)
def next_turn(play: Play, group: Group) -> Report:
    news, leaking = News(play), []
    for sheet in play.in_play(group):
        if stage := kind_of(play, sheet).read(sheet).fire:
            news.inflict(sheet, burn(stage))
        if sheet.kind == VEHICLE.id and (vehicle := VEHICLE.read(sheet)).count("leak") and vehicle.fuel:
            VEHICLE.write(sheet, replace(vehicle, fuel=vehicle.fuel - 1))
            if not sheet.hidden:
                leaking.append(sheet.name)
    play.end_statuses(play.in_play(group), TURN)
    return news.add_to(NEXT_TURN.report({"leaking": leaking}, audience=ALL))


@NEXT_TURN.card
def next_turn_card(values: TurnValues, game: Game) -> Card:
    written = Card(_("Next turn"), banner=True)
    for name in values["leaking"]:
        written.add(f"{name}: {_('fuel −{}').format(1)}")
    return add_news(written, values)

"""A shot leaves statuses behind, and a shooter may take aim beforehand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.road.actions.harm import News
from campaign.road.actions.positions import place_of
from campaign.road.actions.rolled_move import RolledMove
from campaign.road.actions.sheet_facts import is_helpless, shooter_of
from rules.refusal import Phrase
from rules.road import shooter as character
from rules.road.consequences import dealt_to_the_pinned
from rules.road.harm import Harm
from rules.road.rows import Consequence
from rules.road.statuses import AIMING, DISARMED, HALTED, LASTS, NAMES, PINNED, STOPPED, UNDER_FIRE
from rules.statuses import Status
from sheets.fields import Flag
from sheets.models import Sheet, stored
from sheets.road.catalog import perks_of
from sheets.road.others import ENEMY, VEHICLE
from sheets.words import in_every_language

Left = tuple[str, list[str]]  # a kind of status, and the names of those whom players see get it


def _status(kind: str, shooter: Sheet | None = None, harm: Harm | None = None) -> Status:
    source, terms = shooter.number if shooter else None, stored(harm) if harm else {}
    return Status(0, in_every_language(NAMES[kind]), until=LASTS[kind], kind=kind, source=source, terms=terms)


def leave_statuses(play: Play, sheet: Sheet, made: RolledMove, following: Sequence[Consequence]) -> Iterator[Left]:
    for kind in dict.fromkeys(one.status for one in following if one.status):
        if kind in UNDER_FIRE and is_helpless(play, sheet):  # He has gone down since the roll.
            continue
        found = (play.get(Sheet, number) for number in (made.area if kind in UNDER_FIRE else [made.target]))
        bearers = [one for one in found if one and not one.retired and (kind, one.kind) != (DISARMED, VEHICLE.id)]
        harm = dealt_to_the_pinned(made.strike) if kind == PINNED else None
        for bearer in bearers:
            bearer.add_status(replace(_status(kind, sheet if kind in UNDER_FIRE else None, harm), since=play.seq))
        if names := [one.name for one in bearers if not one.hidden]:
            yield kind, names


def move_on(play: Play, sheet: Sheet) -> None:
    """A character's next move ends the fire that he has kept up, and his aim."""
    play.end_statuses_from(sheet)
    sheet.end_statuses(lambda status: status.kind == AIMING)


def _at_the_controls(play: Play, sheet: Sheet) -> list[Sheet]:
    """What holds a driver holds his vehicle."""
    driver = play.get(Sheet, sheet.body.get("driver"))
    return [sheet, driver] if driver else [sheet]


def harm_of(status: Status) -> Harm:
    return msgspec.convert(status.terms, Harm)


def draw_fire(play: Play, news: News, sheet: Sheet) -> None:
    """A pinned enemy who attacks or moves is hit by everyone who has pinned him."""
    for one in _at_the_controls(play, sheet):
        if one.kind != ENEMY.id or one.retired or ENEMY.read(one).is_down:
            continue
        for status in (status for status in one.statuses if status.kind == PINNED):
            news.inflict(one, harm_of(status), play.get(Sheet, status.source))
            news.mark(one, "under-fire")
            play.also_built_on.add(status.since)


def warn_if_held(play: Play, sheet: Sheet, to: int | None) -> None:
    """`to` is where it is going. With none, it closes in on someone."""
    here = place_of(play, sheet)
    for one in _at_the_controls(play, sheet):
        if one.has_status(STOPPED):
            play.warn(Phrase("{name} is stopped until the next turn."), one)
        shooters = (play.get(Sheet, status.source) for status in one.statuses if status.kind == HALTED)
        if any(_is_closer(here, to, place_of(play, shooter)) for shooter in shooters if shooter):
            play.warn(Phrase("{name} is halted, and cannot come closer."), one)


def _is_closer(here: int | None, to: int | None, shooter: int | None) -> bool:
    if to is None:
        return True
    return here is not None and shooter is not None and abs(to - shooter) < abs(here - shooter)


class AimValues(CommonValues):
    aiming: bool


AIM = Message[AimValues]("road.aim")


@action("road.aim", {"aiming": Flag(gettext_lazy("Aiming"))}, sheet="played")
def aim(play: Play, sheet: Sheet, aiming: bool = True) -> Report:
    shooter = shooter_of(sheet)
    if aiming:
        character.act(shooter, perks_of(shooter, play.settings))
        sheet.add_status(_status(AIMING))
    else:
        sheet.end_statuses(lambda status: status.kind == AIMING)
    return AIM.report({"aiming": aiming})


@AIM.card
def aim_card(values: AimValues, game: Game) -> Card:
    return Card(_("Takes aim") if values["aiming"] else _("Stops aiming"), section="fire-that-lasts")

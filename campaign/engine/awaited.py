"""One list says what the table waits for from a seat. Tab dots, the dashboard, the home page and the API read it."""

from __future__ import annotations

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.core.awaited import ANY_ACTION, Awaited
from campaign.core.games import CHARACTER
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.actions import SEATED
from campaign.engine.applications import APPLICATIONS, applications
from campaign.engine.asks import asked_of
from campaign.engine.breaks import owing_epilogues
from campaign.engine.proposed_rows import waiting_proposals
from campaign.models import Seat
from rules.catalog.models import in_readers_language
from sheets.models import Sheet


def awaited_by(state: TableState, seat: Seat, viewer: Viewer | None = None) -> list[Awaited]:
    if seat.role not in SEATED or state.table.archived:
        return []
    # Nothing is lost when one of the prompts goes, so no action has to compare them.
    prompts = _reserves(state) if seat.is_gm else _epilogues(state, seat)
    return [*awaited_from(state, viewer or state.viewer(seat)), *prompts]


def awaited_from(state: TableState, viewer: Viewer) -> list[Awaited]:
    if not viewer.is_gm:
        return [*_asked_rolls(state, viewer), *state.game.awaited(state, viewer)]
    return [*_newcomers(state), *_midnight(state), *state.game.awaited(state, viewer), *waiting_proposals(state)]


def played_by(state: TableState, viewer: Viewer) -> list[Sheet]:
    """A player answers for their own sheets in play, and the GM for those that have no player."""
    if viewer.is_gm:
        return [sheet for sheet in state.in_play() if sheet.seat is None]
    return [sheet for number in sorted(viewer.sheets) if (sheet := state.get(Sheet, number)) and not sheet.retired]


def _newcomers(state: TableState) -> Iterator[Awaited]:
    applicants = applications(state)
    for seat in state.find(Seat, role=Seat.WAITING):
        if seat.number not in applicants:
            text = _("{name} asks to join.").format(name=seat.name)
            yield Awaited("newcomer", seat.number, text, buttons="panels/needs/newcomer.html", settled_by=("seat.",))
        elif (application := APPLICATIONS.read(applicants[seat.number])).stage == "new":
            text = _("{name} applies to play {character}.").format(name=seat.name, character=application.character)
            yield Awaited("newcomer", seat.number, text, buttons="panels/needs/applicant.html", settled_by=("seat.",))


def _reserves(state: TableState) -> Iterator[Awaited]:
    """The GM is reminded of those in reserve at each death since their last answer."""
    for application in map(APPLICATIONS.read, applications(state).values()):
        if application.stage != "reserve":
            continue
        characters = (sheet for sheet in state.sheets if sheet.kind == CHARACTER and sheet.retired)
        since = [one for one in characters if one.farewell.dead and (one.farewell.entry or 0) > application.answered]
        if fallen := max(since, key=lambda one: one.farewell.entry or 0, default=None):
            text = _("{fallen} has fallen, and {name} is in reserve.")
            told = text.format(fallen=fallen.name, name=application.character)
            place = {"group": state.group_of(fallen).number}
            yield Awaited("reserve", application.seat, told, buttons="panels/needs/reserve.html", context=place.copy)


def _epilogues(state: TableState, seat: Seat) -> Iterator[Awaited]:
    for sheet in owing_epilogues(state):
        if sheet.seat == seat.number:
            text = _("The campaign is over. What became of {name}?").format(name=sheet.name)
            yield Awaited("epilogue", sheet.number, text, sheet.number)


def _midnight(state: TableState) -> Iterator[Awaited]:
    if any(map(state.game.days_ahead, state.groups)):
        text = _("It is past midnight. Begin day {day}, so that points refill.").format(day=state.table.day + 1)
        yield Awaited("day", state.table.day, text, buttons="panels/needs/day.html", settled_by=ANY_ACTION)


def _asked_rolls(state: TableState, viewer: Viewer) -> Iterator[Awaited]:
    for sheet in played_by(state, viewer):
        for record, _ask, roll in asked_of(state, sheet):
            text = _("The GM asks {name} for a roll: {roll}")
            told = text.format(name=sheet.name, roll=in_readers_language(roll.name))
            yield Awaited("roll", record.number, told, sheet.number, piece=record, settled_by=("roll.drop",))

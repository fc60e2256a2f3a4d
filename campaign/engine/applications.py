"""A table may publish a pitch. Whoever answers it holds a waiting seat, and this record beside it."""

from __future__ import annotations

from typing import Any, Literal

from django.utils.translation import gettext_lazy
from msgspec import Struct

from campaign.core.games import CHARACTER
from campaign.core.state import TableState
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.engine.stale_previews import refuse_if_stale
from campaign.models import Group, Record, Seat
from campaign.prose.pictures import without_pictures
from sheets.fields import Fields
from sheets.models import Sheet

Stage = Literal["new", "changes", "reserve", "declined"]
STAGES = {
    "new": gettext_lazy("Waits for the GM's answer"),
    "changes": gettext_lazy("The GM asks for changes"),
    "reserve": gettext_lazy("In reserve"),
    "declined": gettext_lazy("Declined"),
}


class Pitch(Struct, frozen=True):
    text: str = ""
    pace: str = ""
    places: int = 1
    shown: bool = False


class Application(Struct, frozen=True):
    seat: int
    character: str
    words: str = ""
    contact: str = ""
    bio: str = ""
    build: dict[str, Any] = {}
    stage: Stage = "new"
    reply: str = ""
    answered: int = 0  # the `seq` of the GM's latest answer

    @property
    def as_promised(self) -> object:
        """The GM accepts the character that their page showed."""
        return self.character, self.bio, sorted(self.build.items())


PITCHES = RecordKind("pitch", Pitch, one_at_a_time=True)
APPLICATIONS = RecordKind("application", Application)


def pitch_of(state: TableState) -> Pitch:
    return next(map(PITCHES.read, PITCHES.open(state)), Pitch())


def is_recruiting(state: TableState) -> bool:
    """A table that came from a file has no link, whatever its pitch says."""
    return bool(state.table.pitch_token and not state.table.archived and pitch_of(state).shown)


def applications(state: TableState) -> dict[int, Record]:
    """The records are given by seat."""
    waiting = {seat.number for seat in state.find(Seat, role=Seat.WAITING)}
    records = APPLICATIONS.open(state) if waiting else []
    return {record.state["seat"]: record for record in records if record.state["seat"] in waiting}


def build_fields(state: TableState) -> Fields:
    """An applicant fills in the builder's plain fields. Its lists of rows would show a stranger the table's catalog."""
    kind = state.game.kind(CHARACTER)
    return {name: kind.fields[name] for step in kind.steps(state.settings) for name in step.fields}


def body_applied_with(state: TableState, build: dict[str, Any], body: Any = None) -> Any:
    kind = state.game.kind(CHARACTER)
    return kind.correct(body or kind.new(state.settings), build, state.settings)


def accept(play: Play, record: Record, seat: Seat, group: Group | None) -> Sheet:
    application, record.open = APPLICATIONS.read(record), False
    refuse_if_stale(play, application.as_promised)
    sheet = play.add_sheet(application.character, seat=seat, group=group)
    kind = play.kind_of(sheet)
    sheet.bio = without_pictures(application.bio)  # A stranger could name one that only the GM may see.
    kind.write(sheet, body_applied_with(play, application.build, kind.read(sheet)))
    for pitch in PITCHES.open(play):
        PITCHES.update(pitch, places=max(0, PITCHES.read(pitch).places - 1))
    return sheet

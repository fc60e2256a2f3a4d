"""A clock is a named circle of segments, for something that is on its way."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.groups import ADDRESSED
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND, Viewer
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind, keep
from campaign.log.cards import Card
from campaign.models import Record
from rules.refusal import Phrase
from sheets.fields import MAX_NAME, Fields, Flag, Id, Text, Whole, optional
from sheets.models import stored

MAX_SEGMENTS = 12
CLOCK: Fields = {
    "name": Text(gettext_lazy("What is coming"), MAX_NAME),
    "segments": Whole(gettext_lazy("Segments"), 2, MAX_SEGMENTS, required=False),
    "filled": Whole(gettext_lazy("Filled"), 0, MAX_SEGMENTS, required=False),
    "secret": Flag(gettext_lazy("Secret")),
}
_CLOCK = Id(gettext_lazy("Clock"))


class Clock(Struct, frozen=True):
    name: str
    segments: int = 6
    filled: int = 0
    secret: bool = False

    def within_bounds(self) -> Clock:
        return replace(self, filled=max(0, min(self.filled, self.segments)))


CLOCKS = RecordKind("clock", Clock, Phrase("That clock is gone."), is_on_show=lambda clock: not clock.secret)


def clocks_for(state: TableState, viewer: Viewer) -> list[dict[str, Any]]:
    near = (record for record in CLOCKS.open(state) if viewer.is_gm or not _is_another_groups(record, viewer))
    every = ({"id": record.number, **stored(CLOCKS.read(record))} for record in near)
    return [clock for clock in every if viewer.is_gm or not clock["secret"]]


def _is_another_groups(record: Record, viewer: Viewer) -> bool:
    return record.group is not None and viewer.groups is not None and record.group not in viewer.groups


class ClockValues(CommonValues):
    clock: int
    name: str
    segments: int
    filled: int
    gone: NotRequired[bool]


TICK = Message[ClockValues]("clock.set")


def _told(play: Play, number: int) -> Report:
    record = CLOCKS.at(play, number, closed_too=True)
    clock = CLOCKS.read(record)
    public: ClockValues = {"clock": number, "name": clock.name, "segments": clock.segments, "filled": clock.filled}
    if not record.open:
        public["gone"] = True
    return TICK.report(public, audience=BLIND if clock.secret else ALL)


@action("clock.add", {**CLOCK, "group": ADDRESSED}, roles=GM)
def add(play: Play, group: int | None = None, **said: Any) -> Report:
    """With no `group`, the clock is the whole table's."""
    owner = None if group is None else play.group_at(group).number
    return _told(play, keep(play, CLOCKS, None, Clock(**said).within_bounds(), group=owner))


@action(
    "clock.set",
    {
        "clock": _CLOCK,
        "by": Whole(gettext_lazy("By how much"), -MAX_SEGMENTS, MAX_SEGMENTS, required=False),
        **{name: optional(field) for name, field in CLOCK.items()},
    },
    roles=GM,
)
def change(play: Play, clock: int, by: int = 0, **said: Any) -> Report:
    """Only the fields that are sent are changed."""
    changed = replace(CLOCKS.read(CLOCKS.at(play, clock)), **{name: one for name, one in said.items() if one != ""})
    changed = replace(changed, filled=changed.filled + by).within_bounds()
    return _told(play, keep(play, CLOCKS, clock, changed))


@action("clock.remove", {"clock": _CLOCK}, roles=GM)
def remove(play: Play, clock: int) -> Report:
    CLOCKS.at(play, clock).open = False
    return _told(play, clock)


@TICK.card
def tick_card(values: ClockValues, game: Game) -> Card:
    if "gone" in values:
        return Card(_("The clock is put away: {name}").format(name=values["name"]))
    written = Card(f"{values['name']}: {values['filled']}/{values['segments']}", banner=True)
    if values["filled"] == values["segments"]:
        written.add(_("Time is up"), flagged=True)
    return written

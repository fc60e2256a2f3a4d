"""Clocks: a named circle of segments, for something that is on its way."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND, Viewer
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind, keep
from campaign.log.cards import Card
from rules.refusal import Phrase
from sheets.fields import MAX_NAME, Fields, Flag, Id, Text, Whole, optional
from sheets.models import Sheet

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
    group: int | None = None  # whose scene brought it, if the groups were closed

    def within_bounds(self) -> Clock:
        return replace(self, filled=max(0, min(self.filled, self.segments)))


CLOCKS = RecordKind("clock", Clock, Phrase("That clock is gone."), is_on_show=lambda clock: not clock.secret)


def clocks_for(state: TableState, viewer: Viewer) -> list[dict[str, Any]]:
    every = ((record.number, CLOCKS.read(record)) for record in CLOCKS.open(state))
    return [
        {"id": number, "name": clock.name, "segments": clock.segments, "filled": clock.filled, "secret": clock.secret}
        for number, clock in every
        if viewer.is_gm or not (clock.secret or _is_another_groups(clock, viewer))
    ]


def _is_another_groups(clock: Clock, viewer: Viewer) -> bool:
    return clock.group is not None and viewer.groups is not None and clock.group not in viewer.groups


class ClockValues(CommonValues):
    clock: int
    name: str
    segments: int
    filled: int
    gone: NotRequired[bool]


TICK = Message[ClockValues]("clock.set")


def _told(play: Play, number: int, clock: Clock, *, gone: bool = False) -> Report:
    public: ClockValues = {"clock": number, "name": clock.name, "segments": clock.segments, "filled": clock.filled}
    if gone:
        public["gone"] = True
    its_group = None if clock.group is None else play.find(Sheet, group=clock.group)
    return TICK.report(public, audience=BLIND if clock.secret else None, readers=its_group)


@action("clock.add", CLOCK, roles=GM)
def add(play: Play, **said: Any) -> Report:
    clock = Clock(**said).within_bounds()
    return _told(play, keep(play, CLOCKS, None, clock), clock)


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
    """It changes only what is sent."""
    changed = replace(CLOCKS.read(CLOCKS.at(play, clock)), **{name: one for name, one in said.items() if one != ""})
    changed = replace(changed, filled=changed.filled + by).within_bounds()
    return _told(play, keep(play, CLOCKS, clock, changed), changed)


@action("clock.remove", {"clock": _CLOCK}, roles=GM)
def remove(play: Play, clock: int) -> Report:
    record = CLOCKS.at(play, clock)
    record.open = False
    return _told(play, clock, CLOCKS.read(record), gone=True)


@TICK.card
def tick_card(values: ClockValues, game: Game) -> Card:
    if "gone" in values:
        return Card(_("The clock is put away: {name}").format(name=values["name"]))
    written = Card(f"{values['name']}: {values['filled']}/{values['segments']}", banner=True)
    if values["filled"] == values["segments"]:
        written.add(_("Time is up"), flagged=True)
    return written

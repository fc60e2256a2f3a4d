from __future__ import annotations

import re
from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_in_play
from campaign.log.cards import Card
from campaign.models import Group
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change
from campaign.tarawa.turns.phrases import length_of
from rules.refusal import Phrase, Refusal
from rules.tarawa import rest as rules
from rules.tarawa.rest import ACTIVITIES, NIGHT_MINUTES, Spell
from sheets.fields import Choice, Flag, Text, Whole
from sheets.kinds import Notes
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import say

DAY = 24 * 60
LANDING = 9 * 60
DAWN = 6 * 60


def _clock(group: Group) -> int:
    """The clock counts minutes since the day's midnight, and goes past a day until the GM begins the next."""
    minutes: int = group.state.get("clock", LANDING)
    return minutes


def _set_clock(group: Group, minutes: int) -> None:
    group.state = {**group.state, "clock": minutes}


def wind_on(group: Group, minutes: int) -> None:
    _set_clock(group, _clock(group) + minutes)


def time_of(group: Group) -> str:
    return "{:02}:{:02}".format(*divmod(_clock(group) % DAY, 60))


def days_ahead(group: Group) -> int:
    return _clock(group) // DAY


def _wear_shock_off(play: Play, group: Group) -> dict[int, Notes]:
    notes = {}
    for sheet in play.in_play(group):
        if (marine := MARINE.read(sheet)).shock:
            MARINE.write(sheet, rules.without_shock(marine))
            notes[sheet.number] = {"shock_gone": marine.shock}
    return notes


def wind_on_to_morning(play: Play) -> dict[int, Notes]:
    """A group that has passed midnight keeps its hour. For any other a night goes by, and takes Shock with it."""
    notes: dict[int, Notes] = {}
    for group in play.groups:
        notes |= {} if days_ahead(group) else _wear_shock_off(play, group)
        _set_clock(group, _clock(group) - DAY if days_ahead(group) else DAWN)
    return notes


def merge_clocks(dissolved: Group, into: Group) -> None:
    """Neither the time nor the count of turns goes back for anyone."""
    turns = max(group.state.get("turns", 0) for group in (dissolved, into))
    into.state = into.state | {"turns": turns, "clock": max(_clock(dissolved), _clock(into))}


class ClockValues(CommonValues):
    time: str
    is_tomorrow: NotRequired[bool]


CLOCK = Message[ClockValues]("tarawa.clock")


@action("tarawa.clock", {"time": Text(gettext_lazy("Time"), 10)}, roles=GM, group=True)
def set_clock(play: Play, group: Group, time: str) -> Report:
    typed = re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.,\- ]?([0-5][0-9]))?", time)
    if not typed:
        raise Refusal("bad_argument", Phrase("Write the time like 14:30."))
    minutes = days_ahead(group) * DAY + int(typed[1]) * 60 + int(typed[2] or 0)
    if _clock(group) - minutes > DAY // 2:
        _set_clock(group, minutes + DAY)
        _wear_shock_off(play, group)
        return CLOCK.report({"time": time_of(group), "is_tomorrow": True})
    # A nearer time is a correction, even one that lies before the midnight just passed.
    _set_clock(group, minutes - DAY if days_ahead(group) and minutes - _clock(group) > DAY // 2 else minutes)
    return CLOCK.report({"time": time_of(group)})


@CLOCK.card
def clock_card(values: ClockValues, game: Game) -> Card:
    written = Card(_("The time is {time}").format(time=values["time"]), banner=True)
    if values.get("is_tomorrow"):
        written.add(_("It is past midnight, and any Shock has worn off."))
    return written


class RestValues(NewsValues):
    minutes: int
    night: bool
    activity: str
    time: str
    names: NotRequired[list[str]]  # when only some of the group rest


REST = Message[RestValues, MarineNews]("tarawa.rest")


@action(
    "tarawa.rest",
    {
        "minutes": Whole(gettext_lazy("Minutes"), 1, DAY, required=False),
        "night": Flag(gettext_lazy("A night's sleep")),
        "comforts": Flag(gettext_lazy("Tobacco or food")),
        "activity": Choice(gettext_lazy("How they spend it"), ACTIVITIES, required=False),
        "lull": Flag(gettext_lazy("It is a lull")),
        "sheets": SHEETS,
        "others": Flag(gettext_lazy("The same time passes for the rest of the group")),
    },
    roles=GM,
    sheet="optional",
    group=True,
    rehearsed=True,
)
def rest(
    play: Play,
    sheet: Sheet | None,
    group: Group,
    minutes: int = 0,
    night: bool = False,
    sheets: list[int] | None = None,
    others: bool = False,
    **how: Any,
) -> Report:
    if bool(minutes) == night:
        raise Refusal("bad_argument", Phrase("Say how long: either minutes or a night."))
    everyone = play.in_play(group)
    resting = [check_in_play(sheet)] if sheet else everyone if sheets is None else play.sheets_at(sheets)
    spell, settings, personal = Spell(**how), rulings(play.settings), {}
    for one in resting:
        marine = MARINE.read(one)
        after = rules.sleep(marine, settings) if night else rules.pass_time(marine, minutes, spell, settings)
        personal[one.number] = change(one, *after)

    # Resting a group part by part must not move its clock twice.
    length, awake = minutes or NIGHT_MINUTES, [one for one in everyone if one not in resting]
    if others or not awake:
        wind_on(group, length)
        for one in awake:
            personal[one.number] = change(one, *rules.pass_time(MARINE.read(one), length, Spell("none"), settings))
    public: RestValues = {"minutes": minutes, "night": night, "activity": spell.activity, "time": time_of(group)}
    if awake:
        public["names"] = [one.name for one in resting]
    # The chosen may be of several groups, and each must get the card.
    elsewhere = any(one.group != group.number for one in resting)
    return REST.report(public, personal, readers=list(map(play.sheet_at, personal)) if elsewhere else None)


@REST.card
def rest_card(values: RestValues, game: Game) -> Card:
    length = length_of(values["minutes"])
    title = _("Time passes: {length}") if values["activity"] == "none" else _("Rest: {length}")
    written = Card(_("A night's sleep") if values["night"] else title.format(length=length), banner=True)
    written.add(", ".join(values.get("names", ())))
    if values["activity"] in ("chores", "work") and not values["night"]:
        written.add(say(ACTIVITIES[values["activity"]]))
    written.add(_("The time is {time}").format(time=values["time"]))
    return add_news(written, values, unchanged=_("no change"))

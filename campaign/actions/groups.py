"""Groups split and merge in games whose party divides."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.viewer import BLIND, GROUP, PRIVATE
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card, group_name
from campaign.models import Group, Record
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Id, Text
from sheets.models import Sheet

MAX_GROUPS = 20
NAME = Text(gettext_lazy("Group name"), MAX_NAME)
INTO = Id(gettext_lazy("Into which group"))
ADDRESSED = Id(gettext_lazy("Group"), required=False)


def addressed(play: Play, number: int | None, sheet: Sheet | None) -> Group | None:
    """A message or a free roll may name a group. Only that group hears, unless the caller has chosen an audience."""
    if number is None:
        return None
    group = play.group_at(number)
    if (sheet or not play.seat.is_gm) and (sheet is None or sheet.group != number):
        raise Refusal("other_group", Phrase("A character speaks and rolls only in their own group."))
    play.audience = play.audience or GROUP
    return group


def kept_apart(play: Play, report: Report) -> Report:
    """An entry that lists its `readers` by name gives the list only to the GM, if they are of several closed groups."""
    if play.groups_are_closed and len({sheet.group for sheet in report.readers or ()}) > 1:
        report.secret["names"], report.public["names"] = report.public["names"], []
        play.audience = BLIND if play.audience == BLIND else PRIVATE
    return report


class MoveValues(CommonValues):
    group: int
    into: str
    names: list[str]


MOVE = Message[MoveValues]("group.move")


def _move(play: Play, sheets: list[Sheet], into: Group, dissolved: Group | None = None) -> Report:
    if play.game.regroup is None:
        raise Refusal("one_group", Phrase("In this game the party stays in one group."))
    play.game.regroup(play, sheets, into, dissolved)
    concerned = {into.number, *(sheet.group for sheet in sheets)}
    for sheet in sheets:
        sheet.group = into.number
    names = [sheet.name for sheet in sheets if not sheet.retired and not sheet.hidden]
    public: MoveValues = {"group": into.number, "into": into.name, "names": names}
    if play.groups_are_closed and concerned != {group.number for group in play.groups}:
        return MOVE.report(public, readers=[one for one in play.sheets if one.group in concerned and not one.hidden])
    return MOVE.report(public, for_every_group=True)


@action("group.split", {"name": NAME, "sheets": SHEETS}, roles=GM)
def split(play: Play, name: str, sheets: list[int] | None = None) -> Report:
    if len(play.groups) >= MAX_GROUPS:
        raise Refusal("too_many_groups", Phrase("A table has {limit} groups at most."), limit=MAX_GROUPS)
    leaving = play.sheets_at(sheets or ())
    source = play.group_of(leaving[0])
    parted = play.parted_at
    group = play.add(Group(name=name, scene_state=source.scene_state, state=source.state))
    group.state = group.state | {"parted": parted or group.number}
    return _move(play, leaving, group)


@action("group.move", {"into": INTO, "sheets": SHEETS}, roles=GM)
def move(play: Play, into: int, sheets: list[int] | None = None) -> Report:
    return _move(play, play.sheets_at(sheets or ()), play.group_at(into))


@action("group.merge", {"into": INTO}, roles=GM, group=True)
def merge(play: Play, group: Group, into: int) -> Report:
    target = play.group_at(into)
    if target is group:
        raise Refusal("same_group", Phrase("Choose another group to merge into."))
    report = _move(play, [sheet for sheet in play.sheets if sheet.group == group.number], target, group)
    for record in play.find(Record, group=group.number, open=True):
        record.group = target.number
    play.game.merge(group, target)
    group.removed = True
    return report


@MOVE.card
def move_card(values: MoveValues, game: Game) -> Card:
    written = Card(_("Now in the group “{group}”").format(group=group_name(values["into"])), banner=True)
    written.add(", ".join(values["names"]))
    return written


class RenameValues(CommonValues):
    name: str


RENAME = Message[RenameValues]("group.rename")


@action("group.rename", {"name": NAME}, roles=GM, group=True)
def rename(play: Play, group: Group, name: str) -> Report:
    group.name = name
    return RENAME.report({"name": name})


@RENAME.card
def rename_card(values: RenameValues, game: Game) -> Card:
    return Card(_("The group is now called “{group}”").format(group=values["name"]))

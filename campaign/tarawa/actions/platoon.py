from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Edits, Message
from campaign.engine.play import Play
from campaign.log.cards import Card, group_name
from campaign.log.edits import edit_lines
from campaign.models import Group
from campaign.tarawa.actions.roster import ENLISTMENT
from campaign.tarawa.turns.board import CONSEQUENCES, TURNS, Board, board_of, check_no_turn, taking_answers
from rules.refusal import Phrase, Refusal
from rules.tarawa import ladder
from sheets.fields import MAX_NAME, Fields, Flag, Id, Many, Text
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, NPC

NPC_NAMES = Many(gettext_lazy("Names"), Text("", MAX_NAME), 100)
DUTIES: Fields = {
    "commander": Flag(gettext_lazy("Gives orders")),
    "tank": Text(gettext_lazy("Rides in the tank named"), MAX_NAME, required=False),
    "commands_tank": Flag(gettext_lazy("Commands that tank")),
}


@action("tarawa.npc.add", {"names": NPC_NAMES}, roles=GM, group=True)
def add_npcs(play: Play, group: Group, names: list[str] | None = None) -> Report:
    if not names:
        raise Refusal("nobody_chosen", Phrase("Type at least one name."))
    sheets = [play.add_sheet(name, seat=None, group=group, kind=NPC.id) for name in names]
    return ENLISTMENT.report({"sheets": [sheet.number for sheet in sheets], "names": names})


class DutyValues(CommonValues):
    edits: Edits


DUTY = Message[DutyValues]("tarawa.duty")


@action("tarawa.duty", roles=GM, sheet="played", writes=lambda game, sheet: DUTIES)
def set_duty(play: Play, sheet: Sheet, values: dict[str, Any]) -> Report:
    before = MARINE.read(sheet)
    marine = replace(before, **{name: value for name, value in values.items() if value is not None})
    if marine.commands_tank and not marine.tank:
        raise Refusal("no_tank", Phrase("Name the tank that he commands."))
    MARINE.write(sheet, marine)
    edits = {name: (getattr(before, name), getattr(marine, name)) for name in DUTIES}
    return DUTY.report({"edits": {name: edit for name, edit in edits.items() if edit[0] != edit[1]}})


@DUTY.card
def duty_card(values: DutyValues, game: Game) -> Card:
    return Card(_("Duties"), lines=edit_lines(values["edits"], DUTIES))


def regroup(state: TableState, sheets: list[Sheet], into: Group, dissolved: Group | None) -> None:
    if dissolved:
        check_no_turn(state, dissolved)
    for number in {into.number, *(sheet.group for sheet in sheets)}:
        if board := board_of(state, number):
            taking_answers(board)


class OpenTurn(TypedDict):
    count: int
    group: str


def open_turns(state: TableState) -> list[OpenTurn]:
    return [{"count": TURNS.read(one).count, "group": Board(state, one).group.name} for one in TURNS.open(state)]


def open_turn_line(values: OpenTurn) -> str:
    return _("Turn {count} is still open: {group}").format(count=values["count"], group=group_name(values["group"]))


class GroupLuck(TypedDict):
    group: int
    name: str
    average: float


class LastValues(CommonValues):
    averages: list[GroupLuck]
    last: Sequence[int]


WHO_IS_LAST = Message[LastValues]("tarawa.who_is_last")


@action("tarawa.who_is_last", {"groups": Many(gettext_lazy("Groups"), Id(""), 20)}, roles=GM)
def who_is_last(play: Play, groups: list[int] | None = None) -> Report:
    luck: dict[int, list[int | None]] = {}
    for group in map(play.group_at, groups) if groups else play.groups:
        if board := board_of(play, group.number):
            rolls = (place.luck.get(CONSEQUENCES) for place in board.places() if not (place.is_npc or place.has_left))
            luck[group.number] = [roll.die if roll else None for roll in rolls]
    averages, last = ladder.who_is_last(luck)
    if len(averages) < 2:
        raise Refusal("one_group", Phrase("This needs two groups with players' marines and an open turn."))
    listed: list[GroupLuck] = [
        {"group": number, "name": play.group_at(number).name, "average": float(one)} for number, one in averages.items()
    ]
    return WHO_IS_LAST.report({"averages": listed, "last": last}, audience=BLIND)


@WHO_IS_LAST.card
def last_card(values: LastValues, game: Game) -> Card:
    written = Card(_("Who is last") if len(values["last"]) == 1 else _("Who is last: a tie, for the GM to break"))
    for one in values["averages"]:
        written.add(f"{group_name(one['name'])}: {one['average']:.1f}", flagged=one["group"] in values["last"])
    return written

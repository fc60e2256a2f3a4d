"""The party agrees to a save and pays for it, and the save then has a window."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.clocks import CLOCKS, Clock
from campaign.actions.handouts import ON_STAGE
from campaign.core.games import Game, Unfinished
from campaign.core.state import TableState
from campaign.engine.absences import absent
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind, Use
from campaign.log.cards import Card, Die
from campaign.models import Record
from rules.fallout import fate, saves
from rules.fallout.saves import Window
from rules.refusal import Forbidden, Phrase, Refusal
from rules.statuses import Status
from sheets.fallout.dweller import DWELLER
from sheets.models import Sheet

# Who plays a sheet, its notes and whether it is locked are matters of the table and not of the game's world.
SAVED_FIELDS = ("name", "retired", "hidden", "style_state", "body")


class Save(Struct, frozen=True):
    seq: int
    window: Window
    sheets: dict[str, dict[str, Any]]
    scene: dict[str, Any]
    fight: dict[str, Any]
    day: int
    clocks: dict[str, Clock]  # by the ids of their records
    loads: int = 0
    on_stage: tuple[int, ...] = ()  # the entry of the handout that the shared screen showed
    statuses: dict[str, tuple[Status, ...]] = {}  # by sheet, for those that had any


class Proposal(Struct, frozen=True):
    agreed: tuple[int, ...]


def _used_by_save(state: TableState, save: Save) -> list[Use]:
    return [(*one, _("The saved game")) for sheet in save.sheets.values() for one in DWELLER.rows_used(sheet["body"])]


SAVES = RecordKind("save", Save, one_at_a_time=True, rows_used=_used_by_save)
PROPOSALS = RecordKind("proposal", Proposal, one_at_a_time=True)


def party(state: TableState) -> list[Sheet]:
    return [sheet for sheet in state.in_play() if sheet.kind == DWELLER.id and not sheet.body["away"]]


def _voters(state: TableState) -> list[Sheet]:
    """A player who is away holds up no save, either by silence or by having no fate point."""
    away = absent(state)
    return [sheet for sheet in party(state) if sheet.seat not in away]


def _payers(state: TableState) -> list[Sheet]:
    return [sheet for sheet in party(state) if fate.available(DWELLER.read(sheet))]


def yet_to_agree(state: TableState, proposal: Record) -> list[Sheet]:
    """If the last one awaited has left the party, anyone's word completes it."""
    voters = _voters(state)
    return [sheet for sheet in voters if sheet.number not in PROPOSALS.read(proposal).agreed] or voters


def current_save(state: TableState) -> Record:
    for record in SAVES.open(state):
        return record
    raise Refusal("no_save", Phrase("There is no saved game."))


def check_all_can_pay(state: TableState) -> None:
    if not _voters(state):
        raise Refusal("no_party", Phrase("There is nobody in the party."))
    if short := [sheet.name for sheet in _voters(state) if not fate.available(DWELLER.read(sheet))]:
        cause = Phrase("A save burns a fate point from everyone, and these have none: {names}.")
        raise Refusal("no_fate", cause, names=", ".join(short))


class SaveValues(CommonValues):
    window: int
    names: NotRequired[list[str]]  # absent when only the window was rerolled


SAVE = Message[SaveValues]("fallout.save")


@action("fallout.save", roles=GM, dice=True)
def save(play: Play) -> Report:
    check_all_can_pay(play)
    payers = _payers(play)
    for sheet in payers:
        DWELLER.write(sheet, fate.use(DWELLER.read(sheet), "saved"))
    for record in (*SAVES.open(play), *PROPOSALS.open(play)):
        record.open = False
    kept = (sheet for sheet in play.find(Sheet) if not sheet.body.get("away"))
    sheets = {str(sheet.number): {name: getattr(sheet, name) for name in SAVED_FIELDS} for sheet in kept}
    window, group = Window(play.dice.roll(10)), play.groups[0]
    clocks = {str(record.number): CLOCKS.read(record) for record in CLOCKS.open(play)}
    shown = tuple(ON_STAGE.read(record).entry for record in ON_STAGE.open(play))
    statuses = {str(sheet.number): sheet.statuses for sheet in play.sheets if sheet.statuses}
    SAVES.add(
        play, Save(play.seq, window, sheets, group.scene_state, group.state, play.table.day, clocks, 0, shown, statuses)
    )
    return SAVE.report({"window": window.rounds, "names": [sheet.name for sheet in payers]})


@SAVE.card
def save_card(values: SaveValues, game: Game) -> Card:
    title = _("The window is rerolled") if "names" not in values else _("The game is saved")
    written = Card(
        title,
        dice=[Die(10, values["window"])],
        sum=_("Save lasts, rounds: {rounds}").format(rounds=values["window"]),
        banner=True,
    )
    if "names" in values:
        written.add(_("A fate point burned by each: {names}").format(names=", ".join(values["names"])))
    return written


def _own_in_party(play: Play) -> list[int]:
    own = [sheet.number for sheet in party(play) if sheet.seat == play.seat.number]
    if not own and not play.seat.is_gm:
        raise Forbidden("not_in_party", Phrase("Only the party decides this."))
    return own


class VoteValues(CommonValues):
    step: str


VOTE = Message[VoteValues]("fallout.proposal")


def _agree(play: Play, record: Record, step: str) -> Report:
    """The GM answers for characters who have no player."""
    own = _own_in_party(play) or [sheet.number for sheet in party(play) if sheet.seat is None]
    agreed = PROPOSALS.update(record, agreed=tuple(sorted({*PROPOSALS.read(record).agreed, *own}))).agreed
    if all(sheet.number in agreed for sheet in _voters(play)):
        return save(play)
    return VOTE.report({"step": step})


def _proposal(play: Play) -> Record:
    for record in PROPOSALS.open(play):
        return record
    raise Refusal("no_proposal", Phrase("Nobody is proposing to save now."))


@action("fallout.propose")
def propose(play: Play) -> Report:
    check_all_can_pay(play)
    if PROPOSALS.open(play):
        return agree(play)
    return _agree(play, PROPOSALS.add(play, Proposal(())), "proposed")


@action("fallout.agree")
def agree(play: Play) -> Report:
    return _agree(play, _proposal(play), "agreed")


@action("fallout.decline")
def decline(play: Play) -> Report:
    _own_in_party(play)
    _proposal(play).open = False
    return VOTE.report({"step": "declined"})


@VOTE.card
def proposal_card(values: VoteValues, game: Game) -> Card:
    titles = {"proposed": _("Proposes to save"), "agreed": _("Agrees to save"), "declined": _("Will not save")}
    return Card(titles[values["step"]])


@action("fallout.reroll_window", roles=GM, dice=True)
def reroll_window(play: Play) -> Report:
    record = current_save(play)
    window = SAVES.update(record, window=saves.reroll(SAVES.read(record).window, play.dice)).window
    return SAVE.report({"window": window.rounds})


@action("fallout.demand_reroll", dice=True)
def demand_reroll(play: Play) -> Report:
    _own_in_party(play)
    return reroll_window(play)


def _rounds_left(state: TableState) -> list[int]:
    return [left for record in SAVES.open(state) if (left := SAVES.read(record).window.left)]


def run_the_window_out(play: Play) -> None:
    for record in SAVES.open(play):
        window = SAVES.read(record).window
        SAVES.update(record, window=replace(window, elapsed=max(window.elapsed, window.rounds)))


OPEN_WINDOW = Unfinished(_rounds_left, lambda left: _("The window has run out: this save can no longer be loaded."))

"""A board is a turn as it stands: its records, every marine's answer and dice, and the ladder that they make."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND, PRIVATE
from campaign.engine.absences import Absence, absent
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.models import Group, Record, Roll
from rules.refusal import Phrase, Refusal
from rules.tarawa import body, ladder
from rules.tarawa.casualties import Hit
from rules.tarawa.effect import effect
from rules.tarawa.ladder import Standing
from rules.tarawa.marine import Marine
from rules.tarawa.rolls import ActionRoll, LuckRoll
from rules.tarawa.turn import CHOICE, LINK, OWN, POST, Answer, Option
from rules.text import fold
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, NPC, rulings

ACTION, CONSEQUENCES = "tarawa.roll", "consequences"  # slots of rolls


class Score(Struct, frozen=True):
    sheet: int
    task: int
    points: int


class Proposal(Struct, frozen=True):
    casualties: tuple[str, ...]
    group_luck: int | None
    npc_luck: dict[str, int]  # by sheet
    hits: tuple[Hit, ...]
    scores: tuple[Score, ...]


class Turn(Struct, frozen=True):
    count: int = 0
    text: str = ""
    options: tuple[Option, ...] = ()
    opened: str = ""
    deadline: str | None = None
    default: int | None = None  # the option for those who do not answer
    modifier: int = 0
    order: str = ""
    commander: str = ""
    unheard: tuple[int, ...] = ()
    proposal: Proposal | None = None  # while there is one, answers are closed
    outcome: dict[str, Any] | None = None  # once applied: only what everyone may know
    since: int = 0  # the entry that opened it
    picture: int | None = None
    edited: bool = False  # its text or its options, since it was opened
    removed: tuple[int, ...] = ()  # These options' letters are not given again, since posts may name them.

    @property
    def open_options(self) -> list[Option]:
        """Everyone may read these."""
        return [option for option in self.options if not option.hidden]

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and datetime.fromisoformat(self.deadline) <= timezone.now()


class Task(Struct, frozen=True):
    name: str
    threshold: int
    hidden: bool = False
    npc_weapon: str | None = None
    points: int = 0
    shown: int = 0  # the points that came from open rolls
    told: tuple[int, ...] = ()  # the marines who have asked for a hidden threshold in private


TURNS = RecordKind("turn", Turn, Phrase("That turn is over."), one_at_a_time=True)
ANSWERS = RecordKind("answer", Answer, marks=("factors", "circumstances"))
TASKS = RecordKind("task", Task, Phrase("There is no such task under way."))


@dataclass
class Place:
    """A place is one marine in a turn."""

    sheet: Sheet
    answer: Answer
    option: Option | None
    action: ActionRoll | None = None
    luck: dict[str, LuckRoll] = field(default_factory=dict)  # by slot
    audiences: dict[str, str] = field(default_factory=dict)  # of each roll, by slot
    has_options: bool = False  # the turn offers him some
    by_default: bool = False
    has_left: bool = False  # for another group: his answer still counts here, but he is off the ladder
    blind_replaced: bool = False  # he could not know of the GM's blind die, and threw his own
    post_required: bool = False
    absence: Absence | None = None  # of his player

    @cached_property
    def marine(self) -> Marine:
        return MARINE.read(self.sheet)

    @property
    def is_npc(self) -> bool:
        return self.sheet.kind == NPC.id

    @property
    def is_in_the_count(self) -> bool:
        """The count is of those who have answered and those who have not."""
        return not (self.is_npc or self.has_left or body.is_out_of_action(self.marine))

    @property
    def passed(self) -> bool | None:
        return True if self.answer.burned else self.action.success if self.action else None

    @property
    def needs_action(self) -> bool:
        return self.passed is None and (self.option is None or self.option.kind == "action")

    @property
    def has_begun(self) -> bool:
        return self.answer.option is not None or self.answer.locked or self.passed is not None

    @property
    def has_answered(self) -> bool:
        """Anything at all is an answer: a choice, a die or words."""
        return bool(self.has_begun or self.audiences or self.answer.post or self.answer.link)

    @property
    def is_awaited(self) -> bool:
        return self.is_unfinished and self.absence is None

    @property
    def is_unfinished(self) -> bool:
        """His player still has something to do."""
        if not self.is_in_the_count or self.awaits_reply:
            return False
        if self.lacks_post:
            return True
        if self.option or self.has_options:
            return self.needs_action
        return not (self.has_begun or self.answer.post)

    @property
    def lacks_post(self) -> bool:
        return self.post_required and not (self.answer.post or self.answer.link)

    @property
    def is_the_players_post(self) -> bool:
        """A private post is not for the marine's next player."""
        is_private = self.answer.is_private(POST) or self.answer.is_private(LINK)
        return not is_private or self.answer.author in (None, self.sheet.seat)

    @property
    def has_a_secret_choice(self) -> bool:
        return self.answer.is_private(CHOICE) or bool(self.option and self.option.hidden)

    @property
    def awaits_reply(self) -> bool:
        return self.answer.option == OWN and self.answer.reply is None

    @property
    def effect_slots(self) -> list[str]:
        return [f"effect {task}" for task in self.answer.tank_tasks] or ["effect"]

    def band(self, slot: str) -> str | None:
        return self.luck[slot].band if slot in self.luck else None

    def effect(self, slot: str) -> str | None:
        if self.passed is None or not (self.option and self.option.difficulty):
            return None
        return effect(self.passed, self.band(slot), self.option.difficulty)

    def as_seen(self, *, by_player: bool) -> Place:
        """The copy lacks the rolls and the words that everyone, or else his own player, may not see."""
        hidden = (BLIND,) if by_player else (BLIND, PRIVATE)
        seen = {slot: audience for slot, audience in self.audiences.items() if audience not in hidden}
        luck = {slot: roll for slot, roll in self.luck.items() if slot in seen}
        action = self.action if ACTION in seen else None
        answer, option = self.answer, self.option
        if not self.is_the_players_post:
            answer = replace(answer, post="", link="")
        if not by_player:
            option = None if self.has_a_secret_choice else option
            answer = replace(
                answer,
                post="" if answer.is_private(POST) else answer.post,
                link="" if answer.is_private(LINK) else answer.link,
                burned=None if answer.is_private(ACTION) else answer.burned,
            )
        place = Place(self.sheet, answer, option, action, luck, seen, self.has_options, has_left=self.has_left)
        place.post_required, place.absence = self.post_required, self.absence
        return place


class Board:
    def __init__(self, state: TableState, record: Record) -> None:
        self.state, self.record = state, record

    @cached_property
    def _absent(self) -> dict[int | None, Absence]:
        return absent(self.state)

    @property
    def turn(self) -> Turn:
        return TURNS.read(self.record)

    @property
    def group(self) -> Group:
        return self.state.get(Group, self.record.group) or self.state.groups[0]

    @property
    def rolls(self) -> list[Roll]:
        return self.state.find(Roll, parent=self.record.number)

    def _answer_record(self, sheet: Sheet) -> Record | None:
        return next(
            (one for one in ANSWERS.all(self.state, parent=self.record.number) if one.sheet == sheet.number), None
        )

    def update_answer(self, play: Play, sheet: Sheet, **values: Any) -> Answer:
        if not play.seat.is_gm and self.turn.is_overdue and self.place(sheet).as_seen(by_player=True).is_awaited:
            values["late"] = True
        record = self._answer_record(sheet) or ANSWERS.add(
            play, Answer(), parent=self.record.number, sheet=sheet.number, open=False
        )
        return ANSWERS.update(record, **values)

    def set_privacy(self, play: Play, sheet: Sheet, parts: Iterable[str]) -> None:
        """These parts of his answer take the audience of the action that is being made."""
        privacy = self.place(sheet).answer.privacy | dict.fromkeys(parts, play.audience == PRIVATE)
        self.update_answer(play, sheet, privacy=privacy)

    def option(self, option_id: int | None) -> Option | None:
        return None if option_id is None else next((one for one in self.turn.options if one.id == option_id), None)

    def place(self, sheet: Sheet) -> Place:
        return self._place(
            sheet, self._answer_record(sheet), [roll for roll in self.rolls if roll.sheet == sheet.number]
        )

    def _place(self, sheet: Sheet, record: Record | None, rolls: list[Roll]) -> Place:
        answer = ANSWERS.read(record) if record else Answer()
        place = Place(sheet, answer, answer.reply if answer.option == OWN else self.option(answer.option))
        addressed = (option.get("only") for option in self.record.state["options"])
        place.has_options = any(not only or sheet.number in only for only in addressed)
        place.post_required = self.state.settings["post_required"]
        place.has_left, place.absence = sheet.group != self.record.group, self._absent.get(sheet.seat)
        place.action, place.luck = answer.typed_action, dict(answer.typed_luck)
        typed = [*place.luck, *([ACTION] if place.action else [])]
        place.audiences = {slot: PRIVATE if answer.is_private(slot) else ALL for slot in typed}
        for roll in rolls:
            place.blind_replaced |= place.audiences.get(roll.slot) == BLIND
            place.audiences[roll.slot] = roll.audience
            if roll.slot == ACTION:
                place.action = msgspec.convert(roll.state, ActionRoll)
            else:
                place.luck[roll.slot] = msgspec.convert(roll.state, LuckRoll)
        if answer.burned and place.action:
            place.action, place.blind_replaced = None, True
            del place.audiences[ACTION]
        return place

    def who_answered(self) -> set[int | None]:
        answers = ANSWERS.all(self.state, parent=self.record.number)
        return {answer.sheet for answer in answers} | {roll.sheet for roll in self.rolls}

    def _places(self, sheets: Iterable[Sheet]) -> list[Place]:
        answers = {one.sheet: one for one in reversed(ANSWERS.all(self.state, parent=self.record.number))}
        rolls = defaultdict(list)
        for roll in self.rolls:
            rolls[roll.sheet].append(roll)
        return [self._place(sheet, answers.get(sheet.number), rolls[sheet.number]) for sheet in sheets]

    def _departed(self) -> list[Place]:
        """The departed answered here, and were then sent to another group."""
        answered = self.who_answered()
        gone = (one for one in self.state.in_play() if one.number in answered and one.group != self.record.group)
        return [place for place in self._places(gone) if place.has_answered]

    def places(self) -> list[Place]:
        """Once the turn is being resolved, those who never answered have its default option."""
        turn, places = self.turn, self._places(self.state.in_play(self.group))
        if turn.proposal:
            self.give_the_default(places, turn)
            for place in places:
                if die := turn.proposal.npc_luck.get(str(place.sheet.number)):
                    place.luck[CONSEQUENCES], place.audiences[CONSEQUENCES] = LuckRoll(CONSEQUENCES, die), BLIND
        return [*places, *self._departed()]

    def give_the_default(self, places: list[Place], turn: Turn) -> None:
        for place in places:
            if place.is_unfinished and place.option is None and turn.default:
                place.option, place.by_default = self.option(turn.default), True

    def standings(self, places: list[Place]) -> list[Standing]:
        on_it = [place for place in places if not place.has_left and not body.is_out_of_action(place.marine)]
        apart = {place.sheet.number for place in on_it if place.option and place.option.apart}
        watched, covered = {place.answer.watch for place in on_it} - apart, {place.answer.cover for place in on_it}
        open_tanks = {fold(place.marine.tank) for place in on_it if place.answer.hatch == "open" and place.marine.tank}
        settings, standings = rulings(self.state.settings), []
        for place in on_it:
            answer, option = place.answer, place.option or Option(OWN)
            held = {
                "pass": answer.took_pass or place.marine.pass_taken,
                "watched": place.sheet.number in watched,
                "watching": answer.watch and answer.watch not in apart,
                "covered": place.sheet.number in covered,
                "covering": answer.cover,
                "hatch": fold(place.marine.tank) in open_tanks,
            }
            factors = [*answer.factors, option.tag or "", option.mark or "", *(name for name in held if held[name])]
            steps = ladder.steps(place.band(CONSEQUENCES), factors, answer.circumstances, settings)
            attribute = answer.burned or (place.action.attribute if place.action else None)
            exposure = ladder.exposure(attribute or ("combat" if option.weapon else None), "careful" in factors)
            standings.append(Standing(place.sheet.number, steps, exposure, answer.cover))
        return standings


def board_of(state: TableState, group: int) -> Board | None:
    return next((Board(state, record) for record in TURNS.open(state, group)), None)


def open_board(state: TableState, group: int, turn: int | None = None) -> Board:
    """`turn` is the one that the caller's page showed: what was meant for it must never count for the next."""
    board = board_of(state, group)
    if turn is not None and (board is None or board.record.number != turn):
        raise Refusal("turn_over", Phrase("That turn is over."))
    if board is None:
        raise Refusal("no_turn", Phrase("No turn is open in this group."))
    return board


def check_no_turn(state: TableState, group: Group) -> None:
    if board_of(state, group.number):
        raise Refusal("turn_open", Phrase("A turn is already open in this group. Resolve or cancel it first."))


def taking_answers(board: Board) -> Board:
    if board.turn.proposal:
        raise Refusal("answers_closed", Phrase("Answers are closed: the GM is resolving this turn."))
    return board

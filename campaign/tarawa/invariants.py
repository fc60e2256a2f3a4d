"""These checks must hold of a Tarawa table after an undo, and of one that has come from a file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

import msgspec
from django.core.exceptions import ValidationError

from campaign.core.state import TableState
from campaign.core.viewer import AUDIENCES
from campaign.engine.play import MAX_SHEETS
from campaign.models import Group, Record, Roll
from campaign.tarawa.actions.clock import DAY
from campaign.tarawa.actions.declaration import MAX_MODIFIER, SOURCES
from campaign.tarawa.actions.platoon import DUTIES
from campaign.tarawa.actions.rolls import PAYMENTS, ActionRolls, LuckRolls
from campaign.tarawa.actions.turns.answers import POST_LINK
from campaign.tarawa.actions.turns.opening import DRAFTS, MAX_OPTIONS, TERMS
from campaign.tarawa.actions.turns.questions import MAX_WAITING, QUESTIONS, Question
from campaign.tarawa.actions.turns.tasks import MAX_POINTS
from campaign.tarawa.settings import MAX_CASUALTIES, SHARES
from campaign.tarawa.turns.board import ACTION, ANSWERS, TASKS, TURNS, Proposal, Task, Turn
from campaign.tarawa.turns.phrases import GroupChanges, HitSummary, Summary, TaskView
from rules.files import damaged, damaged_at, misfit
from rules.lists import MAX_ITEMS
from rules.refusal import Phrase, Refusal
from rules.statuses import MAX_STATUSES
from rules.tarawa.casualties import GRADES
from rules.tarawa.effect import EFFECTS, WEAPONS
from rules.tarawa.ladder import MARKED
from rules.tarawa.load import MOVEMENTS
from rules.tarawa.marine import ACTION_ATTRIBUTES, ATTRIBUTES, COUNTERS, MAX_ATTRIBUTE, MAX_COUNTER, Marine
from rules.tarawa.rolls import BANDS, PURPOSES, STAKES, ActionRoll, LuckRoll
from rules.tarawa.turn import HATCHES, LETTERS, OWN, TANK_TASKS, Answer, Option
from sheets.fields import MAX_LINE, MAX_NAME, MAX_POST, MAX_PROSE, Fields
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, MAX_COUNT

PLENTY = 10**7  # for what play adds up with no limit of its own
LUCK_SLOTS = {*PURPOSES, *(f"effect {task}" for task in TANK_TASKS)}


def invariants(state: TableState) -> Iterator[Refusal]:
    waiting = Counter(record.sheet for record in QUESTIONS.open(state))
    for sheet in state.sheets:
        marine = MARINE.read(sheet)
        if max(len(marine.gear), len(marine.states)) > MAX_ITEMS:
            cause = Phrase("{name} would have more than {limit} items or lasting states.")
            yield Refusal("list_full", cause, name=sheet.name, limit=MAX_ITEMS)
        if marine.commands_tank and not marine.tank:
            yield Refusal("no_tank", Phrase("{name} would command a tank, and ride in none."), name=sheet.name)
        if waiting[sheet.number] > MAX_WAITING:
            cause = Phrase("{name} would have more than {limit} questions waiting.")
            yield Refusal("too_many_questions", cause, name=sheet.name, limit=MAX_WAITING)
    for group, turns in Counter(record.group for record in TURNS.open(state)).items():
        if turns > 1 or state.get(Group, group) is None:
            yield Refusal("turn_open", Phrase("A turn would be open beside another, or in a group that is gone."))


class _BadFieldError(Exception):
    """The error's argument is the field."""


@contextmanager
def _checking(what: str, name: object) -> Iterator[None]:
    try:
        yield
    except _BadFieldError as error:
        raise damaged(f"{what} {name}: {error}") from None
    except msgspec.ValidationError as error:
        path, cause = misfit(error)
        raise damaged_at(f"{what} {name}: {path}", cause) from None


def _need(name: str, holds: object) -> None:
    if not holds:
        raise _BadFieldError(name)


def _within(low: int, high: int, **numbers: object) -> None:
    for name, number in numbers.items():
        _need(f"{name} ∉ {low}…{high}", type(number) is int and low <= number <= high)


def _among(known: Collection[object], **words: object) -> None:
    """A word that is None has not been chosen."""
    for name, word in words.items():
        _need(f"{name} = “{word}”", word is None or word in known)


def _each_among(known: Collection[object], name: str, words: Iterable[object]) -> None:
    for word in words:
        _among(known, **{name: word})


def _at_most(limit: int, **values: Collection[object]) -> None:
    for name, value in values.items():
        _need(f"{name} > {limit}", len(value) <= limit)


def _as_typed(fields: Fields, holder: object) -> None:
    """Values are checked by the fields that took them in."""
    for name, field in fields.items():
        value = getattr(holder, name)
        try:
            _need(f"{name} = “{value}”", field.clean(value) == value)
        except ValidationError:
            raise _BadFieldError(f"{name} = “{value}”") from None


def _check_marine(marine: Marine) -> None:
    _within(0, MAX_ATTRIBUTE, **{name: marine.score(name) for name in ATTRIBUTES})
    _within(0, MAX_COUNTER, **{name: marine.score(name) for name in COUNTERS})
    _need("pools", marine.pools.keys() == ATTRIBUTES.keys())
    for name, pool in marine.pools.items():
        _within(0, 99_999, **{f"pools.{name}.{key}": one for key, one in msgspec.structs.asdict(pool).items()})
    for name, items in (("gear", marine.gear), ("states", marine.states)):
        _need(f"{name}.id", len({one.id for one in items}) == len(items))
        for one in items:
            _need(f"{name}.name", one.name and all(len(text) <= MAX_LINE for text in one.name.values()))
            _within(0, PLENTY, **{f"{name}.id": one.id})
    _at_most(2 * MAX_ITEMS, gear=marine.gear, states=marine.states)  # an older undo could pass the limit
    for item in marine.gear:
        _within(0, 99, load=item.load)
        _within(1, MAX_COUNT, count=item.count)
    for state in marine.states:
        _within(0, MAX_COUNTER, points=state.points)
        _among(SHARES, share=state.share)
    _within(0, PLENTY, adrenaline_debt=marine.adrenaline_debt)
    if marine.rush:
        _within(0, PLENTY, bonus=marine.rush.bonus, dropped=marine.rush.dropped, scene=marine.rush.scene)
    rest = marine.rest
    _within(0, PLENTY, minutes=rest.minutes, idle_minutes=rest.idle_minutes, stress_shed=rest.stress_shed)
    _within(0, 30, shock_minutes=marine.shock_minutes)
    _within(-MAX_MODIFIER, MAX_MODIFIER, gm_modifier=marine.gm_modifier)
    _at_most(1000, pass_offered=marine.pass_offered)
    _as_typed(DUTIES, marine)


def _check_dice(roll: ActionRoll | LuckRoll) -> None:
    _at_most(10_000, earlier=roll.earlier)
    _within(1, 100, die=roll.die)
    for die in roll.earlier:
        _within(1, 100, earlier=die)


def _check_action(roll: ActionRoll) -> None:
    _check_dice(roll)
    _among(ACTION_ATTRIBUTES, attribute=roll.attribute)
    _among(STAKES, stake=roll.stake)
    _at_most(2 * (len(SOURCES) + MAX_STATUSES), parts=roll.parts)
    for part in roll.parts:
        _among(SOURCES, source=part.source)
        _within(-PLENTY, PLENTY, value=part.value)
        _at_most(MAX_LINE, detail=part.detail)
        if part.source == "load":
            _among(MOVEMENTS, detail=part.detail)


def _check_luck(roll: LuckRoll) -> None:
    _check_dice(roll)
    _among(PURPOSES, purpose=roll.purpose)
    _among(TANK_TASKS, task=roll.task or None)


def _check_roll(roll: Roll) -> None:
    if roll.kind == ActionRolls.id:
        _check_action(ActionRolls().read(roll))
    elif roll.kind == LuckRolls.id:
        _check_luck(LuckRolls().read(roll))
    if roll.parent is not None:  # a turn reads its rolls by their slots
        _among(
            {ActionRolls.id: {ACTION, f"aside {ACTION}"}, LuckRolls.id: LUCK_SLOTS}.get(roll.kind, ()), slot=roll.slot
        )


def _check_option(option: Option) -> None:
    _at_most(2000, text=option.text)
    _at_most(MAX_SHEETS, only=option.only, names=option.names)
    _as_typed(TERMS, option)


def _check_proposal(proposal: Proposal) -> None:
    _at_most(MAX_CASUALTIES, casualties=proposal.casualties, hits=proposal.hits)
    _each_among(GRADES, "casualties", proposal.casualties)
    _among(range(1, 101), group_luck=proposal.group_luck)
    _each_among(range(1, 101), "npc_luck", proposal.npc_luck.values())
    for hit in proposal.hits:
        _among(GRADES, grade=hit.grade, casualty=hit.casualty)
        _within(1, 100, die=hit.die)
        _within(0, 2, rung=hit.rung)
    _at_most(500, scores=proposal.scores)
    for score in proposal.scores:
        _within(0, 9999, points=score.points)


class _Outcome(msgspec.Struct):
    count: int
    prose: str
    answers: list[Summary]
    hits: list[HitSummary]
    tasks: list[TaskView]
    changes: GroupChanges | None = None


def _check_outcome(outcome: _Outcome) -> None:
    _at_most(MAX_POST, prose=outcome.prose)
    _at_most(500, answers=outcome.answers, hits=outcome.hits, tasks=outcome.tasks)
    _each_among(GRADES, "grade", (hit["grade"] for hit in outcome.hits))
    for summary in outcome.answers:
        _need("option", ("letter" in summary) == ("option" in summary))
        _at_most(MAX_POST, post=summary.get("post", ""), option=summary.get("option", ""))
        _among(ACTION_ATTRIBUTES, burned=summary.get("burned"))
        _each_among(EFFECTS, "effects", summary.get("effects", ()))
        if action := summary.get("action"):
            _check_action(ActionRoll(action["attribute"], action["stake"], action["die"]))
        for slot, die, band in summary["luck"]:
            _among(LUCK_SLOTS, luck=slot)
            _within(1, 100, luck=die)
            _among(BANDS, luck=band)


def _check_turn(turn: Turn) -> None:
    _within(0, PLENTY, count=turn.count)
    _within(0, 2**31 - 1, since=turn.since)
    _within(-MAX_MODIFIER, MAX_MODIFIER, modifier=turn.modifier)
    _at_most(MAX_POST, text=turn.text)
    _at_most(1000, order=turn.order, commander=turn.commander, unheard=turn.unheard)
    _at_most(MAX_OPTIONS, options=turn.options)
    ids = [option.id for option in turn.options]
    _need("options.id", ids == sorted(set(ids)))
    _each_among(range(1, LETTERS + 1), "options.id", (*ids, *turn.removed))
    _among(ids, default=turn.default)
    for option in turn.options:
        _check_option(option)
    for name, moment in (("opened", turn.opened), ("deadline", turn.deadline)):
        try:
            datetime.fromisoformat(moment or "2000-01-01")
        except ValueError:
            raise _BadFieldError(f"{name} = “{moment}”") from None
    if turn.proposal:
        _check_proposal(turn.proposal)
    if turn.outcome is not None:
        _check_outcome(msgspec.convert(turn.outcome, _Outcome))


def _check_answer(answer: Answer) -> None:
    _among(range(LETTERS + 1), option=answer.option)
    _each_among(range(LETTERS + 1), "paid", answer.paid)
    _among(STAKES, stake=answer.stake)
    _among(ACTION_ATTRIBUTES, burned=answer.burned)
    _among(HATCHES, hatch=answer.hatch)
    _each_among(TANK_TASKS, "tank_tasks", answer.tank_tasks)
    _each_among(MARKED, "factors", answer.factors)
    _each_among(LUCK_SLOTS, "typed_luck", answer.typed_luck)
    _within(-99, 99, circumstances=answer.circumstances)
    _at_most(2, tank_tasks=answer.tank_tasks)
    _at_most(100, factors=answer.factors, paid=answer.paid, privacy=answer.privacy)
    _at_most(MAX_POST, post=answer.post, proposal=answer.proposal)
    _as_typed({"link": POST_LINK}, answer)
    if answer.reply:
        _among({OWN}, id=answer.reply.id)
        _check_option(answer.reply)
    if answer.typed_action:
        _check_action(answer.typed_action)
    for luck in answer.typed_luck.values():
        _check_luck(luck)


def _check_task(task: Task) -> None:
    _at_most(MAX_NAME, name=task.name)
    _within(1, MAX_POINTS, threshold=task.threshold)
    _within(0, PLENTY, points=task.points, shown=task.shown)
    _among(WEAPONS, npc_weapon=task.npc_weapon)


def _check_question(question: Question) -> None:
    _at_most(MAX_PROSE, text=question.text)
    _among(AUDIENCES, audience=question.audience)
    _among(PAYMENTS, pay=question.pay)
    _among(("asked", "priced", "agreed"), stage=question.stage)


def _check_record(record: Record) -> None:
    if record.kind in (TURNS.id, DRAFTS.id):
        _check_turn(TURNS.read(record))
    elif record.kind == ANSWERS.id:
        _check_answer(ANSWERS.read(record))
    elif record.kind == TASKS.id:
        _check_task(TASKS.read(record))
    elif record.kind == QUESTIONS.id:
        _check_question(QUESTIONS.read(record))


def _check_group(state: TableState, group: Group) -> None:
    _within(0, DAY * PLENTY, clock=group.state.get("clock", 0))
    _within(0, PLENTY, turns=group.state.get("turns", 0))
    if (last := group.state.get("last_turn")) is not None:
        _within(0, 2**31 - 1, last_turn=last)
        record = state.get(Record, last)
        _need("last_turn", record is None or record.kind == TURNS.id)


def check_imported(state: TableState) -> None:
    """Removed pieces are checked too, since an undo can bring them back."""
    for removed in (False, True):
        for sheet in state.find(Sheet, removed=removed):
            with _checking("sheet", f"“{sheet.name}”"):
                _check_marine(MARINE.read(sheet))
        for roll in state.each(Roll, removed=removed):
            with _checking("roll", roll.number):
                _check_roll(roll)
        for record in state.find(Record, removed=removed):
            with _checking(record.kind, record.number):
                _check_record(record)
        for group in state.find(Group, removed=removed):
            with _checking("group", group.number):
                _check_group(state, group)

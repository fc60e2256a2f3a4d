"""A group task gathers points toward a threshold, over as many turns as it takes."""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Nothing
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Group, Record
from campaign.tarawa.turns.board import TASKS, Task
from campaign.tarawa.turns.phrases import TaskView, task_line
from rules.refusal import Phrase, Refusal
from rules.tarawa.effect import WEAPONS
from sheets.fields import MAX_NAME, Choice, Flag, Id, Text, Whole

MAX_TASKS = 20
MAX_POINTS = 99_999
TASK = Id(gettext_lazy("Group task"))


def task_view(record: Record, *, gm: bool = False, sheet: int | None = None) -> TaskView:
    task = TASKS.read(record)
    view: TaskView = {
        "id": record.number,
        "name": task.name,
        "points": task.points if gm else task.shown,
        "done": task.points >= task.threshold,
    }
    if gm or not task.hidden or sheet in task.told:
        view["threshold"] = task.threshold
    if gm:
        view["hidden"] = task.hidden
    return view


def add_points(record: Record, points: int, *, shown: bool) -> None:
    task = TASKS.read(record)
    total = max(0, task.points + points)
    TASKS.update(record, points=total, shown=max(0, min(total, task.shown + (points if shown else 0))))
    record.open = total < task.threshold


class TaskState(TypedDict):
    state: TaskView  # the GM's takes the place of the public one


class TaskValues(CommonValues, TaskState):
    task: int
    dropped: NotRequired[bool]


PROGRESS = Message[TaskValues, Nothing, TaskState]("tarawa.task")


def _progress(play: Play, record: Record, *, dropped: bool = False) -> Report:
    inside = [sheet for sheet in play.in_play() if sheet.group == record.group]
    public: TaskValues = {"task": record.number, "state": task_view(record)}
    if dropped:
        public["dropped"] = True
    return PROGRESS.report(public, secret={"state": task_view(record, gm=True)}, readers=inside)


@action(
    "tarawa.task.add",
    {
        "name": Text(gettext_lazy("Group task"), MAX_NAME),
        "threshold": Whole(gettext_lazy("Threshold"), 1, MAX_POINTS),
        "hidden": Flag(gettext_lazy("Hide the threshold")),
        "npc_weapon": Choice(gettext_lazy("NPCs fire with"), WEAPONS, required=False),
    },
    roles=GM,
    group=True,
)
def add(play: Play, group: Group, **task: Any) -> Report:
    if len(TASKS.open(play, group.number)) >= MAX_TASKS:
        raise Refusal("too_many_tasks", Phrase("A group has {limit} tasks under way at most."), limit=MAX_TASKS)
    return _progress(play, TASKS.add(play, Task(**task), group=group.number))


@action("tarawa.task.adjust", {"task": TASK, "by": Whole(gettext_lazy("Points"), -MAX_POINTS, MAX_POINTS)}, roles=GM)
def adjust(play: Play, task: int, by: int) -> Report:
    record = TASKS.at(play, task)
    add_points(record, by, shown=True)
    return _progress(play, record)


@action("tarawa.task.drop", {"task": TASK}, roles=GM)
def drop(play: Play, task: int) -> Report:
    record = TASKS.at(play, task)
    record.open = False
    return _progress(play, record, dropped=True)


@PROGRESS.card
def task_card(values: TaskValues, game: Game) -> Card:
    written = Card(_("A task is given up") if "dropped" in values else _("Group task"))
    written.add(task_line(values["state"]))
    return written

"""The GM's board, and the form that opens a turn."""

from __future__ import annotations

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.engine.actions import GM
from campaign.log.cards import group_name
from campaign.models import Record
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel
from campaign.story.markup import in_every_format
from campaign.tarawa.actions.turns.opening import DRAFTS, MAX_OPTIONS, TERMS
from campaign.tarawa.actions.turns.questions import QUESTIONS
from campaign.tarawa.actions.turns.resolution import group_luck_line
from campaign.tarawa.actions.turns.tasks import task_view
from campaign.tarawa.panels.turn_tab import last_turn, outcome_context
from campaign.tarawa.settings import CASUALTIES
from campaign.tarawa.turns import forum
from campaign.tarawa.turns.board import CONSEQUENCES, TASKS, TURNS, Board, Place, Proposal, Turn, board_of
from campaign.tarawa.turns.phrases import task_line, terms
from rules.scene import UNKNOWN
from rules.tarawa import ladder
from rules.tarawa.casualties import GRADES, Hit
from rules.tarawa.effect import EFFECTS, WEAPONS
from rules.tarawa.ladder import FACTORS, MARKED
from rules.tarawa.marine import ACTION_ATTRIBUTES, ATTRIBUTES
from rules.tarawa.rolls import STAKES
from rules.tarawa.turn import HATCHES, MARKS, TANK_TASKS, Option
from rules.text import signed
from sheets.fields import Choice, number_in
from sheets.models import Sheet, stored
from sheets.words import say

EARLIER_TURNS = 20
ALWAYS_SHOWN = 4  # of an option's terms; the rest fold away
_MARK = {"lucky": ("✓", "good"), "so-so": ("≈", "mixed"), "unlucky": ("✗", "bad")}


def _cells(prefix: str, name: str, values: dict[str, Any], page: OpenPage) -> list[dict[str, Any]]:
    """Inputs for an option's terms."""
    tasks = {str(task.number): TASKS.read(task).name for task in TASKS.open(page.state, page.group.number)}
    fields = {**TERMS, "task": Choice(TERMS["task"].label, tasks)}
    values = values | {"task": str(values.get("task"))}
    return [
        {"id": f"{prefix}-{key}", "name": f"{name}{key}", "field": field, "value": values.get(key)}
        for key, field in fields.items()
        if key != "task" or len(tasks) > 1
    ]


def _row(page: OpenPage, place: Place) -> Context:
    answer, action = place.answer, place.action
    dice: list[Any] = [(*_MARK["lucky" if action.success else "unlucky"], action.total) if action else None]
    if answer.burned:
        dice = [("✓", "good", "")]
    for slot in (place.effect_slots[0], CONSEQUENCES):
        dice.append((*_MARK[place.luck[slot].band], place.luck[slot].die) if slot in place.luck else None)
    notes = [
        action and f"{ATTRIBUTES[action.attribute]}, {say(STAKES[action.stake])}",
        answer.burned
        and _("No roll: one {attribute} point is burned for good").format(attribute=ATTRIBUTES[answer.burned]),
        answer.hatch and say(HATCHES[answer.hatch]),
        *(
            f"{say(TANK_TASKS[task])} {getattr(place.luck.get(f'effect {task}'), 'die', '')}"
            for task in answer.tank_tasks
        ),
        answer.private and _("Private"),
        place.by_default and _("The default option"),
    ]
    return {
        "id": place.sheet.number,
        "name": place.sheet.name,
        "letter": "★" if place.awaits_reply else place.option.letter if place.option else "",
        "dice": dice,
        "effect": " / ".join(say(EFFECTS[effect]) for slot in place.effect_slots if (effect := place.effect(slot))),
        "awaited": place.is_awaited,
        "npc": place.is_npc,
        "notes": [note for note in notes if note],
        "answer": answer,
        "reply_cells": _cells(f"reply-{place.sheet.number}", "", {}, page) if place.awaits_reply else None,
    }


def _why(hit: Hit, names: dict[int, str]) -> str:
    told = [
        _("alone") if hit.solo else _("die {die}, rung {rung}").format(die=hit.die, rung=hit.rung + 1),
        hit.grade != hit.casualty and _("milder than “{grade}”").format(grade=say(GRADES[hit.casualty])),
        hit.grade != hit.casualty and not hit.solo and not hit.instead_of and _("since he did not start at the bottom"),
        hit.solo and hit.grade == "grave" and hit.casualty == "killed" and _("not mortal"),
        hit.instead_of and _("covering {name}").format(name=names.get(hit.instead_of, "")),
    ]
    return ", ".join(one for one in told if one)


def _proposal(proposal: Proposal, names: dict[int, str]) -> Context:
    hits = [{"sheet": hit.sheet, "grade": hit.grade, "why": _why(hit, names)} for hit in proposal.hits]
    return {
        "luck": group_luck_line(proposal.group_luck),
        "casualties": proposal.casualties,
        "hits": [*hits, {}, {}],
        "scores": [{"name": names.get(one.sheet), **stored(one)} for one in proposal.scores if one.sheet in names],
        "version": hash((proposal.hits, proposal.scores)) % 10**9,  # a new proposal must replace half-made edits
    }


def _open_turn(page: OpenPage, board: Board) -> Context:
    turn, places = board.turn, board.places()
    names = {place.sheet.number: place.sheet.name for place in places}
    reasons = {**FACTORS, "circumstances": _("Circumstances")}
    rungs = [
        [
            (names[one.sheet], one.score, [f"{say(reasons[why])} {signed(step)}" for why, step in one.steps])
            for one in rung
        ]
        for rung in ladder.rungs(board.standings(places))
    ]
    awaited = [place.sheet.name for place in places if place.is_awaited]
    tasks = [task_view(task) for task in TASKS.open(page.state, page.group.number)]
    players, scene = sum(not place.is_npc for place in places), page.group.scene
    return {
        "turn": turn,
        "turn_id": board.record.number,
        "options": [(option, terms(option), MARKS.get(option.mark or "")) for option in turn.options],
        "rows": [_row(page, place) for place in sorted(places, key=lambda place: place.is_npc)],
        "names": names.items(),
        "players": players,
        "answered": players - len(awaited),
        "rungs": rungs[::-1],
        "can_roll_luck": scene.danger != UNKNOWN or scene.secret_danger,
        "has_tank": any(place.marine.commands_tank for place in places),
        "proposal": _proposal(turn.proposal, names) if turn.proposal else None,
        "opening": in_every_format(forum.opening(board, tasks)),
        "reminder": in_every_format(forum.reminder(board, awaited)) if awaited else None,
    }


def board_panel(page: OpenPage) -> Context:
    state, board, last = page.state, board_of(page.state, page.group.number), last_turn(page)
    tasks = [task_view(task, gm=True) for task in TASKS.open(state, page.group.number)]
    asked = [(one.number, state.get(Sheet, one.sheet), QUESTIONS.read(one)) for one in QUESTIONS.open(state)]
    context = {
        "group": page.group.number,
        "has_draft": bool(DRAFTS.open(state, page.group.number)),
        "tasks": [task | {"line": task_line(task)} for task in tasks],
        "questions": [(number, page.view(sheet), question) for number, sheet, question in asked if sheet],
        "compare": len(TURNS.open(state)) > 1,
        "choices": {"grades": GRADES, "marks": MARKED, "attributes": ACTION_ATTRIBUTES, "stakes": STAKES},
        "weapons": WEAPONS,
        "hatches": HATCHES,
        "casualties": CASUALTIES,
    }
    if last:
        context["last"] = outcome_context(last[1]) | {"id": last[0], "post": in_every_format(forum.result(last[1]))}
    return context | (_open_turn(page, board) if board else {})


def opening_form(page: OpenPage, query: QueryDict) -> Context:
    """Starts from the saved draft, or from an earlier turn's options."""
    state, group = page.state, page.group
    turns = Record.objects.filter(table=state.table, kind=TURNS.id, removed=False).order_by("-number")
    earlier = {record.number: TURNS.read(record) for record in turns[:EARLIER_TURNS]}
    reused = earlier.get(number_in(query.get("reuse")) or 0)
    start = reused or next((DRAFTS.read(draft) for draft in DRAFTS.open(state, group.number)), Turn())
    options = [*start.options, *(Option(place) for place in range(len(start.options) + 1, MAX_OPTIONS + 1))]
    rows = [
        (option, _cells(f"option-{option.id}", f"options.{option.id}.", stored(option), page)) for option in options
    ]
    return {
        "group": group.number,
        "start": start,
        "reused": number_in(query.get("reuse")) if reused else None,
        "earlier": [(number, turn) for number, turn in earlier.items() if turn.options],
        "rows": [(option, cells[:ALWAYS_SHOWN], cells[ALWAYS_SHOWN:]) for option, cells in rows],
        "groups": [(one.number, group_name(one.name)) for one in state.groups if not board_of(state, one.number)],
    }


BOARD = Panel(
    "board",
    "tarawa/board.html",
    board_panel,
    roles=GM,
    follows=("turn", "draft", "task", "answer", "question", "counted-roll"),
)
OPENING = GamePage("tarawa/opening.html", opening_form)

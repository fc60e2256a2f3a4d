"""The GM writes a turn's options in these forms, or the terms of a marine's own idea."""

from __future__ import annotations

from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from campaign.actions.preparations import PREPARED
from campaign.core.state import TableState
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest
from campaign.log.cards import group_name
from campaign.models import Record
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from campaign.tarawa.actions.turns.edits import as_promised
from campaign.tarawa.actions.turns.opening import DRAFTS, MAX_OPTIONS, TERMS, written_turn
from campaign.tarawa.staging import options_of
from campaign.tarawa.turns.board import TASKS, TURNS, Turn, board_of
from rules.tarawa.turn import LETTERS, Option, free_id
from sheets.fields import Choice, number_in
from sheets.models import Sheet, stored

EARLIER_TURNS = 20
ALWAYS_SHOWN = 4  # of an option's terms; the rest fold away


def _cells(prefix: str, name: str, values: dict[str, Any], state: TableState, group: int) -> list[dict[str, Any]]:
    """The cells are the inputs for an option's terms."""
    tasks = {str(task.number): TASKS.read(task).name for task in TASKS.open(state, group)}
    fields = {**TERMS, "task": Choice(TERMS["task"].label, tasks)}
    values = values | {"task": str(values.get("task"))}
    if values.get("kind") == "free":  # it follows from the other terms, and must not outlast a change to them
        del values["kind"]
    return [
        {"id": f"{prefix}-{key}", "name": f"{name}{key}", "field": field, "value": values.get(key)}
        for key, field in fields.items()
        if key != "task" or len(tasks) > 1 or values["task"] in tasks
    ]


def reply_form(state: TableState, sheet: Sheet) -> Context:
    """In this form the GM sets the terms for a marine's own idea."""
    cells = _cells(f"reply-{sheet.number}", "", {}, state, sheet.group)
    return {"cells": cells[:ALWAYS_SHOWN], "more_cells": cells[ALWAYS_SHOWN:]}


def _with_spares(turn: Turn) -> list[Option]:
    options = list(turn.options)
    while len(options) < MAX_OPTIONS and len(taken := {*turn.removed, *(one.id for one in options)}) < LETTERS:
        options.append(Option(free_id(taken)))
    return options


def _marines(state: TableState, group: int, turn: Turn) -> list[tuple[int, str]]:
    """An option can be addressed to the group's marines, and stays addressed to one who has left."""
    named = {sheet for option in turn.options for sheet in option.only}
    here = (one for one in state.sheets if one.number in named or (one.group == group and not one.retired))
    return [(one.number, one.name) for one in here]


def opening_form(page: OpenPage, query: QueryDict) -> Context:
    """The form starts from the saved draft, from an earlier turn's options, or from a prepared scene."""
    state, group = page.state, page.group
    turns = Record.objects.filter(table=state.table, kind=TURNS.id, removed=False).order_by("-number")
    earlier = {record.number: TURNS.read(record) for record in turns[:EARLIER_TURNS]}
    reused = earlier.get(number_in(query.get("reuse")) or 0)
    start = reused or next((DRAFTS.read(draft) for draft in DRAFTS.open(state, group.number)), Turn())
    scene = next((one for one in PREPARED.open(state) if one.number == number_in(query.get("scene"))), None)
    if scene:
        prepared, earlier = PREPARED.read(scene), {}
        written = {"text": prepared.text, "picture": prepared.picture, "options": options_of(state, prepared)}
        start = written_turn(Play.looking_at(state, page.seat), written)
    options = _with_spares(replace(start, removed=()))
    rows = [
        (option, _cells(f"option-{option.id}", f"options.{option.id}.", stored(option), state, group.number))
        for option in options
    ]
    return {
        "group": group.number,
        "start": start,
        "marines": _marines(state, group.number, start),
        "scene_id": scene and scene.number,
        "reused": number_in(query.get("reuse")) if reused else None,
        "earlier": [
            {"id": number, "count": turn.count, "text": turn.text or turn.options[0].text}
            for number, turn in earlier.items()
            if turn.options
        ],
        "rows": [(option, cells[:ALWAYS_SHOWN], cells[ALWAYS_SHOWN:]) for option, cells in rows],
        "groups": [(one.number, group_name(one.name)) for one in state.groups if not board_of(state, one.number)],
    }


def editing_form(page: OpenPage, query: QueryDict) -> Context:
    state, group = page.state, page.group.number
    board = board_of(state, group)
    if board is None:
        return {}
    turn, prefix = board.turn, f"edited-{board.record.number}"
    rows = []
    for option in _with_spares(turn):
        # An option that takes an action roll says so, or saving it unchanged could make it one that needs none.
        values = stored(option) | ({"kind": option.kind} if option.text and not option.has_roll_terms else {})
        cells = _cells(f"{prefix}-{option.id}", f"options.{option.id}.", values, state, group)
        rows.append((option, cells[:ALWAYS_SHOWN], cells[ALWAYS_SHOWN:]))
    shown = {"group": group, "turn_id": board.record.number, "start": turn, "prefix": prefix}
    shown |= {"marines": _marines(state, group, turn), "picked": {place.answer.option for place in board.places()}}
    return shown | {"rows": rows, "promise": preview_digest(as_promised(turn))}


OPENING = GamePage("tarawa/opening.html", opening_form)
EDITING = GamePage("tarawa/editing.html", editing_form)

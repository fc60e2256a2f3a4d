"""A prepared scene may hold a turn, whose situation is the scene's text."""

from __future__ import annotations

from typing import Any

from campaign.actions.preparations import Prepared
from campaign.core.games import Staging
from campaign.core.state import TableState
from campaign.engine.actions import Report
from campaign.engine.play import Play
from campaign.models import Group
from campaign.tarawa.actions.turns.opening import DRAFTS, OPTIONS, open_turn
from campaign.tarawa.turns.board import TASKS, board_of, check_no_turn
from sheets.models import stored


def _without(option: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in option.items() if key != name}


def options_of(state: TableState, prepared: Prepared) -> list[dict[str, Any]]:
    """A group task may have been finished since the scene was prepared."""
    tasks = {record.number for record in TASKS.open(state)}
    return [one if one.get("task") in tasks else _without(one, "task") for one in prepared.setup.get("options", ())]


def _capture(state: TableState, group: Group) -> dict[str, Any]:
    board = board_of(state, group.number)
    turn = board.turn if board else next((DRAFTS.read(one) for one in DRAFTS.open(state, group.number)), None)
    if turn is None:
        return {}
    options = [
        _without(stored(one), "id") | {"kind": one.kind, "default": one.id == turn.default} for one in turn.options
    ]
    return {"text": turn.text, "picture": turn.picture or group.scene.picture, "setup": {"options": options}}


def _check(state: TableState, group: Group, prepared: Prepared) -> None:
    if prepared.setup.get("options"):
        check_no_turn(state, group)


def _begin(play: Play, group: Group, prepared: Prepared, report: Report) -> Report:
    if not (options := options_of(play, prepared)):
        return report
    opening = open_turn(play, group, text=prepared.text, picture=prepared.picture, options=options)
    opening.public, opening.secret, opening.amends = report.public | opening.public, report.secret, report.amends
    return opening


def _at_another_table(setup: dict[str, Any]) -> dict[str, Any]:
    return {"options": [_without(one, "task") for one in setup["options"]]} if "options" in setup else {}


STAGING = Staging(
    fields={"options": OPTIONS},
    template="tarawa/prepared.html",
    capture=_capture,
    begin=_begin,
    check=_check,
    at_another_table=_at_another_table,
)

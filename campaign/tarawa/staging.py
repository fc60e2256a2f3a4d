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
from sheets.models import Sheet, stored


def _without(option: dict[str, Any], *names: str) -> dict[str, Any]:
    return {key: value for key, value in option.items() if key not in names}


def options_of(state: TableState, prepared: Prepared) -> list[dict[str, Any]]:
    """Since the scene was prepared, a group task may have been finished, or an option's marines removed."""
    tasks = {record.number for record in TASKS.open(state)}
    options = [one if one.get("task") in tasks else _without(one, "task") for one in prepared.setup.get("options", ())]
    return [one for one in options if not one.get("only") or any(state.get(Sheet, sheet) for sheet in one["only"])]


def _capture(state: TableState, group: Group) -> dict[str, Any]:
    board = board_of(state, group.number)
    turn = board.turn if board else next((DRAFTS.read(one) for one in DRAFTS.open(state, group.number)), None)
    if turn is None:
        return {}
    options = [
        _without(stored(one), "id", "names") | {"kind": one.kind, "default": one.id == turn.default}
        for one in turn.options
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
    """A hidden option stays behind with the marines that it was for, and so cannot come into the open."""
    options = [_without(one, "task", "only") for one in setup.get("options", ()) if not one.get("hidden")]
    return {"options": options} if "options" in setup else {}


STAGING = Staging(
    fields={"options": OPTIONS},
    template="tarawa/prepared.html",
    capture=_capture,
    begin=_begin,
    check=_check,
    at_another_table=_at_another_table,
)

"""A Road Shooters table waits for results to be applied, prices to be picked and harm to be ruled on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.awaited import Awaited
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.awaited import played_by
from campaign.engine.misses import waiting_misses
from campaign.models import Roll
from campaign.road.actions.consequences import afterwards
from campaign.road.actions.enemy_attacks import attacks_on, in_danger
from campaign.road.actions.harm_lines import harm_text
from campaign.road.actions.move_card import MoveRolls
from campaign.road.actions.positions import range_on_the_road
from campaign.road.actions.waiting_harm import DANGERS, PENDING, Pending
from campaign.road.unapplied_moves import not_applied_line
from rules.catalog.models import in_readers_language
from sheets.models import Sheet

FOLLOWS = ("harm", "danger", "miss", "roll", "sheet")


def awaited(state: TableState, viewer: Viewer) -> Iterator[Awaited]:
    if viewer.is_gm:
        yield from _harm(state)
        yield from _dangers(state)
        yield from _misses(state)
    own = played_by(state, viewer)
    for sheet in state.in_play() if viewer.is_gm else own:
        for roll in state.open_rolls(sheet):
            if roll.kind == MoveRolls.id and viewer.hears(roll):
                yield from _result(state, viewer, sheet, roll, is_own=sheet in own)


def _result(state: TableState, viewer: Viewer, sheet: Sheet, roll: Roll, *, is_own: bool) -> Iterator[Awaited]:
    made = MoveRolls().read(roll)
    if made.gm_picks and made.picks_needed:
        kind, text, is_theirs = "price", _("Pick the price: {name} got {total} on “{move}”."), viewer.is_gm
    else:
        kind, text = "result", _("Apply the result: {name} got {total} on “{move}”.")
        is_theirs = is_own and MoveRolls().awaits_applying(made)
    if is_theirs:
        told = text.format(name=sheet.name, total=made.roll.total, move=in_readers_language(made.texts["name"]))
        form = partial(_choices, state, sheet, roll)
        loss = not_applied_line({"name": sheet.name, "move": made.texts["name"]})
        buttons = "road/needs/result.html"
        yield Awaited(kind, roll.number, told, sheet.number, buttons=buttons, context=form, piece=roll, loss=loss)


def _choices(state: TableState, sheet: Sheet, roll: Roll) -> dict[str, Any]:
    return {"form": MoveRolls().form(state, sheet, roll, gm=True)}


def _harm(state: TableState) -> Iterator[Awaited]:
    for record in PENDING.open(state):
        pending = PENDING.read(record)
        attacker, target = state.get(Sheet, pending.attacker), state.get(Sheet, pending.target)
        if target:
            text = f"{attacker.shown_name if attacker else ''} → {target.shown_name}: {harm_text(pending.harm)}"
            form = partial(_ruling, state, target, pending)
            yield Awaited(
                "harm", record.number, text, target.number, buttons="road/needs/harm.html", context=form, piece=record
            )


def _ruling(state: TableState, target: Sheet, pending: Pending) -> dict[str, Any]:
    in_the_blast = pending.harm.kind == "explosion"
    others = [one for one in state.in_play() if in_the_blast and one is not target]
    near = [one for one in others if range_on_the_road(state, one, target) in ("personal", "close", None)]
    beside = [{"id": one.number, "name": one.shown_name} for one in near]
    return {"pending": pending, "beside": beside, "after": afterwards(state, target, pending.harm)}


def _dangers(state: TableState) -> Iterator[Awaited]:
    for record, sheet in in_danger(state):
        text = _("{name} is in danger.").format(name=sheet.name)
        attacks = partial(_attacks, state, sheet, DANGERS.read(record).roll)
        yield Awaited(
            "danger", record.number, text, sheet.number, buttons="road/needs/danger.html", context=attacks, piece=record
        )


def _misses(state: TableState) -> Iterator[Awaited]:
    """It names no sheet, so that a player who rolls again is never asked about it."""
    for roll, sheet in waiting_misses(state):
        made = MoveRolls().read(roll)
        text = _("Make a move: {name} missed on “{move}”.")
        told = text.format(name=sheet.name, move=in_readers_language(made.texts.get("skill") or made.texts["name"]))
        buttons = partial(_answers, state, sheet, roll)
        yield Awaited("miss", roll.number, told, buttons="road/needs/miss.html", context=buttons, piece=roll)


def _answers(state: TableState, sheet: Sheet, roll: Roll) -> dict[str, Any]:
    return _attacks(state, sheet, roll.number) | {"risks": MoveRolls().read(roll).texts["risks"]}


def _attacks(state: TableState, sheet: Sheet, roll: int) -> dict[str, Any]:
    return {"buttons": attacks_on(state, sheet, roll)}

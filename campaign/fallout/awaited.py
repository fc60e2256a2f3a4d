"""A Fallout table waits for votes on a save, the check after a load, turns, damage and new levels."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.awaited import ANY_ACTION, Awaited
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.awaited import played_by
from campaign.engine.rolls import ROLL_KINDS
from campaign.fallout.actions.damage import DamageRolls, read_damage
from campaign.fallout.actions.injuries import CRITICALS, waiting_criticals
from campaign.fallout.actions.levels import may_level_up
from campaign.fallout.actions.rolls import is_a_hit
from campaign.fallout.actions.saves import PROPOSALS, yet_to_agree
from rules.fallout.body_parts import INJURIES, PARTS
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
from sheets.models import Sheet
from sheets.words import say

FOLLOWS = ("proposal", "sheet", "roll", "critical")
VOTING = ("fallout.propose", "fallout.agree", "fallout.decline", "fallout.save")
CHECKING = ("fallout.load_check", "fallout.burn")
TAKING_TURNS = ("fallout.initiative.", "fallout.end_turn", "fallout.advance")


def awaited(state: TableState, viewer: Viewer) -> Iterator[Awaited]:
    own = played_by(state, viewer)
    for record in PROPOSALS.open(state):
        if silent := [sheet for sheet in yet_to_agree(state, record) if sheet in own]:
            text = _("The party wants to save. Will {names} burn a fate point?")
            told = text.format(names=", ".join(sheet.name for sheet in silent))
            yield Awaited(
                "vote", record.number, told, silent[0].number, buttons="fallout/needs/vote.html", settled_by=VOTING
            )
    for sheet in own:
        if sheet.body.get("check_due") is not None:
            told = _("{name} has yet to roll the check after the load.").format(name=sheet.name)
            yield Awaited(
                "check", sheet.number, told, sheet.number, buttons="fallout/needs/check.html", settled_by=CHECKING
            )
    if has_base_game(state.settings):
        yield from _in_the_base_game(state, viewer, own)


def _in_the_base_game(state: TableState, viewer: Viewer, own: list[Sheet]) -> Iterator[Awaited]:
    fight = state.groups[0].state
    for sheet in own:
        if sheet.number == fight.get("acting") and not viewer.is_gm:
            told = _("It is the turn of {name}.").format(name=sheet.name)
            yield Awaited("move", fight.get("round", 0), told, sheet.number, settled_by=TAKING_TURNS)
        for hit in filter(is_a_hit, state.open_rolls(sheet)) if not viewer.is_gm else ():
            told = _("{name} has hit, and has yet to roll the damage.").format(name=sheet.name)
            yield Awaited("result", hit.number, told, sheet.number, piece=hit)
        is_free = sheet.kind == DWELLER.id and not (viewer.is_gm or fight.get("acting"))
        if is_free and may_level_up(dweller := DWELLER.read(sheet)):
            told = _("{name} has earned level {level}.").format(name=sheet.name, level=dweller.level + 1)
            yield Awaited("level", sheet.number, told, sheet.number, settled_by=ANY_ACTION)
    if viewer.is_gm:
        state.fetch_open_rolls()
        for sheet in state.in_play():
            yield from _blows(state, sheet)
        yield from _criticals(state)
        yield from _enemy_turn(state, fight)


def _enemy_turn(state: TableState, fight: dict[str, Any]) -> Iterator[Awaited]:
    acting = state.get(Sheet, fight["acting"]) if fight.get("acting") else None
    if acting and acting.kind != DWELLER.id:
        told = _("It is the turn of {name}.").format(name=acting.shown_name)
        buttons = "fallout/needs/enemy_turn.html"
        yield Awaited("move", acting.number, told, acting.number, buttons=buttons, settled_by=ANY_ACTION)


def _criticals(state: TableState) -> Iterator[Awaited]:
    for record, victim in waiting_criticals(state):
        part = PARTS[CRITICALS.read(record).part]
        text = _("A critical hit on {name}: {part}. What does it leave?")
        told = text.format(name=victim.shown_name, part=say(part.name).lower())
        offered = {"injuries": [(name, INJURIES[name][0]) for name in part.injuries]}
        buttons = "fallout/needs/injury.html"
        yield Awaited("injury", record.number, told, victim.number, buttons=buttons, context=offered.copy, piece=record)


def _blows(state: TableState, sheet: Sheet) -> Iterator[Awaited]:
    """A character's damage waits to be dealt, and an enemy's hit waits for its damage."""
    for roll in state.open_rolls(sheet):
        if roll.kind == DamageRolls.id:
            number = read_damage(roll).target
        elif is_a_hit(roll) and sheet.kind != DWELLER.id:
            number = roll.state["attack"]["target"]
        else:
            continue
        if (target := state.get(Sheet, number)) and not target.retired and target.body["hp"]:
            told = _("{attacker} has hit {target}.").format(attacker=sheet.shown_name, target=target.shown_name)
            buttons = {"buttons": list(ROLL_KINDS[roll.kind].for_the_gm(state, sheet, roll))}
            yield Awaited(
                "harm",
                roll.number,
                told,
                target.number,
                buttons="fallout/needs/blow.html",
                context=buttons.copy,
                piece=roll,
            )

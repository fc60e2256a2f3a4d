"""The rules decide which questions a move asks, which answers they allow, and which answer is the usual one."""

from __future__ import annotations

from typing import Any, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.play import Play
from campaign.road.actions.declaration import (
    skills_for,
    weapon_kinds,
)
from campaign.road.actions.positions import enemies_beside, is_standing, layout_of, range_on_the_road
from campaign.road.actions.prices import energy_note
from campaign.road.actions.sheet_facts import at_hand
from campaign.road.actions.targets import target_name, targets_for, usual_target
from rules.catalog.models import in_readers_language
from rules.road import shooter as character
from rules.road.rows import MoveRow, SkillRow
from rules.road.setup import offered_bonuses, optional_perks
from rules.road.shooter import STATS, Shooter
from rules.road.weapons import RANGES
from rules.text import signed
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.others import ENEMY
from sheets.road.shooter import SHOOTER
from sheets.words import say

Options = dict[Any, str]
SPEEDS: Options = {speed: str(speed) for speed in range(1, 5)}


def range_to(play: Play, sheet: Sheet, target: int | None) -> str | None:
    other = play.get(Sheet, target or None)
    return range_on_the_road(play, sheet, other) if other and play.actor.knows(other) else None


def _selects(
    state: TableState, viewer: Viewer, sheet: Sheet, move: MoveRow, skill: SkillRow | None, targets: list[Sheet]
) -> dict[str, Options]:
    """Each select is one question of the form. An option of "" is none."""
    shooter, gear = SHOOTER.read(sheet), at_hand(state, sheet)
    none: Options = {"": "—"}
    weapons = {item.id: in_readers_language(item.name) for item in gear if item.kind in weapon_kinds(move, skill)}
    partners = {
        one.number: one.shown_name
        for one in filter(viewer.sees, state.in_play())
        if one.kind == SHOOTER.id and one is not sheet
    }

    selects: dict[str, Options] = {}
    if move.unskilled:
        selects["skill"] = state.settings.remembered(
            ("skill names", shooter.skills, get_language()),
            lambda: {row.id: _skill_name(row, shooter) for row in skills_for(state, shooter)},
        )
    if move.stat == "any":
        selects["stat"] = none | {name: f"{say(STATS[name])} {signed(shooter.stat(name))}" for name in STATS}
    if weapons:
        selects["weapon"] = weapons | {"": _("Fists") if move.kind == "melee" else "—"}
    if len(weapons) > 1 and (move.two_weapons or move.ammo):
        selects["second_weapon"] = none | weapons
    if targets:
        selects["target"] = {one.number: target_name(state, one) for one in targets} | none
    if weapons and move.kind != "melee":
        selects["range"] = {name: say(label) for name, label in RANGES.items()}
    if weapons and move.extra_ammo:
        selects["extra_ammo"] = {boxes: f"+{boxes}" for boxes in range(move.extra_ammo + 1)}
    if weapons and move.ammo and partners:
        selects["partner"] = none | partners
    if move.kind == "ram":
        selects["speed"] = SPEEDS
        selects["their_speed"] = {"": _("Not head-on")} | SPEEDS
    return {name: options for name, options in selects.items() if options}


def _skill_name(skill: SkillRow, shooter: Shooter) -> str:
    name = in_readers_language(skill.name)
    return f"{name} ✓" if skill.id in shooter.skills else name


def _usual(state: TableState, sheet: Sheet, move: MoveRow, selects: dict[str, Options]) -> dict[str, Any]:
    last, guns = SHOOTER.read(sheet).last_shot, [one for one in selects.get("weapon", ()) if one]
    usual: dict[str, Any] = {"range": "close", "speed": 2} | {
        name: last[name] for name in ("weapon", "range") if name in last and move.kind == "shot"
    }
    if chase := state.group_of(sheet).state.get("range"):
        usual["range"] = chase
    if move.two_weapons and len(guns) > 1:
        first = usual["weapon"] if usual.get("weapon") in guns else guns[0]
        usual["second_weapon"] = next(one for one in (last.get("second_weapon"), *guns) if one in guns and one != first)
    if move.two_weapons and len(guns) == 1:
        usual["weapon"] = ""
    return {
        name: usual[name] if usual.get(name) in options else next(iter(options)) for name, options in selects.items()
    }


def questions_for(
    play: Play, sheet: Sheet, move: MoveRow, given: dict[str, Any]
) -> tuple[dict[str, Options], dict[str, Any]]:
    """Questions come with their usual answers. The range is the road's, once the target has a place on it."""
    skills = skills_for(play, SHOOTER.read(sheet)) if move.unskilled else []
    skill = next((row for row in skills if row.id == given.get("skill")), skills[0] if skills else None)
    targets = targets_for(play, play.actor, sheet, move, skill)
    selects = _selects(play, play.actor, sheet, move, skill, targets)
    usual = _usual(play, sheet, move, selects)
    if targets:
        first_choice = usual_target(play, sheet, move, skill, targets)
        usual["target"] = first_choice.number if first_choice else ""

    target = given["target"] if given.get("target") in selects.get("target", ()) else usual.get("target")
    if range_to(play, sheet, target) and ("range" in selects or move.kind == "melee"):
        by_places = _("By their places") if layout_of(play).site else _("By the road")
        selects["range"] = {"": by_places} | {name: say(label) for name, label in RANGES.items()}
        usual["range"] = ""
    return selects, usual


def as_last_time(
    play: Play, sheet: Sheet, move: MoveRow, given: dict[str, Any]
) -> tuple[dict[str, Options], dict[str, Any]]:
    """The questions come with the move as it would be declared with no answer changed."""
    selects, usual = questions_for(play, sheet, move, given)
    return selects, {name: value for name, value in (usual | given | {"move": move.id}).items() if value != ""}


def area_for(play: Play, sheet: Sheet, move: MoveRow, said: dict[str, Any]) -> list[tuple[int, str, bool]]:
    """Each enemy whom the fire could cover comes with whether he is at the target's place."""
    if not move.covers_an_area:
        return []
    target = play.get(Sheet, said.get("target"))
    there = enemies_beside(play, sheet, target) if target and play.actor.knows(target) else []
    offered = (one for one in targets_for(play, play.actor, sheet, move, None) if one.kind == ENEMY.id)
    return [(one.number, one.shown_name, one in there) for one in offered if is_standing(one)]


class Tick(NamedTuple):
    """A tick is a checkbox for a perk or a bonus that may be used on this roll."""

    argument: str
    value: str | int
    label: str
    note: str
    why_not: str = ""


def ticks_for(play: Play, sheet: Sheet, shooter: Shooter, move: MoveRow, said: dict[str, Any]) -> list[Tick]:
    scene, ticks = play.group_of(sheet).scene.id, []
    optional = optional_perks(perks_of(shooter, play.settings), move)
    for perk in {perk.id: perk for perk, _effect in optional}.values():
        effects = [effect for one, effect in optional if one is perk]  # one tick brings them all
        cost, why_not = energy_note(play, sheet, *(effect.energy for effect in effects))
        if any(character.is_spent(shooter, perk, effect, scene) for effect in effects):
            why_not = _("used in this scene")
        label = " ".join([in_readers_language(perk.name), *(signed(one.amount) for one in effects if one.amount)])
        note = why_not or ", ".join(filter(None, (*(in_readers_language(one.text) for one in effects), cost)))
        ticks.append(Tick("perks", perk.id, label, note, why_not))
    for bonus in offered_bonuses(shooter, move, scene, said.get("target")):
        target = play.get(Sheet, bonus.target)
        label = f"{in_readers_language(bonus.text)} {signed(bonus.value) if bonus.value else ''}"
        note = _("against {name}").format(name=target.shown_name) if target and play.actor.knows(target) else ""
        ticks.append(Tick("bonuses", bonus.id, label, note))
    return ticks

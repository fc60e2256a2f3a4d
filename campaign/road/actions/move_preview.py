"""The fields of a move's form: only what that move needs, filled in from the last shot, with the odds."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.template.loader import get_template
from django.utils.translation import gettext as _

from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND, Viewer
from campaign.engine.play import Play
from campaign.engine.promises import promise_of
from campaign.engine.rolls import unapplied
from campaign.models import Roll
from campaign.panels.panel import Context
from campaign.road.actions.aftermath import foreseen
from campaign.road.actions.declaration import (
    DECLARATION,
    WARNINGS,
    Declared,
    chase_has_moved,
    declare,
    moves_for,
    skills_for,
    weapon_kinds,
)
from campaign.road.actions.harm import News, shooter_of
from campaign.road.actions.move_card import MoveRolls, parts_line
from campaign.road.actions.positions import range_on_the_road
from campaign.road.actions.prices import ammo_text, energy_note
from campaign.road.actions.targets import target_name, targets_for, usual_target
from rules.catalog.models import in_readers_language
from rules.dice.odds import percent
from rules.refusal import Refusal
from rules.road import moves
from rules.road import shooter as character
from rules.road.boxes import Boxes
from rules.road.harm import Harm
from rules.road.rows import MoveRow, SkillRow, Words
from rules.road.setup import Setup, offered_bonuses, optional_perks, prepare
from rules.road.shooter import STATS, Shooter
from rules.road.weapons import RANGES
from rules.text import signed
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.shooter import SHOOTER
from sheets.words import explain, say

Options = dict[Any, str]
SPEEDS: Options = {speed: str(speed) for speed in range(1, 5)}


def _road_range(play: Play, sheet: Sheet, target: int | None) -> str | None:
    other = play.get(Sheet, target or None)
    return range_on_the_road(play, sheet, other) if other and play.actor.knows(other) else None


def _selects(
    state: TableState, viewer: Viewer, sheet: Sheet, move: MoveRow, skill: SkillRow | None, targets: list[Sheet]
) -> dict[str, Options]:
    """Each question that the form asks. An option of "" is none."""
    shooter = SHOOTER.read(sheet)
    none: Options = {"": "—"}
    weapons = {
        item.id: in_readers_language(item.name) for item in shooter.gear if item.kind in weapon_kinds(move, skill)
    }
    partners = {
        one.number: one.shown_name
        for one in filter(viewer.sees, state.in_play())
        if one.kind == SHOOTER.id and one is not sheet
    }

    selects: dict[str, Options] = {}
    if move.unskilled:
        selects["skill"] = {row.id: _skill_name(row, shooter) for row in skills_for(state, shooter)}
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
        name: last[name] for name in ("weapon", "range") if name in last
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


def _questions(
    play: Play, sheet: Sheet, move: MoveRow, given: dict[str, Any]
) -> tuple[dict[str, Options], dict[str, Any]]:
    """The form's questions, and their usual answers. The range is the road's, once the target has a place on it."""
    skills = skills_for(play, SHOOTER.read(sheet)) if move.unskilled else []
    skill = next((row for row in skills if row.id == given.get("skill")), skills[0] if skills else None)
    targets = targets_for(play, play.actor, sheet, move, skill)
    selects = _selects(play, play.actor, sheet, move, skill, targets)
    usual = _usual(play, sheet, move, selects)
    if targets:
        first_choice = usual_target(play, sheet, move, skill, targets)
        usual["target"] = first_choice.number if first_choice else ""

    target = given["target"] if given.get("target") in selects.get("target", ()) else usual.get("target")
    if (distance := _road_range(play, sheet, target)) and ("range" in selects or move.kind == "melee"):
        selects["range"] = {"": _("By the road")} | {name: say(label) for name, label in RANGES.items()}
        usual["range"] = "personal" if move.kind == "melee" and distance == "close" else ""  # he steps up to them
    return selects, usual


class Price(NamedTuple):
    energy: int
    ammo: Sequence[tuple[Words, int]]  # by his own weapon, or by the partner's name
    used_up: Sequence[Words] = ()


def pay(news: News, sheet: Sheet, declared: Declared, setup: Setup) -> Price:
    """A partner's boxes go at once, as his own do: while they waited for the GM, they could be fired again."""
    before = news.watch(sheet)["energy"]
    SHOOTER.write(sheet, setup.shooter)
    ammo = news.spent(sheet)
    if declared.partner and setup.partners_ammo and (partner := news.sheet(declared.partner.number)):
        news.inflict(partner, Harm(ammo=setup.partners_ammo))
        ammo += [({"": partner.name}, boxes) for _weapon, boxes in news.spent(partner)]
    return Price(before.clean - news.watch(sheet)["energy"].clean, ammo, news.used_up(sheet))


def plan(play: Play, sheet: Sheet, said: dict[str, Any]) -> tuple[Declared, Setup, Price]:
    """The move up to its dice, with nothing paid yet."""
    declared, shooter = declare(play, sheet, said), SHOOTER.read(sheet)
    setup = prepare(shooter, perks_of(shooter, play.settings), declared.attempt)
    return declared, setup, pay(News(play, on_copies=True), copy.copy(sheet), declared, setup)


def terms(declared: Declared, setup: Setup, price: Price) -> object:
    """What a move's form promises."""
    return declared.attempt.move.id, setup.parts, setup.unawares, price, declared.attempt.distance


def is_aside(play: Play, sheet: Sheet) -> bool:
    """A move that fewer people hear than usual leaves the last open one be: its closing would give this one away."""
    return play.address(play.audience or ALL, sheet) != play.address(ALL, sheet)


def closed_by_a_move(play: Play, sheet: Sheet) -> list[Roll]:
    if play.audience == BLIND:
        return []
    moves = [roll for roll in play.open_rolls(sheet) if roll.kind == MoveRolls.id]
    return [roll for roll in moves if roll.slot != MoveRolls.id] if is_aside(play, sheet) else moves


def _left_behind(play: Play, sheet: Sheet) -> str:
    """A warning, if rolling would drop what an earlier move has yet to do."""
    told = []
    for roll in unapplied(closed_by_a_move(play, sheet)):
        made = MoveRolls().read(roll)
        lines = foreseen(made, made.automatic)
        if made.picks_needed:
            lines.append(_("the GM has yet to pick a price") if made.gm_picks else _("a choice has yet to be made"))
        told.append(f"{in_readers_language(made.texts['name'])} ({' · '.join(lines)})")
    return _("Not applied yet: {moves}. A new roll drops it.").format(moves=", ".join(told)) if told else ""


def weigh(play: Play, sheet: Sheet, said: dict[str, Any]) -> Context:
    """The modifiers, price and odds of a move as declared, or the reason why it cannot be made."""
    try:
        declared, setup, price = plan(play, sheet, said)
    except Refusal as refusal:
        return {"cause": explain(refusal)}
    modifier = sum(part.value for part in setup.parts)
    energy = _("{cost} Energy").format(cost=price.energy) if price.energy else ""
    costs = (energy, ammo_text(price.ammo), *map(in_readers_language, price.used_up))
    return {
        "rolled": declared.attempt.move,
        "modifier": modifier,
        "parts": parts_line(setup.parts),
        "price": "" if play.audience == BLIND else ", ".join(filter(None, costs)),
        "unawares": setup.unawares,
        "warnings": [WARNINGS[one] for one in declared.warnings],
        "odds": {outcome: percent(chance) for outcome, chance in moves.odds(modifier).items()},
        "promise": promise_of(terms(declared, setup, price)),
    }


def as_last_time(
    play: Play, sheet: Sheet, move: MoveRow, given: dict[str, Any]
) -> tuple[dict[str, Options], dict[str, Any]]:
    """The form's questions, and the move as it would be declared with no answer changed."""
    selects, usual = _questions(play, sheet, move, given)
    return selects, {name: value for name, value in (usual | given | {"move": move.id}).items() if value != ""}


class Tick(NamedTuple):
    """A checkbox for a perk or a bonus that may be used on this roll."""

    argument: str
    value: str | int
    label: str
    note: str
    why_not: str = ""


def _ticks(play: Play, sheet: Sheet, shooter: Shooter, move: MoveRow, said: dict[str, Any]) -> list[Tick]:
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


def _ammo(shooter: Shooter, question: str, said: dict[str, Any]) -> str:
    """Beside the question's label, since a long name would push it out of the list."""
    chosen = (item for item in shooter.gear if question.endswith("weapon") and item.id == said.get(question))
    return next((str(Boxes(item.ammo_left, item.ammo - item.ammo_left)) for item in chosen), "")


def _label(question: str, move: MoveRow) -> Any:
    return _("Rival") if question == "target" and move.kind == "driving" else DECLARATION[question].label


def move_fields(play: Play, sheet: Sheet, move: MoveRow, selects: dict[str, Options], said: dict[str, Any]) -> Context:
    weighed, shooter = weigh(play, sheet, said), SHOOTER.read(sheet)
    skill = next((row for row in skills_for(play, shooter) if row.id == said.get("skill")), None)
    rolled = weighed.get("rolled", move)
    weapon = next((item for item in shooter.gear if item.id == said.get("weapon")), None)
    road = _road_range(play, sheet, said.get("target"))
    notes = {name: _ammo(shooter, name, said) for name in selects}
    if road and "range" not in said:
        notes["range"] = f"· {say(RANGES[road])}"
    chase = play.group_of(sheet).state.get("range") or ""
    # The page keeps a person's own answer until what it rested on changes.
    versions = {"range": f"{chase}{road or ''}", "target": skill.id if skill else ""}
    return weighed | {
        "selects": [
            (name, _label(name, move), options, said.get(name, ""), notes[name], versions.get(name, ""))
            for name, options in selects.items()
        ],
        "ticks": _ticks(play, sheet, shooter, rolled, said),
        "skill": skill,
        "instead": rolled if rolled is not move else None,
        "chase": chase,
        "road": road or "",
        "left_behind": _left_behind(play, sheet),
        "trap": said.get("trap"),
        "sheet": sheet.number,
        "reload": weapon.id if weapon and weapon.ammo_crossed else None,
    }


def form_fields(play: Play, values: dict[str, Any]) -> str:
    """The form again, after an answer has changed."""
    sheet, said = values.pop("sheet"), values
    move = next((one for one in moves_for(play, shooter_of(sheet)) if one.id == said.get("move")), None)
    if move is None:
        return get_template("road/move_fields.html").render(weigh(play, sheet, {"move": "", **said}))
    given = set(play.given)
    if said.get("skill_was", said.get("skill")) != said.get("skill"):  # the last skill's victim is no patient
        given.discard("target")
        said.pop("target", None)
    nobody = {"target": ""} if "target" in given else {}
    selects, usual = _questions(play, sheet, move, nobody | said)
    # After a change of skill, a question may be new, gone, or have other answers.
    for name in ("weapon", "second_weapon", "target", "range"):
        if name not in given or said.get(name, "") not in selects.get(name, ()):
            said[name] = usual.get(name, "")
    chase, road = play.group_of(sheet).state.get("range"), _road_range(play, sheet, said.get("target"))
    road_has_moved = "road_was" in play.given and said.get("road_was") != road
    if road_has_moved or (chase and not road and chase_has_moved(play, sheet, said)):
        said["range"] = usual.get("range", "")
    said = {name: value for name, value in said.items() if value != ""}
    return get_template("road/move_fields.html").render(move_fields(play, sheet, move, selects, said))

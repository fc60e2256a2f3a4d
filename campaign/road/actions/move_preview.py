"""A move's form is drawn here, with its price and its odds."""

from __future__ import annotations

from typing import Any

from django.template.loader import get_template
from django.utils.translation import gettext as _

from campaign.core.viewer import BLIND
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest
from campaign.panels.panel import Context
from campaign.road.actions.declaration import (
    DECLARATION,
    WARNINGS,
    chase_has_moved,
    moves_for,
    skills_for,
)
from campaign.road.actions.move_card import MoveRolls, parts_line, unapplied
from campaign.road.actions.move_plan import closed_by_a_move, plan, terms
from campaign.road.actions.move_questions import (
    Options,
    area_for,
    questions_for,
    range_to,
    ticks_for,
)
from campaign.road.actions.prices import ammo_text
from campaign.road.actions.result_effects import foreseen, named_for_the_reader
from campaign.road.actions.sheet_facts import shooter_of
from rules.catalog.models import in_readers_language
from rules.dice.odds import percent
from rules.refusal import Refusal
from rules.road import moves
from rules.road.boxes import Boxes
from rules.road.rows import MoveRow
from rules.road.shooter import Shooter
from rules.road.weapons import RANGES
from sheets.models import Sheet
from sheets.road.shooter import SHOOTER
from sheets.words import explain, say


def _left_behind(play: Play, sheet: Sheet) -> str:
    """The roller is warned if rolling would drop what an earlier move has yet to do."""
    told = []
    for roll in unapplied(closed_by_a_move(play, sheet)):
        made = MoveRolls().read(roll)
        lines = foreseen(named_for_the_reader(play, made), made.automatic)
        if made.picks_needed:
            lines.append(_("the GM has yet to pick a price") if made.gm_picks else _("a choice has yet to be made"))
        told.append(f"{in_readers_language(made.texts['name'])} ({' · '.join(lines)})")
    return _("Not applied yet: {moves}. A new roll drops it.").format(moves=", ".join(told)) if told else ""


def weigh(play: Play, sheet: Sheet, said: dict[str, Any]) -> Context:
    """The result is the modifiers, price and odds of a move as declared, or the reason why it cannot be made."""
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
        "promise": preview_digest(terms(declared, setup, price)),
    }


def _ammo(shooter: Shooter, question: str, said: dict[str, Any]) -> str:
    """Ammo stands beside the question's label, since a long name would push it out of the list."""
    chosen = (item for item in shooter.gear if question.endswith("weapon") and item.id == said.get(question))
    return next((str(Boxes(item.ammo_left, item.ammo - item.ammo_left)) for item in chosen), "")


def _label(question: str, move: MoveRow) -> Any:
    return _("Rival") if question == "target" and move.kind == "driving" else DECLARATION[question].label


def move_fields(play: Play, sheet: Sheet, move: MoveRow, selects: dict[str, Options], said: dict[str, Any]) -> Context:
    weighed, shooter = weigh(play, sheet, said), SHOOTER.read(sheet)
    skill = next((row for row in skills_for(play, shooter) if row.id == said.get("skill")), None)
    rolled = weighed.get("rolled", move)
    weapon = next((item for item in shooter.gear if item.id == said.get("weapon")), None)
    road = range_to(play, sheet, said.get("target"))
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
        "ticks": ticks_for(play, sheet, shooter, rolled, said),
        "area": area_for(play, sheet, move, said),
        "target": said.get("target", ""),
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
    """The form is drawn again after an answer has changed."""
    sheet, said = values.pop("sheet"), values
    move = next((one for one in moves_for(play, shooter_of(sheet)) if one.id == said.get("move")), None)
    if move is None:
        return get_template("road/move_fields.html").render(weigh(play, sheet, {"move": "", **said}))
    given = set(play.given)
    if said.get("skill_was", said.get("skill")) != said.get("skill"):  # the last skill's victim is no patient
        given.discard("target")
        said.pop("target", None)
    nobody = {"target": ""} if "target" in given else {}
    selects, usual = questions_for(play, sheet, move, nobody | said)
    # After a change of skill, a question may be new, gone, or have other answers.
    for name in ("weapon", "second_weapon", "target", "range"):
        if name not in given or said.get(name, "") not in selects.get(name, ()):
            said[name] = usual.get(name, "")
    chase, road = play.group_of(sheet).state.get("range"), range_to(play, sheet, said.get("target"))
    road_has_moved = "road_was" in play.given and said.get("road_was") != road
    if road_has_moved or (chase and not road and chase_has_moved(play, sheet, said)):
        said["range"] = usual.get("range", "")
    said = {name: value for name, value in said.items() if value != ""}
    return get_template("road/move_fields.html").render(move_fields(play, sheet, move, selects, said))

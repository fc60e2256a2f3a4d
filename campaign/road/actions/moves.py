from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.misses import keep_waiting
from campaign.engine.play import Play
from campaign.engine.stale_previews import Changed, refuse_if_stale
from campaign.road.actions.declaration import DECLARATION, Declared, chase_has_moved
from campaign.road.actions.harm import News, readers_with
from campaign.road.actions.lasting_fire import move_on
from campaign.road.actions.move_card import MoveRolls
from campaign.road.actions.move_plan import closed_by_a_move, is_aside, pay, plan, terms
from campaign.road.actions.move_preview import form_fields
from campaign.road.actions.rolled_move import RolledMove
from campaign.road.actions.waiting_harm import PENDING, Pending
from rules import lists
from rules.road import moves
from rules.road.harm import Harm
from rules.road.moves import MoveRoll
from rules.road.setup import Setup
from sheets.models import Sheet

REMEMBERED = ("weapon", "second_weapon", "target", "range")


def _made(declared: Declared, setup: Setup, roll: MoveRoll) -> RolledMove:
    attempt, target = declared.attempt, declared.target
    move, skill = attempt.move, attempt.skill
    texts = {"name": move.name, "full": move.full, "partial": move.partial, "miss": move.miss, "risks": move.risks}
    picks = {"full": move.picks_full, "partial": move.picks_partial}
    known = move is declared.asked
    if skill:
        texts |= {"skill": skill.name, "risks": skill.risks, "miss": declared.asked.miss}
        texts |= {name: words for name in picks if known and any((words := getattr(skill, name)).values())}
        picks = {"full": move.picks_full + skill.picks_full, "partial": move.picks_partial + skill.picks_partial}
    return RolledMove(
        move=move.id,
        texts=texts,
        roll=roll,
        listed=(*move.consequences, *(skill.consequences if skill else ())),
        picks=picks,
        gm_picks=move.gm_picks,
        unskilled=not known,
        strike=setup.strike,
        weapons={str(one.id): one.name for one in (attempt.weapons if move.two_weapons else attempt.weapons[:1])},
        target=attempt.target,
        target_name=target.name if target and not target.hidden else "",
        area=tuple(one.number for one in declared.area),
        area_names=tuple(one.name for one in declared.area if not one.hidden),
        vehicle=declared.vehicle.number if declared.vehicle else None,
        rams=move.kind == "ram",
        boost=skill.boost if skill and known else 0,
        distance=None if target and target.hidden else attempt.distance,
        distance_by=declared.distance_by,
        warnings=declared.warnings,
        drives=move.kind == "driving",
    )


@action("road.move", DECLARATION, sheet="played", audience=True, dice=True, preview=form_fields)
def make_move(play: Play, sheet: Sheet, **said: Any) -> Report:
    if chase_has_moved(play, sheet, said):
        raise Changed
    declared, setup, price = plan(play, sheet, said)
    refuse_if_stale(play, terms(declared, setup, price))
    shooter, news = setup.shooter, News(play)
    if "trap" in said:
        shooter = replace(shooter, traps=lists.without(shooter.traps, said["trap"]))
    if declared.attempt.move.kind == "shot" and declared.attempt.weapons:
        shooter = replace(shooter, last_shot={name: said[name] for name in REMEMBERED if name in said})
    if play.audience != BLIND:  # a blind roll costs nothing: his sheet would give it away
        pay(news, sheet, declared, replace(setup, shooter=shooter))
        move_on(play, sheet)
    closed = closed_by_a_move(play, sheet)
    keep_waiting(play, sheet, closed)
    play.leave_behind(closed)

    roll = MoveRoll((), ()) if setup.unawares else MoveRoll(moves.throw(play.dice), setup.parts)
    report = MoveRolls().start(play, sheet, _made(declared, setup, roll), aside=is_aside(play, sheet))
    if report.roll:  # a partner who supplies ammo takes part in the move
        report.roll.readers = readers_with(report.roll, news.before)
    return news.add_to(report)


def harm_another(
    play: Play, news: News, sheet: Sheet, target: Sheet, harm: Harm, roll: int, *, gunfire: bool = False
) -> bool:
    """The result says whether the harm waits for the GM, who alone can say that gunfire hit a vehicle's machinery."""
    waits = gunfire or (play.settings["harm_waits"] and not play.actor.controls(target))
    if waits:
        PENDING.add(play, Pending(sheet.number, target.number, harm, gunfire, roll))
    else:
        news.inflict(target, harm, sheet)
    return bool(waits)

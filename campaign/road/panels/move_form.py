from __future__ import annotations

from typing import Any

from django.http import Http404, QueryDict
from django.template.loader import get_template

from campaign.core.viewer import PRIVATE
from campaign.engine.actions import SEATED
from campaign.engine.play import Play
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from campaign.road.actions.declaration import driven_by, moves_for, skills_for
from campaign.road.actions.move_preview import move_fields
from campaign.road.actions.move_questions import as_last_time
from campaign.road.actions.sheet_facts import at_hand
from sheets.fields import number_in
from sheets.models import Sheet
from sheets.road.shooter import SHOOTER


def move_form(page: OpenPage, query: QueryDict) -> Context:
    play = Play(page.state.table, page.seat)
    sheet = play.get(Sheet, page.sheet.number if page.sheet else None)
    if sheet is None or sheet.kind != SHOOTER.id:
        raise Http404
    shooter = SHOOTER.read(sheet)
    play.audience = PRIVATE if query.get("audience") == PRIVATE else None
    move = next((one for one in moves_for(play, shooter) if one.id == query.get("move")), None)
    if move is None:
        raise Http404
    trap = next((one for one in shooter.traps if one.id == number_in(query.get("trap"))), None)
    given: dict[str, Any] = {"skill": trap.skill, "trap": trap.id} if trap else {}
    if not trap and any(row.id == query.get("skill") for row in skills_for(play, shooter)) and move.unskilled:
        given["skill"] = query["skill"]
        if (weapon := number_in(query.get("weapon"))) in [one.id for one in at_hand(play, sheet)]:
            given["weapon"] = weapon
    selects, said = as_last_time(play, sheet, move, given)
    vehicle = driven_by(play, sheet) if move.is_among("driving") else None
    vehicle = vehicle if vehicle and play.actor.knows(vehicle) else None
    said |= {"vehicle": vehicle.number} if vehicle else {}
    fields = get_template("road/move_fields.html").render(move_fields(play, sheet, move, selects, said))
    return {
        "move": move,
        "fields": fields,
        "vehicle": vehicle,
        "trap": trap,
        "answer": {"private": play.audience == PRIVATE},
    }


MOVE_FORM = GamePage("road/move.html", move_form, roles=SEATED)

"""The panels that every game's dashboard has."""

from __future__ import annotations

from campaign.actions.preparing import NOTES, PREPARED
from campaign.actions.seats import may_manage
from campaign.engine.actions import GM, SEATED
from campaign.engine.asks import ASKS, asked_of
from campaign.games import CHARACTER, JOINING
from campaign.live.common_panels import scene
from campaign.live.panels import Context, Panel
from campaign.live.screen import Screen
from campaign.models import Seat
from rules.scene import DANGERS


def prepared(screen: Screen) -> Context:
    scenes = [(record.number, PREPARED.read(record)) for record in PREPARED.open(screen.state)]
    return {"prepared": scenes, "dangers": DANGERS, "group": screen.group.number}


def notes(screen: Screen) -> Context:
    return {"notes": [(record.number, NOTES.read(record).text) for record in reversed(NOTES.open(screen.state))]}


def asking(screen: Screen) -> Context:
    state = screen.state
    characters = [sheet for sheet in state.in_play() if sheet.kind == CHARACTER and sheet.seat is not None]
    waiting = {record.sheet for record in ASKS.open(state)}
    return {
        "characters": [{"id": sheet.number, "name": sheet.name} for sheet in characters],
        "rolls": (rolls := state.game.named_rolls(state)),
        "has_difficulty": any(roll.difficulty is not None for roll in rolls),
        "awaited": [
            (sheet.number, sheet.name, roll.name)
            for sheet in state.sheets
            if sheet.number in waiting
            for _record, _ask, roll in asked_of(state, sheet)
        ],
    }


def people(screen: Screen) -> Context:
    held: dict[int | None, list[str]] = {}
    for sheet in screen.state.sheets:
        held.setdefault(sheet.seat, []).append(sheet.name)
    seats = [
        {
            "number": seat.number,
            "name": seat.name,
            "role": seat.role,
            "owner": seat.owner,
            "managed": may_manage(screen.seat, seat),
            "sheets": held.get(seat.number, []),
        }
        for seat in screen.state.seats
    ]
    return {
        "seats": [seat for seat in seats if seat["role"] in SEATED],
        "shared_screen": next((seat for seat in seats if seat["role"] == Seat.SCREEN), None),
        "players": [seat for seat in seats if seat["role"] == Seat.PLAYER],
        "waiting": [seat for seat in seats if seat["role"] == Seat.WAITING],
        "joining": JOINING,
    }


def manage(screen: Screen) -> Context:
    assert screen.sheet
    return people(screen) | {"playable": screen.state.kind_of(screen.sheet).is_ally}


DASHBOARD_PANELS = [
    Panel("bar", "panels/bar.html", lambda screen: scene(screen) | prepared(screen), GM, ("prepared",)),
    Panel("prepared", "panels/prepared.html", prepared, GM, ("prepared",)),
    Panel("notes", "panels/notes.html", notes, GM, ("note",)),
    Panel("asking", "panels/asking.html", asking, GM, ("ask", "build")),
    Panel("waiting", "panels/waiting.html", people, GM),
    Panel("people", "panels/people.html", people, GM),
    Panel("screen-link", "panels/screen_link.html", people, GM),
    Panel("focus", "panels/focus.html", lambda screen: {"group": screen.group.number}, GM, ("focus",)),
    Panel("manage", "panels/manage.html", manage, GM, ("focus",)),
]

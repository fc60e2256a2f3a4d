"""Every game's dashboard has these panels."""

from __future__ import annotations

from campaign.actions.cast import stem
from campaign.actions.ready_characters import READY
from campaign.actions.seats import may_manage
from campaign.core.games import CHARACTER, JOINING
from campaign.engine.actions import GM, SEATED
from campaign.engine.asks import ASKS, asked_of
from campaign.engine.stale_previews import preview_digest
from campaign.models import Seat
from campaign.panels.common import scene
from campaign.panels.notebook import JOTTINGS
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel
from campaign.panels.preparations import prepared


def asking(page: OpenPage) -> Context:
    state = page.state
    characters = [sheet for sheet in state.in_play() if sheet.kind == CHARACTER and sheet.seat is not None]
    rolls = [one for one in state.game.named_rolls(state) if any(one.is_open_to(state, sheet) for sheet in characters)]
    waiting = {record.sheet for record in ASKS.open(state)}
    return {
        "characters": [
            {"id": sheet.number, "name": sheet.name, "is_elsewhere": sheet.group != page.group.number}
            for sheet in characters
        ],
        "rolls": rolls,
        "has_difficulty": any(roll.difficulty is not None for roll in rolls),
        "awaited": [
            (sheet.number, sheet.name, roll.name)
            for sheet in state.sheets
            if sheet.number in waiting
            for _record, _ask, roll in asked_of(state, sheet)
        ],
    }


def people(page: OpenPage) -> Context:
    held: dict[int | None, list[str]] = {}
    for sheet in page.state.sheets:
        held.setdefault(sheet.seat, []).append(sheet.name)
    seats = [
        {
            "number": seat.number,
            "name": seat.name,
            "role": seat.role,
            "owner": seat.owner,
            "managed": may_manage(page.seat, seat),
            "sheets": held.get(seat.number, []),
        }
        for seat in page.state.seats
    ]
    return {
        "seats": [seat for seat in seats if seat["role"] in SEATED],
        "shared_screen": next((seat for seat in seats if seat["role"] == Seat.SCREEN), None),
        "players": [seat for seat in seats if seat["role"] == Seat.PLAYER],
        "joining": JOINING,
    }


def manage(page: OpenPage) -> Context:
    assert page.sheet
    catalog = page.state.catalog_for(page.sheet)
    is_offered = any(record.sheet == page.sheet.number for record in READY.open(page.state))
    return people(page) | {
        "playable": page.state.kind_of(page.sheet).is_ally,
        "is_offered": is_offered,
        "can_be_kept": catalog and not page.state.has_a_row_named(catalog, [stem(page.sheet.name)]),
    }


def focus(page: OpenPage) -> Context:
    statuses = page.context()["sheet"]["statuses"]
    return {"group": page.group.number, "statuses": [(one, preview_digest(one["name"])) for one in statuses]}


DASHBOARD_PANELS = [
    Panel("bar", "panels/bar.html", lambda page: scene(page) | prepared(page), GM, ("prepared",)),
    Panel("asking", "panels/asking.html", asking, GM, ("ask", "build")),
    JOTTINGS,
    Panel("people", "panels/people.html", people, GM),
    Panel("screen-link", "panels/screen_link.html", people, GM),
    Panel("focus", "panels/focus.html", focus, GM, ("focus",)),
    Panel("manage", "panels/manage.html", manage, GM, ("focus", "ready")),
]

"""These panels show what the GM prepares: scenes, clocks and ready characters."""

from __future__ import annotations

from collections.abc import Sequence

from django.http import Http404, QueryDict

from campaign.actions.clocks import clocks_for
from campaign.actions.preparations import PREPARED, yet_to_play
from campaign.actions.ready_characters import on_offer, ready_rows
from campaign.engine.actions import GM, PLAYER
from campaign.engine.stale_previews import preview_digest
from campaign.engine.topics import ON_SHOW
from campaign.models import Record
from campaign.panels.common import groups
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel
from campaign.panels.shared_screen import SCREEN
from rules.refusal import Refusal
from rules.scene import DANGERS
from sheets.fields import number_in
from sheets.words import why_not


def prepared(page: OpenPage) -> Context:
    return _scenes(page, yet_to_play(page.state))


def with_played(page: OpenPage) -> Context:
    return _scenes(page, sorted(PREPARED.open(page.state), key=lambda record: bool(record.state.get("played"))))


def _scenes(page: OpenPage, records: Sequence[Record]) -> Context:
    scenes = [(record.number, PREPARED.read(record)) for record in records]
    return {
        "prepared": scenes,
        "cannot_start": {
            number: why_not(page.state.game.staging.check, page.state, page.group, one) for number, one in scenes
        },
        "promises": {number: preview_digest(one.played) for number, one in scenes},
        "has_scene": bool(page.group.scene.title),
        "dangers": DANGERS,
        "group": page.group.number,
    }


def clocks(page: OpenPage) -> Context:
    return {"clocks": clocks_for(page.state, page.viewer), "groups": groups(page)}


def ready(page: OpenPage) -> Context:
    return {"offers": on_offer(page.state, reserved_too=True), "ready_rows": ready_rows(page.state)}


def _adding(page: OpenPage, query: QueryDict) -> Context:
    try:
        record = PREPARED.at(page.state, number_in(query.get("scene")) or 0)
    except Refusal:
        raise Http404 from None
    return page.state.game.staging.context(page.state) | {"scene_id": record.number, "scene": PREPARED.read(record)}


PREPARATION_PANELS = [
    Panel("clock-board", "panels/clock_board.html", clocks, GM, ("clock",)),
    Panel("clocks", "panels/clocks.html", clocks, (*PLAYER, *SCREEN), (ON_SHOW,)),
    Panel("ready", "panels/ready.html", ready, GM, ("ready",)),
]
ADDING = GamePage("table/adding.html", _adding)

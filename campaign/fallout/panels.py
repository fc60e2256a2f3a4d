"""Fallout's parts of the player's page and the dashboard."""

from __future__ import annotations

from typing import Any

from django.http import Http404, QueryDict

from campaign.engine.actions import GM, PLAYER, SEATED
from campaign.fallout.fighting import initiative
from campaign.fallout.named_rolls import USUAL_DIFFICULTY, skills_in
from campaign.fallout.saving import PROPOSALS, SAVES, party
from campaign.fallout.testing import REQUESTS, aftermath, odds_of, set_up, subject_name, why_not_use
from campaign.live import shared_panels as shared
from campaign.live.panels import Context, Page, Panel, Rows, printed
from campaign.live.screen import Screen
from rules.fallout import fate, saves
from rules.fallout.dweller import STATS
from rules.fallout.tests import Test
from rules.refusal import Refusal
from rules.text import fold
from sheets.fallout.dweller import DWELLER
from sheets.models import Sheet


def _character(screen: Screen) -> Sheet | None:
    return screen.sheet if screen.sheet and screen.sheet.kind == DWELLER.id else None


def saved_game(screen: Screen) -> Context:
    state, context = screen.state, dict[str, Any]()
    for record in SAVES.open(state):
        save = SAVES.read(record)
        context |= {
            "window": save.window,
            "loads": save.loads,
            "can_reroll": not (save.window.is_final or save.window.elapsed),
        }
    for record in PROPOSALS.open(state):
        awaited = [sheet for sheet in party(state) if sheet.number not in PROPOSALS.read(record).agreed]
        awaited = awaited or party(state)  # the last one awaited has left the party, so anyone's word completes it
        mine = any(sheet.seat == screen.seat.number for sheet in awaited)
        context["proposal"] = {"awaited": [sheet.name for sheet in awaited], "mine": mine}
    return context


def _due(screen: Screen, sheet: Sheet, test: Test, query: str) -> Context:
    return {
        "name": subject_name(test.subject, test.is_skill),
        "odds": odds_of(test),
        "difficulty": None if test.hidden else test.difficulty,
        "sides": test.sides,
        "query": query,
        "no_burn": why_not_use(screen.state, sheet, test, "burn"),
    }


def status(screen: Screen) -> Context:
    if (sheet := _character(screen)) is None:
        return {}
    dweller, context = DWELLER.read(sheet), saved_game(screen) | {"aftermath": aftermath(screen.state, sheet)}
    if dweller.check_due is not None:
        return context | {"check": _due(screen, sheet, saves.check_after_load(dweller), "check=true")}
    for record in REQUESTS.open(screen.state):
        if record.sheet == sheet.number:
            try:
                test = set_up(screen.state, sheet, REQUESTS.read(record).terms, asked=True)
            except Refusal:  # the table has since changed how skills are tested
                continue
            context["request"] = _due(screen, sheet, test, f"request={record.number}")
    return context


def play(screen: Screen) -> Context:
    view = screen.context()["sheet"]
    weapons = [(item_id, item) for item_id, item in zip(view["gear_ids"], view["gear"], strict=True) if item["damage"]]
    if view["kind"] != DWELLER.id:
        return {"weapons": weapons}
    return {
        "weapons": weapons,
        "stats": [(name, label, view[name]) for name, label in STATS.items()],
        "skills": sorted(view["skills"].items(), key=lambda skill: fold(skill[0])),
        "counters": sorted(view["counters"].items(), key=lambda counter: fold(counter[0])),
    }


def ledger(screen: Screen) -> Context:
    if (sheet := _character(screen)) is None:
        return {}
    dweller = DWELLER.read(sheet)
    lines = [(line, fate.KINDS[line.kind], fate.has_returned(dweller, line)) for line in reversed(dweller.fate.ledger)]
    return {"ledger": {"lines": lines, "luck": fate.from_luck(dweller.luck), "levels": fate.from_levels(dweller)}}


def fight(screen: Screen) -> Context:
    state = screen.group.state
    order = [screen.view(sheet) for sheet in initiative(screen.state) if screen.viewer.knows(sheet)]
    return saved_game(screen) | {"order": order, "acting": state.get("acting"), "round": state.get("round", 0) + 1}


def asking(screen: Screen) -> Context:
    members, asked = party(screen.state), {one.sheet for one in REQUESTS.open(screen.state)}
    return {
        "stats": STATS,
        "members": [(sheet.number, sheet.name) for sheet in members],
        "skills": skills_in(screen.state),
        "asked": [sheet.name for sheet in members if sheet.number in asked],
    }


def test_form(screen: Screen, query: QueryDict) -> Context:
    sheet, kind = _character(screen), "stat" if "stat" in query else "skill"
    if sheet is None or (kind == "stat" and query["stat"] not in STATS):
        raise Http404
    try:
        test = set_up(screen.state, sheet, {kind: query.get(kind, ""), "difficulty": USUAL_DIFFICULTY[kind]})
    except Refusal:
        raise Http404 from None
    return _due(screen, sheet, test, "") | {"test": test, "kind": kind}


_SAVE = ("save", "proposal")
PANELS = [
    Panel("status", "fallout/status.html", status, follows=("focus", "request", *_SAVE)),
    Panel("play", "fallout/play.html", play, follows=("focus",)),
    Panel("deeds", "parts/give_style.html", shared.gifts, follows=("focus",)),
    Panel(
        "sheet",
        "fallout/sheet.html",
        lambda screen: shared.sheet_form(screen) | shared.gear(screen),
        follows=("focus",),
    ),
    Panel("game-tab", "fallout/fate.html", lambda screen: fight(screen) | ledger(screen), PLAYER, ("focus", *_SAVE)),
    Panel("tools", "parts/roll_dialog.html"),
    shared.party("fallout/party_row.html", lambda view: {"sheet": view}),
    Panel(
        "squad",
        "panels/squad.html",
        roles=GM,
        rows=Rows("fallout/squad_row.html", shared.is_character, shared.squad_row),
    ),
    Panel("board", "fallout/board.html", fight, roles=GM, follows=("sheet", *_SAVE)),
    Panel("game-ask", "fallout/ask.html", asking, roles=GM, follows=("sheet", "request")),
    Panel("game-manage", "fallout/manage.html", ledger, roles=GM, follows=("focus",)),
]
PAGES = {
    "test": Page("fallout/test.html", test_form, roles=SEATED),
    "print": printed("fallout/print.html", play),
}

"""The panels that show one sheet, and the player's view of the save and the fight."""

from __future__ import annotations

from typing import Any

from django.http import Http404, QueryDict

from campaign.engine.actions import PLAYER, SEATED
from campaign.engine.asks import terms_for
from campaign.fallout.actions.initiative import in_order
from campaign.fallout.actions.rolls import aftermath, odds_shown, set_up, subject_name, why_not_use
from campaign.fallout.actions.saves import PROPOSALS, SAVES, yet_to_agree
from campaign.fallout.named_rolls import USUAL_DIFFICULTY
from campaign.panels import common
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, printed
from campaign.panels.shared_screen import SCREEN
from rules.fallout import fate, saves
from rules.fallout.dweller import LINE_KINDS, STATS
from rules.fallout.tests import Test
from rules.refusal import Refusal
from rules.text import fold
from sheets.fallout.dweller import DWELLER
from sheets.models import Sheet


def _character(page: OpenPage) -> Sheet | None:
    return page.sheet if page.sheet and page.sheet.kind == DWELLER.id else None


def saved_game(page: OpenPage) -> Context:
    state, context = page.state, dict[str, Any]()
    for record in SAVES.open(state):
        save = SAVES.read(record)
        context |= {
            "window": save.window,
            "countdown": [mark < save.window.left for mark in range(save.window.rounds)],
            "loads": save.loads,
            "can_reroll": not (save.window.is_final or save.window.elapsed),
        }
    for record in PROPOSALS.open(state):
        awaited = yet_to_agree(state, record)
        mine = any(sheet.seat == page.seat.number for sheet in awaited)
        context["proposal"] = {"awaited": [sheet.name for sheet in awaited], "mine": mine}
    return context


def _due(page: OpenPage, sheet: Sheet, test: Test) -> Context:
    return {
        "name": subject_name(test.subject, test.is_skill),
        **odds_shown(test),
        "difficulty": None if test.hidden else test.difficulty,
        "sides": test.sides,
        "no_burn": why_not_use(page.state, sheet, test, "burn"),
    }


def status(page: OpenPage) -> Context:
    if (sheet := _character(page)) is None:
        return {}
    dweller, context = DWELLER.read(sheet), saved_game(page) | {"aftermath": aftermath(page.state, sheet)}
    if dweller.check_due is not None:
        return context | {"check": _due(page, sheet, saves.check_after_load(dweller))}
    return context


def play(page: OpenPage) -> Context:
    view = page.context()["sheet"]
    weapons = [(item_id, item) for item_id, item in zip(view["gear_ids"], view["gear"], strict=True) if item["damage"]]
    if view["kind"] != DWELLER.id:
        return {"weapons": weapons}
    return {
        "weapons": weapons,
        "stats": [(name, label, view[name]) for name, label in STATS.items()],
        "skills": sorted(view["skills"].items(), key=lambda skill: fold(skill[0])),
        "suggest_skills": not view["skills"] and not page.viewer.is_gm,
        "counters": sorted(view["counters"].items(), key=lambda counter: fold(counter[0])),
    }


def ledger(page: OpenPage) -> Context:
    if (sheet := _character(page)) is None:
        return {}
    dweller = DWELLER.read(sheet)
    lines = [(line, LINE_KINDS[line.kind], fate.has_returned(dweller, line)) for line in reversed(dweller.fate.ledger)]
    return {"ledger": {"lines": lines, "luck": fate.from_own_luck(dweller), "levels": fate.from_levels(dweller)}}


def fight(page: OpenPage) -> Context:
    state = page.group.state
    order = [page.view(sheet) for sheet in in_order(page.state) if page.viewer.knows(sheet)]
    return saved_game(page) | {"order": order, "acting": state.get("acting"), "round": state.get("round", 0) + 1}


def test_form(page: OpenPage, query: QueryDict) -> Context:
    sheet, kind = _character(page), "stat" if "stat" in query else "skill"
    if sheet is None or (kind == "stat" and query["stat"] not in STATS):
        raise Http404
    try:
        test = set_up(page.state, sheet, {kind: query.get(kind, ""), "difficulty": USUAL_DIFFICULTY[kind]})
    except Refusal:
        raise Http404 from None
    return _due(page, sheet, test) | {
        "test": test,
        "kind": kind,
        "asked": terms_for(page.state, sheet, "fallout.test", query),
    }


SAVE_TOPICS = ("save", "proposal")
PANELS = [
    Panel("status", "fallout/status.html", status, follows=("focus", *SAVE_TOPICS)),
    Panel("play", "fallout/play.html", play, follows=("focus",)),
    Panel("deeds", "parts/give_style.html", common.gifts, follows=("focus",)),
    Panel(
        "sheet",
        "fallout/sheet.html",
        lambda page: common.sheet_form(page) | common.gear(page),
        follows=("focus",),
    ),
    Panel("game-tab", "fallout/fate.html", lambda page: fight(page) | ledger(page), PLAYER, ("focus", *SAVE_TOPICS)),
    Panel("stage", "fallout/stage.html", fight, SCREEN, SAVE_TOPICS),
    Panel("tools", "parts/roll_dialog.html"),
    common.party("fallout/party_row.html", lambda view: {"sheet": view}),
]
PAGES = {
    "test": GamePage("fallout/test.html", test_form, roles=SEATED),
    "print": printed("fallout/print.html", play),
}

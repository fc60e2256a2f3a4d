from __future__ import annotations

from typing import Any

from django.http import Http404, QueryDict

from campaign.engine.actions import PLAYER, SEATED
from campaign.engine.asks import terms_for
from campaign.fallout.actions.declaration import aftermath, check_due, set_up
from campaign.fallout.actions.initiative import in_order
from campaign.fallout.actions.levels import may_level_up
from campaign.fallout.actions.roll_card import subject_name
from campaign.fallout.actions.rolls import odds_shown, why_not_use
from campaign.fallout.actions.saves import PROPOSALS, SAVES, party, yet_to_agree
from campaign.fallout.actions.sheet_facts import stat_of
from campaign.fallout.named_rolls import USUAL_DIFFICULTY
from campaign.fallout.panels.attacks import FIGHT_PAGES, in_hand, pips
from campaign.fallout.panels.sheet import SHEET_PAGES, dweller_on, figures, sheet_page
from campaign.panels import common
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, printed
from campaign.panels.shared_screen import SCREEN
from rules.fallout import fate
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import LINE_KINDS, STATS
from rules.fallout.tests import Test
from rules.refusal import Refusal
from rules.text import fold
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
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
        "name": subject_name(test.subject, test.is_skill, test.is_standard),
        **odds_shown(test),
        "difficulty": None if test.hidden else test.difficulty,
        "sides": test.sides,
        "no_burn": why_not_use(page.state, sheet, test, "burn"),
    }


def status(page: OpenPage) -> Context:
    if (sheet := _character(page)) is None:
        return {}
    dweller, context = DWELLER.read(sheet), saved_game(page) | {"aftermath": aftermath(page.state, sheet)}
    others = (one for one in page.state.find(Sheet, seat=page.seat.number) if one is not sheet and not one.retired)
    context["called_back"] = [(one.number, one.name) for one in others if one.body.get("check_due") is not None]
    if dweller.check_due is not None:
        context["check"] = _due(page, sheet, check_due(page.state, sheet))
    if has_base_game(page.state.settings):
        acting = page.state.get(Sheet, page.group.state.get("acting"))
        context["acting"] = page.view(acting) if acting and page.viewer.knows(acting) else None
        context |= {"points": pips(page, sheet), "level_is_due": may_level_up(dweller)}
    return context


def play(page: OpenPage) -> Context:
    assert page.sheet
    view = page.context()["sheet"]
    weapons = [(item_id, item) for item_id, item in zip(view["gear_ids"], view["gear"], strict=True) if item["damage"]]
    context: Context = {"weapons": weapons} | (in_hand(page, page.sheet) if has_base_game(page.state.settings) else {})
    if view["kind"] != DWELLER.id:
        return context
    dweller = DWELLER.read(page.sheet)
    at_hand = dict.fromkeys((*dweller.tags, *sorted(dweller.recent))) if "derived" in view else {}
    steps = aftermath(page.state, page.sheet) + sum(status.modifier for status in page.sheet.statuses)
    return context | {
        "stats": [(name, label, stat_of(page.state, dweller, name)) for name, label in STATS.items()],
        "at_hand": [(name, SKILL_NAMES[name], view["base_skills"][name]) for name in at_hand],
        "skills": sorted(view["skills"].items(), key=lambda skill: fold(skill[0])),
        "to_skills": steps * Test("", 0, is_skill=True).step,
        "suggest_skills": not view["skills"] and not page.viewer.is_gm,
        "counters": sorted(view["counters"].items(), key=lambda counter: fold(counter[0])),
    }


def in_full(page: OpenPage) -> Context:
    return play(page) | figures(page)


def _all_tests(page: OpenPage, query: QueryDict) -> Context:
    dweller_on(page)
    return in_full(page)


def ledger(page: OpenPage) -> Context:
    if (sheet := _character(page)) is None:
        return {}
    dweller = DWELLER.read(sheet)
    lines = [(line, LINE_KINDS[line.kind], fate.has_returned(dweller, line)) for line in reversed(dweller.fate.ledger)]
    return {"ledger": {"lines": lines, "luck": fate.from_own_luck(dweller), "levels": fate.from_levels(dweller)}}


def fight(page: OpenPage) -> Context:
    state = page.group.state
    known = [sheet for sheet in in_order(page.state) if page.viewer.knows(sheet)]
    order = [page.view(sheet) | {"points": pips(page, sheet) if page.viewer.is_gm else {}} for sheet in known]
    return saved_game(page) | {"order": order, "acting": state.get("acting"), "round": state.get("round", 0) + 1}


def fate_tab(page: OpenPage) -> Context:
    own = [sheet for sheet in party(page.state) if page.viewer.controls(sheet)]
    is_short = any(not fate.available(DWELLER.read(sheet)) for sheet in own)
    return fight(page) | ledger(page) | {"is_in_the_party": bool(own), "is_short": is_short}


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
    Panel("status", "fallout/status.html", status, follows=("focus", "sheet", *SAVE_TOPICS)),
    Panel("play", "fallout/play.html", play, follows=("focus",)),
    Panel("deeds", "parts/give_style.html", common.gifts, follows=("focus",)),
    Panel("sheet", "fallout/sheet.html", sheet_page, follows=("focus",)),
    Panel("game-tab", "fallout/fate.html", fate_tab, PLAYER, ("focus", "sheet", *SAVE_TOPICS)),
    Panel("stage", "fallout/stage.html", fight, SCREEN, SAVE_TOPICS),
    Panel("tools", "fallout/tools.html"),
    common.party("fallout/party_row.html", lambda view: {"sheet": view}),
]
PAGES = {
    "test": GamePage("fallout/test.html", test_form, roles=SEATED),
    "print": printed("fallout/print.html", in_full),
    "tests": GamePage("fallout/all_tests.html", _all_tests, roles=SEATED),
    **FIGHT_PAGES,
    **SHEET_PAGES,
}

"""These panels show one marine, on the player's page and in the GM's drawer."""

from __future__ import annotations

from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.engine.stale_previews import preview_digest
from campaign.panels.common import gear, gifts, party, sheet_form
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel, printed
from campaign.tarawa.actions.body_and_mind import sheds
from campaign.tarawa.actions.declaration import check_fit_to_act
from campaign.tarawa.actions.rolls import outlook
from campaign.tarawa.panels.deeds import SHORT_COUNTERS, at_hand, deeds, steps_text, supply_buttons
from campaign.tarawa.panels.sheet_context import figures
from campaign.tarawa.turns.board import CONSEQUENCES, board_of
from campaign.tarawa.turns.counted_rolls import check_action, check_luck, why_not_in_turn
from rules.dice.odds import percent
from rules.tarawa import modifiers, rolls
from rules.tarawa.load import MOVEMENTS, USUAL_MOVEMENT, load, load_penalty
from rules.tarawa.marine import ATTRIBUTES
from rules.tarawa.modifiers import BY_SITUATION, Declared
from rules.text import signed
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import say, why_not


class LuckOdds(NamedTuple):
    """The odds are in percent."""

    unlucky: int
    so_so: int
    lucky: int


def _marine(page: OpenPage) -> Context:
    return figures(page.context()["sheet"])


def _group_mates(page: OpenPage) -> list[Context]:
    others = (sheet for sheet in page.state.in_play(page.group) if sheet is not page.sheet)
    return [{"id": sheet.number, "name": sheet.name} for sheet in others if page.viewer.knows(sheet)]


def status(page: OpenPage) -> Context:
    assert page.sheet
    context, all_deeds = _marine(page), deeds(page.sheet, rulings(page.state.settings))
    board, view = board_of(page.state, page.group.number), context["sheet"]
    modifiers_now = {_("The squad's modifier"): board and board.turn.modifier, _("Next roll"): view["gm_modifier"]}
    marks = [f"{name} {signed(by)}" for name, by in modifiers_now.items() if by]
    marks += map(say, context["warnings"])
    return context | {"at_hand": at_hand(all_deeds, view["warnings"]), "marks": marks}


def _turn_hint(page: OpenPage) -> Context:
    """A roll from here counts for the open turn, and would lock him out of options that he has not looked at."""
    assert page.sheet
    board = board_of(page.state, page.group.number)
    if board is None:
        return {"no_luck": {}}
    place = board.place(page.sheet).as_seen(by_player=True)
    must_pick = place.has_options and not place.has_begun and not page.viewer.is_gm
    thrown = {"effect": set(place.effect_slots) <= place.luck.keys(), "consequences": CONSEQUENCES in place.luck}
    next_effect = next((slot for slot in place.effect_slots if slot not in place.luck), place.effect_slots[0])
    slots = {"effect": next_effect, "consequences": CONSEQUENCES}
    return {
        "luck_thrown": thrown,
        "no_luck": {
            name: why_not_in_turn(board, page.sheet, check_luck, slot, page.viewer.is_gm)
            for name, slot in slots.items()
        },
        "turn_id": board.record.number,
        "pick_first": board.turn.count if must_pick else None,
        "answer": {"private": place.answer.has_secrets},
    }


def _attributes(pools: list[Context], fixed: str | None) -> list[Context]:
    """An action can be rolled with these pools. An option that has fixed one rules out the rest."""
    offered = [pool for pool in pools if pool["name"] != "luck"]
    chosen = fixed or offered[0]["name"]
    return [
        pool | {"checked": pool["name"] == chosen, "disabled": bool(fixed) and pool["name"] != fixed}
        for pool in offered
    ]


def play(page: OpenPage) -> Context:
    assert page.sheet
    marine, scene = MARINE.read(page.sheet), page.group.scene.id
    penalties = modifiers.by_situation(marine, scene, rulings(page.state.settings))
    context = _marine(page) | outlook(page.state, page.sheet, Declared("combat", scene), gm=page.viewer.is_gm)
    return {
        **context,
        **_turn_hint(page),
        "attributes": _attributes(context["pools"], context["fixed_attribute"]),
        "luck": LuckOdds(*(percent(chance) for chance in rolls.luck_odds().values())),
        "movements": MOVEMENTS,
        "load_penalty": load_penalty(load(marine), USUAL_MOVEMENT["combat"]),
        "mates": _group_mates(page),
        "penalties": [(source, BY_SITUATION[source], value) for source, value in penalties.items()],
        "can_buy_off": min(marine.shock, marine.condition),
        "watching": modifiers.WATCHING,
    }


def more(page: OpenPage) -> Context:
    assert page.sheet
    board = board_of(page.state, page.group.number)
    offered, hint = sheds(MARINE.read(page.sheet), page.group.scene.id), _turn_hint(page)
    unfit = why_not(check_fit_to_act, page.state, page.sheet)
    return {
        **_marine(page),
        **gifts(page),
        "deeds": deeds(page.sheet, rulings(page.state.settings)).values(),
        "sheds": [(points, steps_text(steps, SHORT_COUNTERS), bonus) for points, steps, bonus in offered],
        "sheds_promise": preview_digest(offered),
        "turn_id": hint.get("turn_id"),
        "mates": _group_mates(page),
        "supplies": supply_buttons(page.state, page.sheet),
        "unfit": unfit,
        "no_burn": {
            name: unfit or why_not_in_turn(board, page.sheet, check_action, name, "low") for name in ATTRIBUTES
        },
        "can_burn": page.state.table.day < page.state.settings["last_day"],
    }


def sheet_page(page: OpenPage) -> Context:
    shown = _marine(page)
    context = sheet_form(page) | gear(page) | {name: shown[name] for name in ("load_marks", "breaking")}
    return context | {"titles": [context["fields"][name] for name in ("rank", "role")]}


PANELS = [
    Panel("status", "tarawa/status.html", status, follows=("focus", "turn")),
    Panel("play", "tarawa/play.html", play, follows=("focus", "turn", "answer", "counted-roll", "ask")),
    Panel("deeds", "tarawa/deeds.html", more, follows=("focus", "turn", "answer", "counted-roll")),
    Panel("sheet", "tarawa/sheet_tab.html", sheet_page, follows=("focus",)),
    party("tarawa/party_row.html", figures),
]
PAGES = {"print": printed("tarawa/print.html", _marine)}

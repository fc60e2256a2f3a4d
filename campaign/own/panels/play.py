"""The Play tab has the values at hand and the moves. A move opens its dialog."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from django.http import Http404, QueryDict
from django.template.loader import get_template
from django.utils.translation import gettext as _

from campaign.core.viewer import PRIVATE
from campaign.engine.actions import SEATED
from campaign.engine.play import Play
from campaign.engine.rolls import Control
from campaign.own.actions.effects import bonus_in_words
from campaign.own.actions.facts import group_of, moves_of, offered_moves
from campaign.own.actions.moves import draw_terms, leaves_the_stat_open, move_named, odds_of, plan
from campaign.own.actions.results import can_be_helped
from campaign.own.actions.rolled import SOURCES
from campaign.own.actions.sheets import WHAT
from campaign.own.panels.figures import figures
from campaign.own.panels.rows import outcomes_of, playbook_context, stat_name
from campaign.panels.catalog_search import MOST_FOUND
from campaign.panels.common import gifts, is_character
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, Rows
from campaign.prose.forums import Plain
from rules.catalog.models import in_readers_language
from rules.moves import Words
from rules.own.game_rules import called
from rules.own.moves import BASIC, EDGES, NO_ROLL, Move
from rules.refusal import Refusal
from rules.text import loosely, signed
from sheets.fields import MAX_LINE
from sheets.models import Sheet
from sheets.own.catalog import PLAYBOOKS
from sheets.own.kinds import HERO, name_of
from sheets.own.settings import rules_of
from sheets.words import say

MOST_MOVES = 24
MOST_PLAYBOOKS = 60
SEARCHED_FROM = 8
TRIGGER = 200  # characters of a description that are read for its first sentence


def _hero(page: OpenPage) -> Sheet | None:
    return page.sheet if page.sheet and page.sheet.kind == HERO.id and not page.sheet.retired else None


def status(page: OpenPage) -> Context:
    context = figures(page, page.context()["sheet"])
    if (sheet := _hero(page)) is None:
        return context | {"is_a_hero": False, "bonuses": (), "holds": ()}
    hero = HERO.read(sheet)
    return context | {
        "is_a_hero": True,
        "bonuses": [(one, bonus_in_words(one.value, one.lasts)) for one in hero.bonuses],
        "holds": hero.holds,
    }


def _opening(page: OpenPage, description: Words) -> str:
    text = in_readers_language(description)
    return page.state.settings.remembered(("trigger", text), lambda: " ".join(Plain().prose(text).split())[:TRIGGER])


def _button(page: OpenPage, sheet: Sheet, move: Move) -> Context:
    rules = rules_of(page.state.settings)
    is_settled = not leaves_the_stat_open(rules, move)
    return {
        "id": move.id,
        "query": urlencode({"sheet": sheet.number, "move": move.id}),
        "name": in_readers_language(move.name),
        "when": _opening(page, move.text),
        "odds": odds_of(plan(page.state, sheet, move, {}).rolled) if is_settled else {},
    }


def _stat_buttons(page: OpenPage, sheet: Sheet) -> Iterator[Context]:
    rules, stats = rules_of(page.state.settings), HERO.read(sheet).stats
    for stat in rules.stats:
        query = urlencode({"sheet": sheet.number, "stat": stat.id})
        yield {"id": stat.id, "query": query, "name": name_of(stat), "value": signed(stats.get(stat.id, 0))}


def _grouped(page: OpenPage, sheet: Sheet, moves: Sequence[Move]) -> list[tuple[str, list[Context]]]:
    rules, groups = rules_of(page.state.settings), dict[str, list[Context]]()
    for move in moves:
        usual = _("Basic moves") if move.access == BASIC else _("Your moves")
        groups.setdefault(in_readers_language(group_of(rules, move)) or usual, []).append(_button(page, sheet, move))
    return list(groups.items())


def play(page: OpenPage) -> Context:
    if (sheet := _hero(page)) is None:
        return {"is_a_hero": False}
    state, hero = page.state, HERO.read(sheet)
    moves = moves_of(state, hero)
    at_hand = moves if len(moves) <= MOST_MOVES else sorted(moves, key=lambda move: move.stat == NO_ROLL)[:MOST_MOVES]
    may_pick = not hero.playbook and (page.viewer.is_gm or not sheet.locked)
    return {
        "is_a_hero": True,
        "playbooks": [
            {"id": row["id"], "name": in_readers_language(row["name"]), "line": _opening(page, row["text"])}
            for row in (state.settings.offered(PLAYBOOKS.name)[:MOST_PLAYBOOKS] if may_pick else ())
        ],
        "groups": _grouped(page, sheet, at_hand),
        "stats": list(_stat_buttons(page, sheet)),
        "formula": rules_of(state.settings).formula,
        "can_search": len(moves) >= SEARCHED_FROM,
    }


def find_moves(page: OpenPage, query: QueryDict) -> Context:
    """The GM finds any move, and may make it for any sheet."""
    if (sheet := page.sheet) is None:
        raise Http404
    own = moves_of(page.state, HERO.read(sheet)) if sheet.kind == HERO.id else []
    moves = {move.id: move for move in (*own, *(offered_moves(page.state) if page.viewer.is_gm else ()))}.values()
    words = loosely(query.get("q", "")[:MAX_LINE]).split()

    def has_them(move: Move, *texts: str) -> bool:
        return all(word in loosely(" ".join((*move.name.values(), *texts))) for word in words)

    found = sorted((one for one in moves if has_them(one, *one.text.values())), key=lambda one: not has_them(one))
    return {
        "moves": [_button(page, sheet, one) for one in found[:MOST_FOUND]],
        "has_more": len(found) > MOST_FOUND,
        "unable": "",
    }


def move_form(page: OpenPage, query: QueryDict) -> Context:
    if (sheet := page.sheet) is None or sheet.retired:
        raise Http404
    looking, rules = Play.looking_at(page.state, page.seat), rules_of(page.state.settings)
    try:
        move = move_named(looking, sheet, query.get("move", ""), by_a_gm=page.viewer.is_gm) if "move" in query else None
    except Refusal:
        raise Http404 from None
    is_open, stats = leaves_the_stat_open(rules, move), page.context()["sheet"].get("stats", {})
    stat = called(rules.stats, query.get("stat", "")) if is_open else None
    said = {"sheet": sheet} | ({"move": move.id} if move else {}) | ({"stat": stat.id} if stat else {})
    return {
        "move": move,
        "title": in_readers_language(move.name) if move else name_of(stat) if stat else rules.formula,
        "stat": move and stat_name(rules, move),
        "outcomes": list(outcomes_of(rules, move)) if move else [],
        "is_rolled": move is None or move.stat != NO_ROLL,
        "open_stats": [(one.id, name_of(one), stats[one.id]) for one in rules.stats if is_open and one.id in stats],
        "chosen": stat.id if stat else "",
        "edges": EDGES,
        "terms": draw_terms(looking, said),
        "action": "own.move" if move else "own.roll",
        "answer": {"private": query.get("audience") == PRIVATE},
    }


def picking(page: OpenPage, query: QueryDict) -> Context:
    offered = page.state.settings.offered(PLAYBOOKS.name) if _hero(page) else ()
    if (row := next((one for one in offered if one["id"] == query.get("playbook")), None)) is None:
        raise Http404
    return playbook_context(page.state, row)


def more(page: OpenPage) -> Context:
    return status(page) | gifts(page) | {"gains": WHAT}


def _help_for(page: OpenPage, other: Sheet) -> list[tuple[int, list[Control]]]:
    sheet, bonus = _hero(page), rules_of(page.state.settings).help
    if sheet is None or not bonus:
        return []
    label = f"{f'{sheet.name}: ' if page.viewer.is_gm else ''}{say(SOURCES['help'])} {signed(bonus)}"
    helped = (roll for roll in page.state.open_rolls(other) if page.viewer.hears(roll) and can_be_helped(roll, sheet))
    return [
        (roll.number, [Control(label, "own.help", {"entry": roll.number, "sheet": sheet.number})]) for roll in helped
    ]


def _help_by_roll(page: OpenPage) -> Iterator[tuple[int, str]]:
    page.state.fetch_open_rolls()
    for other in filter(lambda one: is_character(page, one), page.state.in_play()):
        for roll, buttons in _help_for(page, other):
            yield roll, get_template("parts/offer.html").render({"buttons": buttons})


_HELP = Rows(
    "parts/offers.html", is_character, lambda page, other: {"offers_by_roll": _help_for(page, other)}, ("any roll",)
)
PLAY_PANELS = [
    Panel("status", "own/status.html", status, follows=("focus",)),
    Panel("play", "own/play.html", play, follows=("focus",)),
    Panel("deeds", "own/deeds.html", more, follows=("focus",)),
    Panel("game-controls", "panels/rows.html", follows=("focus",), rows=_HELP, offers=_help_by_roll),
    Panel("tools", "own/tools.html"),
]
PLAY_PAGES = {
    "move": GamePage("own/move.html", move_form, SEATED),
    "playbook": GamePage("own/picking.html", picking, SEATED),
    "find-moves": GamePage("table/find_moves.html", find_moves, SEATED),
}

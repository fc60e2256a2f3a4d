"""The panels that show one marine: the player's page, and the GM's drawer."""

from __future__ import annotations

from campaign.live.common_panels import gear, gifts, party, sheet_form
from campaign.live.panels import Context, Panel, printed
from campaign.live.screen import Screen
from campaign.tarawa.deeds import at_hand, deeds
from campaign.tarawa.figures import figures
from campaign.tarawa.rolls import outlook
from campaign.tarawa.turns.board import CONSEQUENCES, board_of
from rules.dice.odds import percent
from rules.refusal import Refusal
from rules.tarawa import mind, modifiers, rolls
from rules.tarawa.load import MOVEMENTS
from rules.tarawa.modifiers import BY_SITUATION, Declared
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import explain


def _marine(screen: Screen) -> Context:
    return figures(screen.context()["sheet"])


def _group_mates(screen: Screen) -> list[Context]:
    others = (sheet for sheet in screen.state.in_play(screen.group) if sheet is not screen.sheet)
    return [{"id": sheet.number, "name": sheet.name} for sheet in others if screen.viewer.knows(sheet)]


def status(screen: Screen) -> Context:
    assert screen.sheet
    context, all_deeds = _marine(screen), deeds(screen.sheet, rulings(screen.state.settings))
    return context | {"at_hand": at_hand(all_deeds, context["sheet"]["warnings"])}


def _turn_hint(screen: Screen) -> Context:
    """A roll from here counts for the open turn, and would lock him out of options that he has not looked at."""
    assert screen.sheet
    board = board_of(screen.state, screen.group.number)
    if board is None:
        return {}
    place = board.place(screen.sheet).as_seen(by_player=True)
    pick_first = board.turn.count if place.has_options and not place.has_begun else None
    thrown = {"effect": set(place.effect_slots) <= place.luck.keys(), "consequences": CONSEQUENCES in place.luck}
    return {
        "luck_thrown": thrown,
        "turn_id": board.record.number,
        "pick_first": pick_first,
        "answer": {"private": place.answer.private},
    }


def play(screen: Screen) -> Context:
    assert screen.sheet
    marine, scene, unfit = MARINE.read(screen.sheet), screen.group.scene.id, ""
    try:
        modifiers.check_fit(marine, scene)
    except Refusal as refusal:
        unfit = explain(refusal)
    penalties = modifiers.by_situation(marine, scene, rulings(screen.state.settings))
    return {
        **_marine(screen),
        **outlook(screen.state, screen.sheet, Declared("combat", scene)),
        **_turn_hint(screen),
        "luck": [percent(chance) for chance in rolls.luck_odds().values()],
        "movements": MOVEMENTS,
        "mates": _group_mates(screen),
        "penalties": [(source, BY_SITUATION[source], value) for source, value in penalties.items()],
        "can_buy_off": min(marine.shock, marine.condition),
        "unfit": unfit,
    }


def more(screen: Screen) -> Context:
    assert screen.sheet
    stress = screen.context()["sheet"]["stress"]
    sheds = (
        sorted({*range(mind.LEAST_ADRENALINE, min(stress, 30) + 1), stress}) if stress >= mind.LEAST_ADRENALINE else []
    )
    return {
        **_marine(screen),
        **gifts(screen),
        "deeds": deeds(screen.sheet, rulings(screen.state.settings)).values(),
        "sheds": [(points, mind.adrenaline_bonus(points)) for points in sheds],
        "turn_id": _turn_hint(screen).get("turn_id"),
        "can_burn": screen.state.table.day < screen.state.settings["last_day"],
    }


PANELS = [
    Panel("status", "tarawa/status.html", status, follows=("focus",)),
    Panel("play", "tarawa/play.html", play, follows=("focus", "turn", "answer", "counted-roll", "ask")),
    Panel("deeds", "tarawa/deeds.html", more, follows=("focus",)),
    Panel("sheet", "tarawa/sheet.html", lambda screen: sheet_form(screen) | gear(screen), follows=("focus",)),
    party("tarawa/party_row.html", figures),
]
PAGES = {"print": printed("tarawa/print.html", _marine)}

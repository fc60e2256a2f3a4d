from __future__ import annotations

from django.http import QueryDict

from campaign.actions.cast import SHOWN, how_shown
from campaign.engine.actions import GM
from campaign.panels.common import is_character, squad_row
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, Rows
from campaign.panels.several_sheets import several_sheets
from campaign.road.actions.positions import place_of
from campaign.road.panels.enemy_attacks import ATTACKS_ON_CARDS
from campaign.road.panels.player import scene
from campaign.road.panels.sheet_context import figures
from campaign.road.staging import new_foes
from rules.road import shooter as character
from rules.road.harm import KINDS
from rules.road.places import SIDES, THEIRS
from rules.road.shooter import TRACKS
from rules.road.vehicle import DEFECTS
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.others import VEHICLE
from sheets.road.shooter import SHOOTER

FIRE_STAGES = (0, 1, 2, 3)


def row(page: OpenPage, sheet: Sheet) -> Context:
    context = squad_row(page, sheet)
    reminders = character.effects(perks_of(SHOOTER.read(sheet), page.state.settings), "reminder")
    return context | figures(context["sheet"]) | {"reminders": list(reminders)}


def _is_worth_showing(track: Context) -> bool:
    """The board leaves out an enemy's Energy until some of it is gone."""
    return track["name"] != "energy" or bool(track["boxes"].crossed or track["boxes"].lost)


def _foe(page: OpenPage, figured: Context) -> Context:
    view, perks = figured["sheet"], page.state.settings.catalog.rows["perks"]
    return figured | {
        "shown_tracks": [track for track in figured["tracks"] if _is_worth_showing(track)],
        "can_attack": not (view["retired"] or view["down"]) and (view["kind"] != VEHICLE.id or view["side"] == THEIRS),
        "perks": [perks[one] for one in view.get("perks", ()) if one in perks],
    }


def board(page: OpenPage) -> Context:
    state, context = page.state, scene(page)
    foes = [_foe(page, one) for one in (*context["vehicles"], *context["enemies"])]
    carriers = [one["sheet"] for one in context["vehicles"] if not one["sheet"]["retired"]]
    return context | new_foes(state) | {"foes": foes, "carriers": carriers}


def manage(page: OpenPage) -> Context:
    assert page.sheet
    sheet, vehicles = page.sheet, [one for one in page.state.in_play() if one.kind == VEHICLE.id]
    aboard = [one.number for one in vehicles if sheet.number in VEHICLE.read(one).aboard]
    return figures(page.context()["sheet"]) | {
        "kinds": KINDS,
        "all_defects": DEFECTS,
        "shown": SHOWN,
        "now_shown": how_shown(sheet),
        "fire_stages": FIRE_STAGES,
        "vehicles": [(one.number, one.shown_name) for one in vehicles],
        "aboard": aboard[0] if aboard else None,
        "place": place_of(page.state, sheet),
        "sides": SIDES,
    }


def _several(page: OpenPage, query: QueryDict) -> Context:
    tracks = {name: TRACKS[name] for name in ("health", "energy", "morale")}
    return several_sheets(page, query) | {"kinds": KINDS, "tracks": tracks}


GM_PAGES = {"several": GamePage("road/several_sheets.html", _several)}
GM_PANELS = [
    Panel("squad", "road/squad.html", roles=GM, rows=Rows("road/squad_row.html", is_character, row)),
    Panel("board", "road/board.html", board, roles=GM, follows=("sheet",)),
    Panel("game-manage", "road/manage.html", manage, roles=GM, follows=("focus",)),
    ATTACKS_ON_CARDS,
]

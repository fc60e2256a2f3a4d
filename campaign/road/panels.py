"""The panels that show one sheet, and the player's view of the scene."""

from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.engine.actions import PLAYER
from campaign.engine.play import Play
from campaign.engine.rolls import Control
from campaign.live.common_panels import gear, gifts, party, sheet_form
from campaign.live.panels import Context, Panel, printed
from campaign.live.screen import Screen
from campaign.road.changing import help_cost
from campaign.road.declaring import moves_for, skills_for
from campaign.road.figures import crew, figures
from campaign.road.made import MoveRolls, energy_note
from campaign.road.move_form import MOVE_FORM, as_last_time, weigh
from rules.road import moves
from rules.road import shooter as character
from rules.road.weapons import RANGES
from rules.text import signed
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import LEARNED, SHOOTER


def _character(screen: Screen) -> Sheet | None:
    return screen.sheet if screen.sheet and screen.sheet.kind == SHOOTER.id and not screen.sheet.retired else None


def status(screen: Screen) -> Context:
    context = figures(screen.context()["sheet"])
    if (sheet := _character(screen)) is None:
        return context
    shooter, scene = SHOOTER.read(sheet), screen.group.scene.id
    trap_move = next((move.id for move in moves_for(screen.state, shooter) if move.unskilled), None)
    return context | {
        "character": True,
        "holds": [hold for hold in shooter.holds if hold.scene == scene],
        "bonuses": [bonus for bonus in shooter.bonuses if bonus.scene == scene],
        "traps": shooter.traps if trap_move else (),
        "trap_move": trap_move,
    }


def play(screen: Screen) -> Context:
    if (sheet := _character(screen)) is None:
        return {}
    looking = Play.looking_at(screen.state, screen.seat)
    rolled = (move for move in moves_for(looking, SHOOTER.read(sheet)) if move.stat != "no-roll")
    listed = [{"row": move, **weigh(looking, sheet, as_last_time(looking, sheet, move, {})[1])} for move in rolled]
    return {"moves": listed, "unable": listed[0]["cause"] if listed and all("cause" in one for one in listed) else ""}


def more(screen: Screen) -> Context:
    if (sheet := _character(screen)) is None:
        return {}
    shooter, scene = SHOOTER.read(sheet), screen.group.scene.id
    rewards = character.effects(perks_of(shooter, screen.state.settings), "bonus")
    return {
        **status(screen),
        **gifts(screen),
        "set_ahead": [skill for skill in skills_for(screen.state, shooter) if skill.set_ahead],
        "rewards": [perk for perk, effect in rewards if not character.is_spent(shooter, perk, effect, scene)],
    }


def sheet_page(screen: Screen) -> Context:
    view, settings = screen.context()["sheet"], screen.state.settings
    context = sheet_form(screen) | gear(screen)
    if view["kind"] != SHOOTER.id:
        return context
    learned = []
    for kind, label in LEARNED.items():
        offered = settings.offered(kind)
        rows = [row for row in settings.catalog.rows[kind].values() if row["id"] in view[kind] or row in offered]
        learned.append((kind, label, [(row, row["id"] in view[kind]) for row in rows], context["fields"][kind][3]))
    return context | {"learned": learned}


def help_offers(screen: Screen) -> Context:
    """The buttons for the sheet on show, on other people's open rolls."""
    state, sheet, cost = screen.state, _character(screen), help_cost(screen.state)
    if sheet is None or cost is None:
        return {}
    state.fetch_open_rolls()
    note, why_not = energy_note(state, sheet, cost)
    offers = []
    for roll in (roll for other in state.in_play() if other is not sheet for roll in state.open_rolls(other)):
        if (
            roll.kind == MoveRolls.id
            and screen.viewer.hears(roll)
            and roll.state["roll"]["dice"]
            and sheet.number not in roll.state["helpers"]
        ):
            arguments = {"entry": roll.number, "sheet": sheet.number}
            ways = ((_("Help"), "road.help", moves.HELP), (_("Hinder"), "road.hinder", moves.HINDRANCE))
            whose = f"{sheet.name}: " if screen.viewer.is_gm else ""
            offers.append(
                (
                    roll.number,
                    [Control(f"{whose}{label} {signed(by)}", do, arguments, note, why_not) for label, do, by in ways],
                )
            )
    return {"offers": offers}


def scene(screen: Screen) -> Context:
    known = [sheet for sheet in screen.state.sheets if screen.viewer.knows(sheet)]
    state = screen.group.state
    return {
        "enemies": [figures(screen.view(sheet)) for sheet in known if sheet.kind == ENEMY.id],
        "vehicles": [figures(screen.view(sheet)) | crew(screen, sheet) for sheet in known if sheet.kind == VEHICLE.id],
        "range": state.get("range"),
        "range_name": RANGES.get(state.get("range") or ""),
        "night": state.get("night"),
    }


def sheet_in_print(screen: Screen) -> Context:
    view, rows = screen.context()["sheet"], screen.state.settings.catalog.rows
    learned = [
        (label, [rows[kind][one] for one in view.get(kind, ()) if one in rows[kind]]) for kind, label in LEARNED.items()
    ]
    ammo = [
        (one["name"], "☐" * one["left"] + "☒" * (one["ammo"] - one["left"])) for one in view["weapons"] if one["ammo"]
    ]
    return figures(view) | {"learned": learned, "ammo": ammo}


PANELS = [
    Panel("status", "road/status.html", status, follows=("focus",)),
    Panel("play", "road/play.html", play, follows=("focus", "ask")),
    Panel("deeds", "road/deeds.html", more, follows=("focus",)),
    Panel("sheet", "road/sheet.html", sheet_page, follows=("focus",)),
    Panel("game-controls", "road/help.html", help_offers, follows=("focus", "any roll")),
    Panel("game-tab", "road/scene.html", scene, roles=PLAYER),
    Panel("tools", "parts/roll_dialog.html"),
    party("road/party_row.html", figures),
]
PAGES = {"move": MOVE_FORM, "print": printed("road/print.html", sheet_in_print)}

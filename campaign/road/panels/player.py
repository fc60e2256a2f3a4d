from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import Http404, QueryDict
from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from campaign.engine.actions import PLAYER, SEATED
from campaign.engine.play import Play
from campaign.engine.rolls import Control
from campaign.panels.catalog_search import LONGEST_LIST, MOST_FOUND, Offer, search_page
from campaign.panels.common import gear, gifts, is_character, party, sheet_form
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, Rows, printed
from campaign.panels.shared_screen import SCREEN
from campaign.road.actions.declaration import moves_for, skills_for
from campaign.road.actions.move_card import MoveRolls
from campaign.road.actions.move_preview import weigh
from campaign.road.actions.move_questions import as_last_time
from campaign.road.actions.prices import energy_note, energy_promise
from campaign.road.actions.roll_changes import help_cost
from campaign.road.actions.sheet_facts import at_hand
from campaign.road.actions.vehicles import is_the_other_sides, why_not_board
from campaign.road.panels.enemy_attacks import ATTACK_DIALOG
from campaign.road.panels.move_form import MOVE_FORM
from campaign.road.panels.road import road
from campaign.road.panels.sheet_context import crew, figures
from rules.catalog import snapshot
from rules.catalog.models import in_readers_language
from rules.catalog.rows import Values
from rules.refusal import Refusal
from rules.road import moves
from rules.road import shooter as character
from rules.road.rows import MoveRow
from rules.road.statuses import AIMING
from rules.road.weapons import CHASES, RANGES
from rules.text import loosely, signed
from sheets.fields import MAX_LINE
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.gear import LEARNED, describe
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER
from sheets.words import why_not

MOVE_GROUPS = {
    "fight": pgettext_lazy("moves", "Fight"),
    "drive": pgettext_lazy("moves", "Drive"),
    "talk": pgettext_lazy("moves", "Talk"),
    "wits": pgettext_lazy("moves", "Wits"),
}
MOST_MOVES = 30
_GROUP_OF_KIND = {"shot": "fight", "melee": "fight", "driving": "drive", "ram": "drive", "social": "talk"}


class Learned(NamedTuple):
    """This stands for a character's skills, or for their perks."""

    kind: str
    label: Any
    rows: list[tuple[dict[str, Any], bool]]  # each row of the catalog, and whether the character has it
    locked: bool
    is_long: bool = False  # then only those that are held are listed


def _character(page: OpenPage) -> Sheet | None:
    return page.sheet if page.sheet and page.sheet.kind == SHOOTER.id and not page.sheet.retired else None


def status(page: OpenPage) -> Context:
    context = figures(page.context()["sheet"])
    if (sheet := _character(page)) is None:
        return context
    shooter, scene = SHOOTER.read(sheet), page.group.scene.id
    trap_move = next((move.id for move in moves_for(page.state, shooter) if move.unskilled), None)
    return context | {
        "character": True,
        "holds": [hold for hold in shooter.holds if hold.scene == scene],
        "bonuses": [bonus for bonus in shooter.bonuses if bonus.scene == scene],
        "traps": shooter.traps if trap_move else (),
        "trap_move": trap_move,
    }


def _button(looking: Play, sheet: Sheet, move: MoveRow, **given: Any) -> Context:
    said = as_last_time(looking, sheet, move, given)[1]
    return weigh(looking, sheet, said) | {
        "id": "-".join(map(str, (move.id, *given.values()))),
        "query": urlencode({"sheet": sheet.number, "move": move.id, **given}),
        "group": _GROUP_OF_KIND.get(move.kind, "wits"),
        "name": in_readers_language(move.name),
        "when": in_readers_language(move.text),
        "target": looking.get(Sheet, said.get("target")),
    }


def _skill_buttons(looking: Play, sheet: Sheet, move: MoveRow) -> Iterator[Context]:
    """A thrown weapon has its own button, and so has a known skill that acts on someone or something."""
    shooter = SHOOTER.read(sheet)
    skills = skills_for(looking, shooter)
    throwing = next((skill for skill in skills if skill.reach), None)
    missiles = {in_readers_language(one.name): one for one in at_hand(looking, sheet) if one.kind == "thrown"}
    for name, missile in missiles.items():
        if throwing:
            button = _button(looking, sheet, move, skill=throwing.id, weapon=missile.id)
            yield button | {"group": "fight", "name": _("Throw: {item}").format(item=name), "when": describe(missile)}
    for skill in (one for one in skills if one.target and not one.reach and one.id in shooter.skills):
        button, name = _button(looking, sheet, move, skill=skill.id), in_readers_language(skill.name)
        if skill.target == "vehicle" and button["target"]:
            name += f": {button['target'].shown_name}"
        yield button | {"name": name, "when": in_readers_language(skill.text)}


def _at_hand(looking: Play, moves: list[MoveRow]) -> list[MoveRow]:
    """Each button's odds are worked out for every change to the sheet, so a long list of house moves is searched."""
    if len(moves) <= MOST_MOVES:
        return moves
    on_the_server = snapshot.current().rows["moves"]
    return [move for move in moves if move.granted or move.id in on_the_server][:MOST_MOVES]


def find_moves(page: OpenPage, query: QueryDict) -> Context:
    if (sheet := _character(page)) is None:
        raise Http404
    looking, words = Play.looking_at(page.state, page.seat), loosely(query.get("q", "")[:MAX_LINE]).split()
    rolled = (move for move in moves_for(looking, SHOOTER.read(sheet)) if move.stat != "no-roll")
    found = [move for move in rolled if all(word in loosely(" ".join(move.name.values())) for word in words)]
    moves = [_button(looking, sheet, move) for move in found[:MOST_FOUND]]
    return {"moves": moves, "has_more": len(found) > MOST_FOUND, "unable": ""}


def play(page: OpenPage) -> Context:
    if (sheet := _character(page)) is None:
        return {}
    looking = Play.looking_at(page.state, page.seat)
    rolled = [move for move in moves_for(looking, SHOOTER.read(sheet)) if move.stat != "no-roll"]
    listed = [_button(looking, sheet, move) for move in _at_hand(looking, rolled)]
    for move in [move for move in rolled if move.unskilled][:1]:
        listed += _skill_buttons(looking, sheet, move)
    groups = [(name, label, [one for one in listed if one["group"] == name]) for name, label in MOVE_GROUPS.items()]
    return {
        "groups": [group for group in groups if group[2]],
        "has_more": len(rolled) > MOST_MOVES,
        "unable": listed[0]["cause"] if listed and all("cause" in one for one in listed) else "",
    }


def more(page: OpenPage) -> Context:
    if (sheet := _character(page)) is None:
        return {}
    shooter, scene = SHOOTER.read(sheet), page.group.scene.id
    rewards = character.effects(perks_of(shooter, page.state.settings), "bonus")
    unspent = (perk for perk, effect in rewards if not character.is_spent(shooter, perk, effect, scene))
    return {
        **status(page),
        **gifts(page),
        "set_ahead": [skill for skill in skills_for(page.state, shooter) if skill.set_ahead],
        "reward": next(unspent, None),
        "is_aiming": sheet.has_status(AIMING),
        "cannot_aim": why_not(character.act, shooter, perks_of(shooter, page.state.settings)),
    }


def sheet_page(page: OpenPage) -> Context:
    view, settings = page.context()["sheet"], page.state.settings
    context = sheet_form(page) | gear(page) | {"tracks": figures(view)["tracks"]}
    learned = []
    for kind, label in (one for one in LEARNED.items() if one[0] in context["fields"]):
        offered = {row["id"] for row in settings.offered(kind)}
        is_long = len(offered) > LONGEST_LIST
        listed = {*view[kind], *(() if is_long else offered)}
        ticked = [(row, one in view[kind]) for one, row in settings.catalog.rows[kind].items() if one in listed]
        learned.append(Learned(kind, label, ticked, context["fields"][kind].disabled, is_long))
    return context | {"learned": learned}


def _search_of(kind: str) -> GamePage:
    def not_yet_learned(page: OpenPage, sheet: Sheet) -> list[Values]:
        held = page.view(sheet).get(kind, ())
        return [row for row in page.state.settings.offered(kind) if row["id"] not in held]

    def offer(page: OpenPage, sheet: Sheet, row: Values) -> Offer:
        return Offer("sheet.set", {f"changes.{kind}.0.value": row["id"]}, in_readers_language(row["text"]))

    return search_page(not_yet_learned, offer)


def help_offers(page: OpenPage) -> Context:
    """The sheet on show gets buttons on other people's open rolls."""
    page.state.fetch_open_rolls()
    return {"offers_by_roll": [one for other in page.state.in_play() for one in _help_for(page, other)]}


def _help_for(page: OpenPage, other: Sheet) -> list[tuple[int, list[Control]]]:
    state, sheet, cost = page.state, _character(page), help_cost(page.state)
    if sheet is None or cost is None or other is sheet or not (rolls := state.open_rolls(other)):
        return []
    note, why_not = energy_note(state, sheet, cost)
    shooter, promise = SHOOTER.read(sheet), energy_promise(state, sheet, cost)
    try:
        character.act(shooter, perks_of(shooter, state.settings))
    except Refusal:
        why_not = why_not or _("cannot act")
    offers = []
    for roll in rolls:
        if (
            roll.kind == MoveRolls.id
            and page.viewer.hears(roll)
            and roll.state["roll"]["dice"]
            and sheet.number not in roll.state.get("helpers", ())
        ):
            arguments = {"entry": roll.number, "sheet": sheet.number, **promise}
            ways = ((_("Help"), "road.help", moves.HELP), (_("Hinder"), "road.hinder", moves.HINDRANCE))
            whose = f"{sheet.name}: " if page.viewer.is_gm else ""
            offers.append(
                (
                    roll.number,
                    [Control(f"{whose}{label} {signed(by)}", do, arguments, note, why_not) for label, do, by in ways],
                )
            )
    return offers


def _help_by_roll(page: OpenPage) -> Iterator[tuple[int, str]]:
    for roll, buttons in help_offers(page).get("offers_by_roll", ()):
        yield roll, get_template("parts/offer.html").render({"buttons": buttons})


def _vehicle(page: OpenPage, vehicle: Sheet) -> Context:
    """A vehicle comes with what the sheet on show may do about it."""
    view, aboard = page.view(vehicle), crew(page, vehicle)
    revealed = bool(view.get("revealed"))
    is_theirs = page.sheet is not None and is_the_other_sides(page.state, vehicle, page.sheet)
    return {
        **figures(view),
        **aboard,
        "in_reach": page.sheet is not None and not page.sheet.retired and not vehicle.retired,
        "cannot_board": why_not_board(page.state, page.seat, page.sheet, vehicle) if page.sheet and revealed else "",
        "can_drive": revealed and not is_theirs and aboard["own_place"] != "driver",
        "can_ride": revealed and aboard["own_place"] != "passenger",
        "cargo": list(zip(view["gear_ids"], view["gear"], strict=True)) if revealed else [],
    }


def scene(page: OpenPage) -> Context:
    known = [sheet for sheet in page.state.sheets if page.viewer.knows(sheet)]
    state = page.group.state
    return road(page) | {
        "enemies": [figures(page.view(sheet)) for sheet in known if sheet.kind == ENEMY.id],
        "vehicles": [_vehicle(page, sheet) for sheet in known if sheet.kind == VEHICLE.id],
        "range": state.get("range"),
        "ranges": RANGES,
        "chase": CHASES.get(state.get("range") or ""),
        "night": state.get("night"),
    }


def stage(page: OpenPage) -> Context:
    context = scene(page)
    return context | {"bystanders": [one for one in context["off_the_road"] if one["sheet"]["kind"] != SHOOTER.id]}


def sheet_in_print(page: OpenPage) -> Context:
    view, rows = page.context()["sheet"], page.state.settings.catalog.rows
    learned = [
        (label, [rows[kind][one] for one in view.get(kind, ()) if one in rows[kind]]) for kind, label in LEARNED.items()
    ]
    return figures(view) | {"learned": learned}


PANELS = [
    Panel("status", "road/status.html", status, follows=("focus",)),
    Panel("play", "road/play.html", play, follows=("focus", "ask")),
    Panel("deeds", "road/deeds.html", more, follows=("focus",)),
    Panel("sheet", "road/sheet.html", sheet_page, follows=("focus",)),
    Panel(
        "game-controls",
        "panels/rows.html",
        follows=("focus",),
        rows=Rows(
            "parts/offers.html",
            is_character,
            lambda page, other: {"offers_by_roll": _help_for(page, other)},
            follows=("any roll",),
        ),
        offers=_help_by_roll,
    ),
    Panel("stage", "road/stage.html", stage, roles=SCREEN),
    Panel("game-tab", "road/scene.html", scene, roles=PLAYER),
    Panel("tools", "parts/roll_dialog.html"),
    party("road/party_row.html", figures),
]
PAGES = {
    "move": MOVE_FORM,
    "find-moves": GamePage("table/find_moves.html", find_moves, SEATED),
    "attack": ATTACK_DIALOG,
    "print": printed("road/print.html", sheet_in_print),
    **{f"find-{kind}": _search_of(kind) for kind in LEARNED},
}

"""The panels that every game's pages have."""

from __future__ import annotations

from collections.abc import Callable
from urllib.parse import urlencode

from campaign.actions.gear import gear_rows, takes_gear
from campaign.engine.actions import PLAYER
from campaign.engine.asks import asked_of
from campaign.engine.rolls import ROLL_KINDS
from campaign.games import CHARACTER
from campaign.live.panels import Context, Panel, Rows
from campaign.live.screen import Screen
from campaign.log.cards import group_name
from campaign.viewer import PRIVATE
from rules import style
from rules.catalog.models import in_readers_language
from rules.refusal import Refusal
from rules.scene import DANGERS
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet
from sheets.words import explain


def groups(screen: Screen) -> list[Context]:
    """Nothing while the party is all together."""
    every = screen.state.groups
    return [
        {"id": one.number, "name": group_name(one.name), "shown": one is screen.group} for one in every if every[1:]
    ]


def scene(screen: Screen) -> Context:
    view = screen.state.view_scene(screen.group, screen.viewer)
    return {
        "scene": view,
        "group": screen.group.number,
        "danger": DANGERS[view["danger"]],
        "hint": screen.state.game.danger_hints.get(view["danger"]),
        "dangers": DANGERS,
        "groups": groups(screen),
        "clock": screen.state.game.clock(screen.group) if screen.state.game.clock else "",
    }


def switcher(screen: Screen) -> Context:
    held = screen.state.find(Sheet, seat=screen.seat.number)
    return {"held": [{"id": sheet.number, "name": sheet.name, "retired": sheet.retired} for sheet in held]}


def controls(screen: Screen, sheet: Sheet) -> Context:
    rolls = []
    for roll in screen.state.open_rolls(sheet):
        kind = ROLL_KINDS[roll.kind]
        rulings = list(kind.rulings(roll)) if screen.viewer.is_gm else []
        form = kind.form(screen.state, sheet, roll, gm=screen.viewer.is_gm)
        buttons = list(kind.controls(screen.state, sheet, roll))
        buttons += kind.for_the_gm(screen.state, sheet, roll) if screen.viewer.is_gm else ()
        rolls.append((roll.number, buttons, rulings, form))
    return {"rolls": rolls}


def is_character(screen: Screen, sheet: Sheet) -> bool:
    return sheet.kind == CHARACTER and screen.viewer.knows(sheet)


def is_own(screen: Screen, sheet: Sheet) -> bool:
    return screen.viewer.controls(sheet)


def gifts(screen: Screen) -> Context:
    others = [sheet for sheet in screen.state.in_play() if sheet is not screen.sheet and is_character(screen, sheet)]
    return {"comrades": [{"id": sheet.number, "name": sheet.name} for sheet in others]}


def sheet_form(screen: Screen) -> Context:
    assert screen.sheet
    kind, view = screen.state.kind_of(screen.sheet), screen.context()["sheet"]
    locked = kind.build if view["locked"] and not screen.viewer.is_gm else frozenset()
    fields = {**COMMON_FIELDS, **kind.fields}
    return {
        "prefix": f"sheet-{view['id']}",
        "fields": {name: (name, field, view[name], name in locked) for name, field in fields.items()},
    }


def squad_row(screen: Screen, sheet: Sheet) -> Context:
    """What any game's row on the dashboard needs."""
    try:
        style.award(sheet.style, screen.state.group_of(sheet).scene)
    except Refusal as refusal:
        return {"sheet": screen.view(sheet), "no_award": explain(refusal)}
    return {"sheet": screen.view(sheet)}


def gear(screen: Screen) -> Context:
    assert screen.sheet
    state, kind = screen.state, screen.state.kind_of(screen.sheet)
    near = (sheet for sheet in state.in_play(screen.group) if sheet is not screen.sheet and screen.viewer.knows(sheet))
    rows = gear_rows(state)
    return {
        "items": [
            (one.id, in_readers_language(one.name), kind.describe_item(one)) for one in kind.read(screen.sheet).gear
        ],
        "takers": [(sheet.number, sheet.name) for sheet in near if takes_gear(state, sheet)],
        "catalog": [(row, kind.describe_row(row)) for row in rows],
        "item_fields": [
            (name, field, "" if field.initial is None else field.initial) for name, field in kind.item_fields.items()
        ],
    }


def party(template: str, figures: Callable[[Context], Context]) -> Panel:
    """The characters, as a player sees them. `figures` makes a row's context from a sheet's view."""
    rows = Rows(template, is_character, lambda screen, sheet: figures(screen.view(sheet)), follows=("any sheet",))
    return Panel("party", "panels/party.html", roles=PLAYER, rows=rows)


def asked(screen: Screen) -> Context:
    """The rolls that the GM awaits from this seat's sheets."""
    state, awaited = screen.state, []
    for sheet in state.find(Sheet, seat=screen.seat.number):
        for _record, ask, roll in asked_of(state, sheet):
            whose = {"sheet": sheet.number} | ({"audience": PRIVATE} if ask.private else {})
            ways = [(way, urlencode(way.given | whose), way.odds and way.odds(state, sheet)) for way in roll.ways]
            awaited.append({"sheet": sheet.number, "name": sheet.name, "ask": ask, "ways": ways})
    return {"awaited": awaited, "several": len(screen.viewer.sheets) > 1}


def advice(screen: Screen) -> Context:
    assert screen.sheet
    kind = screen.state.kind_of(screen.sheet)
    body, blank = kind.read(screen.sheet), kind.new(screen.state.settings)
    return {
        "is_blank": not screen.sheet.locked and all(getattr(body, one) == getattr(blank, one) for one in kind.build)
    }


COMMON_PANELS = [
    Panel("advice", "panels/advice.html", advice, roles=PLAYER, follows=("focus",)),
    Panel("scene", "panels/scene.html", scene, roles=PLAYER),
    Panel("switcher", "panels/switcher.html", switcher, roles=PLAYER),
    Panel("asked", "panels/asked.html", asked, roles=PLAYER, follows=("ask", "sheet")),
    Panel("sheet-tools", "parts/sheet_tools.html", follows=("focus",)),
    Panel("composer", "panels/composer.html"),
    Panel(
        "controls",
        "panels/rows.html",
        rows=Rows("panels/controls.html", is_own, controls, follows=("sheet", "roll")),
    ),
]

"""Every game's pages have these panels."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.template.loader import get_template

from campaign.actions.gear import gear_rows
from campaign.actions.money import currency_of, has_a_purse
from campaign.core.games import CHARACTER
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import PLAYER
from campaign.engine.asks import asked_of
from campaign.engine.rolls import ROLL_KINDS
from campaign.log.cards import group_name
from campaign.panels.catalog_search import LONGEST_LIST
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel, Rows
from rules import style
from rules.refusal import Refusal
from rules.scene import DANGERS
from sheets.gear import with_its_count
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet
from sheets.words import explain, why_not


class FieldSpec(NamedTuple):
    """The `field` tag draws an input from this."""

    name: str
    field: forms.Field
    value: Any
    disabled: bool = False


def groups(page: OpenPage) -> list[Context]:
    """The list is empty while the party is all together."""
    every = page.state.groups
    return [{"id": one.number, "name": group_name(one.name), "shown": one is page.group} for one in every if every[1:]]


def scene(page: OpenPage) -> Context:
    view = page.state.view_scene(page.group, page.viewer)
    return {
        "scene": view,
        "group": page.group.number,
        "danger": DANGERS[view["danger"]],
        "shows_danger": page.state.game.shows_danger(view["danger"]),
        "hint": page.state.game.danger_hints.get(view["danger"]),
        "dangers": DANGERS,
        "groups": groups(page),
        "day": page.state.day_in(page.group),
        "clock": page.state.game.clock(page.group) if page.state.game.clock else "",
    }


def switcher(page: OpenPage) -> Context:
    held = page.state.find(Sheet, seat=page.seat.number)
    has_successor = any(not sheet.retired for sheet in held)
    return {
        "held": [{"id": sheet.number, "name": sheet.name, "retired": sheet.retired} for sheet in held],
        "signs_as_the_dead": has_successor and any(sheet.retired and sheet.name == page.seat.name for sheet in held),
    }


def controls(page: OpenPage, sheet: Sheet) -> Context:
    rolls = []
    for roll in page.state.open_rolls(sheet):
        kind = ROLL_KINDS[roll.kind]
        rulings = list(kind.rulings(roll)) if page.viewer.is_gm else []
        form = kind.form(page.state, sheet, roll, gm=page.viewer.is_gm)
        buttons = list(kind.controls(page.state, sheet, roll))
        buttons += kind.for_the_gm(page.state, sheet, roll) if page.viewer.is_gm else ()
        rolls.append((roll.number, buttons, rulings, form))
    return {"rolls": rolls}


def _controls_by_roll(page: OpenPage) -> Iterator[tuple[int, str]]:
    page.state.fetch_open_rolls()
    for sheet in filter(page.viewer.controls, page.state.sheets):
        for roll, buttons, rulings, form in controls(page, sheet)["rolls"]:
            yield roll, get_template("parts/offer.html").render({"buttons": buttons, "rulings": rulings, "form": form})


def is_character(page: OpenPage, sheet: Sheet) -> bool:
    return sheet.kind == CHARACTER and page.viewer.knows(sheet)


def is_own(page: OpenPage, sheet: Sheet) -> bool:
    return page.viewer.controls(sheet)


def gifts(page: OpenPage) -> Context:
    in_sight = filter(page.viewer.sees, page.state.in_play())
    others = [sheet for sheet in in_sight if sheet is not page.sheet and is_character(page, sheet)]
    can_give = page.sheet is not None and not page.sheet.retired
    return {"comrades": [{"id": sheet.number, "name": sheet.name} for sheet in others if can_give]}


def _excess(page: OpenPage, sheet: Sheet) -> list[str]:
    kind = page.state.kind_of(sheet)
    return kind.tell(kind.excess(kind.read(sheet), page.state.settings))


def sheet_form(page: OpenPage) -> Context:
    assert page.sheet
    kind, view = page.state.kind_of(page.sheet), page.context()["sheet"]
    locked = kind.build if view["locked"] and not page.viewer.is_gm else frozenset()
    # The portrait, the notes and the bio have a panel of their own.
    fields = {"name": COMMON_FIELDS["name"], "notes": COMMON_FIELDS["notes"], **kind.fields}
    return {
        "prefix": f"sheet-{view['id']}",
        "excess": _excess(page, page.sheet),
        "may_build": kind.id == CHARACTER and not (view["retired"] or view["locked"]),
        "is_blank": kind.is_blank(kind.read(page.sheet), page.state.settings),
        "fields": {name: FieldSpec(name, field, view[name], name in locked) for name, field in fields.items()},
    }


def squad_row(page: OpenPage, sheet: Sheet) -> Context:
    """Any game's row on the dashboard needs these values."""
    context = {"sheet": page.view(sheet), "excess": [] if sheet.locked else _excess(page, sheet)}
    try:
        style.award(sheet.style, page.state.group_of(sheet).scene)
    except Refusal as refusal:
        return context | {"no_award": explain(refusal)}
    return context


def gear(page: OpenPage) -> Context:
    assert page.sheet
    return gear_of(page, page.sheet)


def gear_of(page: OpenPage, sheet: Sheet) -> Context:
    state, kind = page.state, page.state.kind_of(sheet)
    rows = gear_rows(state)
    return {
        "currency": currency_of(state) if has_a_purse(state, sheet) else "",
        "items": [(one.id, with_its_count(one), kind.describe_briefly(one)) for one in kind.read(sheet).gear],
        "catalog": [(row, kind.describe_row(row)) for row in rows] if len(rows) <= LONGEST_LIST else [],
        "catalog_is_long": len(rows) > LONGEST_LIST,
        "item_fields": [
            (name, field, "" if field.initial is None else field.initial)
            for name, field in kind.item_form(state.settings).items()
        ],
    }


def party(template: str, figures: Callable[[Context], Context]) -> Panel:
    """A player sees the characters in this panel. `figures` makes a row's context from a sheet's view."""
    rows = Rows(
        template, is_character, lambda page, sheet: figures(page.view(sheet)), follows=("any sheet", "any figures")
    )
    return Panel("party", "panels/party.html", roles=PLAYER, rows=rows)


def asked(page: OpenPage) -> Context:
    """The GM awaits these rolls from this seat's sheets."""
    state, awaited = page.state, []
    for sheet in state.find(Sheet, seat=page.seat.number):
        for _record, ask, roll in asked_of(state, sheet):
            whose = {"sheet": sheet.number} | ({"audience": PRIVATE} if ask.private else {})
            ways = [(way, urlencode(way.given | whose), way.odds and way.odds(state, sheet)) for way in roll.ways]
            cannot = why_not(roll.check, state, sheet)
            instead = [
                replace(one, arguments=one.arguments | whose) for one in roll.instead(state, sheet) if not cannot
            ]
            terms = {"ask": ask, "ways": ways, "instead": instead, "cannot": cannot}
            awaited.append({"sheet": sheet.number, "name": sheet.name, **terms})
    return {"awaited": awaited, "several": len(page.viewer.sheets) > 1}


def advice(page: OpenPage) -> Context:
    assert page.sheet
    kind = page.state.kind_of(page.sheet)
    is_blank = not page.sheet.locked and kind.is_blank(kind.read(page.sheet), page.state.settings)
    return {"blank_sheet": is_blank and page.sheet.number}


def composer(page: OpenPage) -> Context:
    """A player's open line already stays in a closed group. The GM's has no sheet to keep it there."""
    return {
        "group": page.group.number,
        "has_groups": len(page.state.groups) > 1,
        "starts_on_group": page.viewer.is_gm and page.state.groups_are_closed,
    }


COMMON_PANELS = [
    Panel("advice", "panels/advice.html", advice, roles=PLAYER, follows=("focus",)),
    Panel("scene", "panels/scene.html", scene, roles=PLAYER),
    Panel("switcher", "panels/switcher.html", switcher, roles=PLAYER),
    Panel("asked", "panels/asked.html", asked, roles=PLAYER, follows=("ask", "sheet")),
    Panel(
        "sheet-tools",
        "parts/sheet_tools.html",
        lambda page: {"can_propose": page.state.kinds_to_propose},
        follows=("focus",),
    ),
    Panel("composer", "panels/composer.html", composer),
    Panel(
        "controls",
        "panels/rows.html",
        rows=Rows("panels/controls.html", is_own, controls, follows=("sheet", "roll")),
        offers=_controls_by_roll,
    ),
]

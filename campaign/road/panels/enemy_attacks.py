"""The GM has buttons for enemies' attacks on the cards that call for one, and in each enemy's dialog."""

from __future__ import annotations

from collections.abc import Iterator

from django.http import Http404, QueryDict
from django.template.loader import get_template

from campaign.engine.actions import GM
from campaign.engine.misses import waiting_misses
from campaign.engine.rolls import Control
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel
from campaign.road.actions.enemy_attacks import attack_button, attacks_on, in_danger, plan_attack
from campaign.road.actions.move_questions import SPEEDS
from campaign.road.actions.positions import carrier_of, nearest_first, side_of
from campaign.road.actions.sheet_facts import at_hand
from campaign.road.actions.waiting_harm import DANGERS
from rules.catalog.models import in_readers_language
from rules.road.places import NOBODY
from rules.road.weapons import FISTS
from sheets.fields import number_in
from sheets.models import Sheet
from sheets.road.others import VEHICLE
from sheets.road.shooter import SHOOTER


def _offers(page: OpenPage) -> list[tuple[int, list[Control]]]:
    state = page.state
    missed = [(sheet, roll.number) for roll, sheet in waiting_misses(state)]
    exposed = [(sheet, DANGERS.read(record).roll) for record, sheet in in_danger(state)]
    return [(roll, attacks_on(state, sheet, roll)) for sheet, roll in (*missed, *exposed)]


def _by_roll(page: OpenPage) -> Iterator[tuple[int, str]]:
    for roll, buttons in _offers(page):
        yield roll, get_template("parts/offer.html").render({"buttons": buttons})


def _dialog(page: OpenPage, query: QueryDict) -> Context:
    state = page.state
    enemy = state.get(Sheet, number_in(query.get("enemy")))
    if enemy is None or enemy.kind == SHOOTER.id:
        raise Http404
    others = [one for one in state.in_play() if side_of(state, one) != side_of(state, enemy)]
    others = [one for one in others if not (one.hidden and side_of(state, one) == NOBODY)]
    if enemy.kind == VEHICLE.id:
        on_foot_or_cars = [one for one in nearest_first(state, enemy, others) if not carrier_of(state, one)]
        rammed = {one.number: one.shown_name for one in sorted(on_foot_or_cars, key=lambda one: one.kind != VEHICLE.id)}
        return {"name": enemy.shown_name, "vehicle": enemy.number, "targets": rammed, "speeds": SPEEDS}
    targets = sorted(nearest_first(state, enemy, others), key=lambda one: one.kind != SHOOTER.id)
    weapons = [item for item in at_hand(state, enemy) if item.kind != "item"]
    sections = []
    for weapon in weapons or [FISTS]:
        named = {} if weapon is FISTS else {"weapon": weapon.id}
        attacks = ((one, plan_attack(state, enemy, one, named.get("weapon"))) for one in targets)
        buttons = [attack_button(state, enemy, one, attack, **named) for one, attack in attacks]
        sections.append((in_readers_language(weapon.name), buttons))
    return {"name": enemy.shown_name, "sections": sections, "targets": targets}


ATTACKS_ON_CARDS = Panel(
    "gm-controls",
    "parts/offers.html",
    lambda page: {"offers_by_roll": _offers(page)},
    roles=GM,
    follows=("sheet", "roll", "danger", "miss"),
    offers=_by_roll,
)
ATTACK_DIALOG = GamePage("road/attack.html", _dialog)

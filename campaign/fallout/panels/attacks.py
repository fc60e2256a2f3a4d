"""The base game's fight shows the weapon in hand and action points, and has dialogs for attacks and medicine."""

from __future__ import annotations

from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from campaign.engine.actions import SEATED
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest
from campaign.fallout.actions.action_points import counts_points
from campaign.fallout.actions.attacks import melee_damage, prospects
from campaign.fallout.actions.rolls import Tests
from campaign.models import Roll
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from rules.catalog.models import in_readers_language
from rules.fallout import derived, fight
from rules.fallout.body_parts import PART_NAMES
from rules.fallout.dweller import Item
from sheets.fallout.dweller import DWELLER
from sheets.fields import number_in
from sheets.models import Sheet
from sheets.words import why_not

MOST_PIPS = 20


def name_of(weapon: Item) -> str:
    return in_readers_language(weapon.name) or _("Fists")


def pips(page: OpenPage, sheet: Sheet) -> Context:
    """Action points are shown only while they are counted."""
    if not counts_points(page.state, sheet):
        return {}
    dweller = DWELLER.read(sheet)
    left = fight.action_points_left(dweller)
    marks = "●" * left + "○" * (derived.value_of(dweller, "action_points") - left)
    return {"left": left, "marks": marks[:MOST_PIPS]}


def _why_short(page: OpenPage, sheet: Sheet, cost: int) -> str:
    return why_not(fight.spend, DWELLER.read(sheet), cost) if counts_points(page.state, sheet) else ""


def in_hand(page: OpenPage, sheet: Sheet) -> Context:
    body = page.state.kind_of(sheet).read(sheet)
    weapon = fight.in_hand(body.gear) or fight.FISTS
    medicine: dict[str, list[Item]] = {}
    for item in (one for one in body.gear if one.heals and sheet.kind == DWELLER.id):
        medicine.setdefault(name_of(item), []).append(item)
    return {
        "weapon": weapon,
        "weapon_name": name_of(weapon),
        "melee_damage": melee_damage(page.state, body, weapon),
        "cost": fight.attack_cost(weapon),
        "medicine": [
            (name, items[0].id, len(items), items[0].cost or fight.USUAL_MEDICINE) for name, items in medicine.items()
        ],
        "points": pips(page, sheet),
        "cannot_reload": _why_short(page, sheet, fight.RELOAD),
        "is_acting": page.group.state.get("acting") == sheet.number,
    }


def _last_attack(page: OpenPage, sheet: Sheet) -> Context:
    rolls = Roll.objects.filter(page.viewer.heard(), table=page.state.table, sheet=sheet.number, kind=Tests.id)
    attacks = (state.get("attack") for state in rolls.order_by("-number").values_list("state", flat=True)[:10])
    return next(filter(None, attacks), {})


def _attack_form(page: OpenPage, query: QueryDict) -> Context:
    """The form opens on the last target if that one still stands, and with the same weapon at the last distance."""
    if (sheet := page.sheet) is None:
        raise Http404
    play, body = Play.looking_at(page.state, page.seat), page.state.kind_of(sheet).read(sheet)
    others = [one for one in page.state.in_play() if one is not sheet and page.viewer.knows(one)]
    foes = [one for one in others if one.kind != sheet.kind and not one.body.get("away")]
    standing = [one.number for one in foes if one.body["hp"] and not one.hidden]
    weapons = [*(item for item in body.gear if item.damage), fight.FISTS]
    chosen = fight.in_hand(body.gear) or fight.FISTS
    if sheet.kind != DWELLER.id:
        return {"attacks": _enemy_attacks(play, sheet, weapons[:-1] or weapons, foes)}

    last = _last_attack(page, sheet)
    target = last["target"] if last.get("target") in standing else next(iter(standing), None)
    distance = last.get("distance", 0) if last.get("item") == chosen.id else 0
    said = {"item": chosen.id, "distance": distance} | ({"target": target} if target else {})
    return prospects(play, sheet, said) | {
        "targets": [
            (one.number, one.shown_name, bool(page.view(one).get("down"))) for one in dict.fromkeys(foes + others)
        ],
        "target": target,
        "distance": distance,
        "weapons": [(one.id, name_of(one)) for one in weapons],
        "weapon": chosen.id,
        "parts": PART_NAMES,
        "is_counted": counts_points(page.state, sheet),
    }


def _enemy_attacks(play: Play, sheet: Sheet, weapons: list[Item], targets: list[Sheet]) -> list[Context]:
    """Each attack on each character gets a button."""
    return [
        {
            "id": weapon.id,
            "name": name_of(weapon),
            "damage": weapon.damage,
            "targets": [
                {"id": one.number, "name": one.name, "hp": one.body["hp"]}
                | prospects(play, sheet, {"item": weapon.id, "target": one.number})
                for one in targets
            ],
        }
        for weapon in weapons
    ]


def _medicine_form(page: OpenPage, query: QueryDict) -> Context:
    sheet = page.sheet
    held = DWELLER.read(sheet).gear if sheet and sheet.kind == DWELLER.id else ()
    item = next((one for one in held if one.heals and one.id == number_in(query.get("item"))), None)
    if sheet is None or item is None:
        raise Http404
    cost = item.cost or fight.USUAL_MEDICINE
    patients = sorted((one for one in page.state.in_play() if one.kind == DWELLER.id), key=lambda one: one is not sheet)
    return {
        "item": item,
        "name": name_of(item),
        "promise": preview_digest(item.name),
        "cost": cost if counts_points(page.state, sheet) else 0,
        "cannot": _why_short(page, sheet, cost),
        "patients": [*map(page.view, patients)],
    }


FIGHT_PAGES = {
    "attack": GamePage("fallout/attack.html", _attack_form, roles=SEATED),
    "medicine": GamePage("fallout/medicine.html", _medicine_form, roles=SEATED),
}

"""Reloading, and crossing ammo by hand."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from campaign.log.cards import Card, Values, card
from campaign.road.actions.harm import shooter_of
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from rules.road import shooter as character
from rules.road.weapons import Item
from sheets.fields import Id, Whole
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.shooter import SHOOTER

WEAPON = Id(gettext_lazy("Weapon"))


def _set_ammo(sheet: Sheet, weapon_id: int, by: int | None) -> Item:
    shooter = shooter_of(sheet)
    weapon = lists.item_at(shooter.gear, weapon_id)
    if not weapon.ammo:
        raise Refusal("no_ammo_track", Phrase("This item has no ammo."))
    weapon = replace(weapon, ammo_crossed=0 if by is None else max(0, min(weapon.ammo, weapon.ammo_crossed - by)))
    SHOOTER.write(sheet, replace(shooter, gear=lists.put(shooter.gear, weapon)))
    return weapon


@action("road.reload", {"weapon": WEAPON}, sheet="played", audience=True)
def reload(play: Play, sheet: Sheet, weapon: int) -> Report:
    name = _set_ammo(sheet, weapon, None).name
    free = any(character.effects(perks_of(SHOOTER.read(sheet), play.settings), "free-reload"))
    return Report("road.reload", {"takes_turn": not free}, {sheet.number: {"weapon": name}})


@card("road.reload")
def reload_card(values: Values, game: Game) -> Card:
    written = Card(_("Reloads, and it takes a turn") if values["takes_turn"] else _("Reloads in an instant"))
    written.add(in_readers_language(values.get("weapon", {})))
    return written


@action(
    "road.ammo", {"weapon": WEAPON, "by": Whole(gettext_lazy("By how much"), -20, 20)}, sheet="played", is_edit=True
)
def adjust_ammo(play: Play, sheet: Sheet, weapon: int, by: int) -> Report:
    item = _set_ammo(sheet, weapon, by)
    return Report("road.ammo", {"weapon": item.name, "left": item.ammo_left, "ammo": item.ammo}, audience=PRIVATE)


@card("road.ammo")
def ammo_card(values: Values, game: Game) -> Card:
    return Card(
        f"{in_readers_language(values['weapon'])} {'☐' * values['left']}{'☒' * (values['ammo'] - values['left'])}"
    )

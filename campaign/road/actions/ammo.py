from __future__ import annotations

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.road.actions.sheet_facts import shooter_of
from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import Words
from rules.refusal import Phrase, Refusal
from rules.road import shooter as character
from rules.road.boxes import Boxes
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


class Weapon(TypedDict, total=False):
    weapon: Words


class ReloadValues(CommonValues, Weapon):
    takes_turn: bool


RELOAD = Message[ReloadValues, Weapon]("road.reload")


@action("road.reload", {"weapon": WEAPON}, sheet="played", audience=True)
def reload(play: Play, sheet: Sheet, weapon: int) -> Report:
    name = _set_ammo(sheet, weapon, None).name
    free = any(character.effects(perks_of(SHOOTER.read(sheet), play.settings), "free-reload"))
    return RELOAD.report({"takes_turn": not free}, {sheet.number: {"weapon": name}})


@RELOAD.card
def reload_card(values: ReloadValues, game: Game) -> Card:
    written = Card(_("Reloads, and it takes a turn") if values["takes_turn"] else _("Reloads in an instant"))
    written.add(in_readers_language(values.get("weapon", {})))
    return written


class AmmoValues(CommonValues):
    weapon: Words
    left: int
    ammo: int


AMMO = Message[AmmoValues]("road.ammo")


@action(
    "road.ammo", {"weapon": WEAPON, "by": Whole(gettext_lazy("By how much"), -20, 20)}, sheet="played", is_edit=True
)
def adjust_ammo(play: Play, sheet: Sheet, weapon: int, by: int) -> Report:
    item = _set_ammo(sheet, weapon, by)
    return AMMO.report({"weapon": item.name, "left": item.ammo_left, "ammo": item.ammo}, audience=PRIVATE)


@AMMO.card
def ammo_card(values: AmmoValues, game: Game) -> Card:
    return Card(f"{in_readers_language(values['weapon'])} {Boxes(values['left'], values['ammo'] - values['left'])}")

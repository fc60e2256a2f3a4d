"""What a character keeps for later: ammo, held questions, traps and bonuses."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.engine.actions import GM, Report, action
from campaign.engine.play import Play
from campaign.games import Game
from campaign.log.cards import Card, Values, card
from campaign.road.declaring import MAX_MODIFIER, skills_for
from campaign.road.harming import reward_for_downing, shooter_of, with_bonus
from campaign.viewer import PRIVATE
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from rules.road import shooter as character
from rules.road.shooter import Bonus, Trap
from rules.road.weapons import Item
from rules.text import signed
from sheets.fields import MAX_NAME, Id, Text, Whole, slug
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


@action(
    "road.ask",
    {
        "hold": Id(gettext_lazy("Held questions")),
        "question": Whole(gettext_lazy("Question"), 1, 99, required=False),
        "text": Text(gettext_lazy("Your own question"), required=False),
    },
    sheet="played",
    audience=True,
)
def ask(play: Play, sheet: Sheet, hold: int, question: int = 0, text: str = "") -> Report:
    shooter, scene = shooter_of(sheet), play.group_of(sheet).scene.id
    held = lists.item_at((one for one in shooter.holds if one.scene == scene), hold)
    if bool(text) == bool(question) or question > len(held.questions):
        raise Refusal("bad_argument", Phrase("Pick one of the questions, or write your own."))
    holds = (
        lists.put(shooter.holds, replace(held, left=held.left - 1))
        if held.left > 1
        else lists.without(shooter.holds, hold)
    )
    SHOOTER.write(sheet, replace(shooter, holds=holds))
    return Report("road.ask", {"asked": {"": text} if text else held.questions[question - 1], "listed": not text})


@card("road.ask")
def ask_card(values: Values, game: Game) -> Card:
    written = Card(in_readers_language(values["asked"]))
    written.add(_("The GM answers honestly.") if values["listed"] else _("The GM need not answer."))
    return written


@action(
    "road.trap.set",
    {"skill": Text(gettext_lazy("Skill"), MAX_NAME), "text": Text(gettext_lazy("What and where"), 200)},
    sheet="played",
    audience=True,
)
def set_trap(play: Play, sheet: Sheet, skill: str, text: str) -> Report:
    shooter = shooter_of(sheet)
    if not any(row.set_ahead and row.id == slug(skill) for row in skills_for(play, shooter)):
        raise Refusal("not_set_ahead", Phrase("This skill is not one that is set ahead."))
    SHOOTER.write(
        sheet, replace(shooter, traps=lists.put(shooter.traps, Trap(lists.next_id(shooter.traps), slug(skill), text)))
    )
    return Report("road.trap.set", {"text": text})


@action("road.trap.remove", {"trap": Id(gettext_lazy("Trap"))}, sheet="played")
def remove_trap(play: Play, sheet: Sheet, trap: int) -> Report:
    shooter = shooter_of(sheet)
    SHOOTER.write(sheet, replace(shooter, traps=lists.without(shooter.traps, trap)))
    return Report("road.trap.set", {"text": lists.item_at(shooter.traps, trap).text, "gone": True}, audience=PRIVATE)


@card("road.trap.set")
def trap_card(values: Values, game: Game) -> Card:
    return Card((_("Gives up on: {trap}") if "gone" in values else _("Sets: {trap}")).format(trap=values["text"]))


@action(
    "road.bonus",
    {
        "value": Whole(gettext_lazy("Bonus"), -MAX_MODIFIER, MAX_MODIFIER),
        "text": Text(gettext_lazy("When it applies"), 200),
    },
    roles=GM,
    sheet="played",
)
def give_bonus(play: Play, sheet: Sheet, value: int, text: str) -> Report:
    SHOOTER.write(sheet, with_bonus(shooter_of(sheet), Bonus(0, play.group_of(sheet).scene.id, {"": text}, value)))
    return Report("road.bonus", {"value": value, "text": text}, audience=PRIVATE)


@card("road.bonus")
def bonus_card(values: Values, game: Game) -> Card:
    return Card(_("{bonus} for later: {condition}").format(bonus=signed(values["value"]), condition=values["text"]))


@action("road.downed", sheet="played")
def downed(play: Play, sheet: Sheet) -> Report:
    """For an enemy who has no sheet. One who has brings the bonus by himself."""
    if not reward_for_downing(play, sheet):
        raise Refusal("no_reward", Phrase("No perk of this character has anything left to give for that."))
    return Report("road.downed")


@card("road.downed")
def downed_card(values: Values, game: Game) -> Card:
    return Card(_("Has downed an enemy"))

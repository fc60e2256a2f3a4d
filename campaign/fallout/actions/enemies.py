"""Enemies and damage."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import FreeRoll, FreeRolls, FreeRollValues, roll_card
from campaign.actions.sheets import ARRIVAL
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_in_play
from campaign.engine.promises import keep_promise, promise_of
from campaign.engine.rolls import Control, open_roll_at
from campaign.log.cards import Card
from campaign.models import Roll
from rules import lists
from rules.dice.notation import read
from rules.fallout.dweller import Enemy, Item
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import ENEMY
from sheets.fallout.fields import HP, ITEM
from sheets.fields import MAX_NAME, Id, Text, Whole
from sheets.models import Sheet
from sheets.words import in_every_language


@action(
    "fallout.enemy.add",
    {
        "name": Text(gettext_lazy("Name"), MAX_NAME - 4),
        "hp": HP,
        "count": Whole(gettext_lazy("How many"), 1, 30, required=False),
        "damage": ITEM["damage"],
    },
    roles=GM,
)
def add_enemies(play: Play, name: str, hp: int, count: int = 1, damage: str = "") -> Report:
    weapon = (Item(1, in_every_language(Phrase("Attack")), damage=damage),) if damage else ()
    sheets = [play.add_sheet(one, seat=None, kind=ENEMY.id) for one in play.free_names(name, count)]
    for sheet in sheets:
        ENEMY.write(sheet, Enemy(hp, weapon))
    return ARRIVAL.report({"sheets": [one.number for one in sheets], "names": [one.name for one in sheets]})


DAMAGE = Message[FreeRollValues]("fallout.damage")


class DamageRolls(FreeRolls):
    id = DAMAGE.id

    def for_the_gm(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        for target in sorted(table.in_play(), key=lambda one: one.kind == sheet.kind):
            if target is not sheet and target.body["hp"]:
                before, after = wound = _wound(roll, target)
                arguments = {"entry": roll.number, "target": target.number, "promise": promise_of(wound)}
                yield Control(target.name, "fallout.hit", arguments, f"{before} → {after}")


def _wound(roll: Roll, victim: Sheet) -> tuple[int, int]:
    """Hit points before and after."""
    return victim.body["hp"], max(0, victim.body["hp"] - max(0, FreeRolls().read(roll).total))


@action("fallout.damage", {"item": Id(gettext_lazy("Weapon"))}, sheet="played", audience=True, dice=True)
def roll_damage(play: Play, sheet: Sheet, item: int) -> Report:
    weapon = lists.item_at(play.kind_of(sheet).read(sheet).gear, item)
    if not weapon.damage:
        raise Refusal("not_a_weapon", Phrase("This item has no damage formula."))
    return DamageRolls().start(play, sheet, FreeRoll(weapon.damage, tuple(read(weapon.damage).roll(play.dice))))


@DAMAGE.card
def damage_card(values: FreeRollValues, game: Game) -> Card:
    written = roll_card(values, game)
    written.title = f"{_('Damage')} {written.title}"
    return written


class Wound(TypedDict, total=False):
    hp: tuple[int, int]  # before and after


class HitValues(CommonValues, Wound):
    total: int
    target: str
    down: bool
    each: NotRequired[list[Wound]]


HIT = Message[HitValues, Wound]("fallout.hit")


@action("fallout.hit", {"entry": ENTRY, "target": Id(gettext_lazy("Target"))}, roles=GM)
def hit(play: Play, entry: int, target: int) -> Report:
    roll, attacker = open_roll_at(play, entry)
    if roll.kind not in (DamageRolls.id, FreeRolls.id):
        raise Refusal("not_damage", Phrase("This is not a damage roll."))
    victim, total = check_in_play(play.sheet_at(target)), max(0, FreeRolls().read(roll).total)
    kind, wound = play.kind_of(victim), _wound(roll, victim)
    keep_promise(play, wound)
    kind.write(victim, replace(kind.read(victim), hp=wound[1]))
    roll.open = False
    public: HitValues = {"total": total, "target": victim.name, "down": not victim.body["hp"]}
    personal: dict[int, Wound] = {victim.number: {"hp": wound}}
    return HIT.report(public, personal, sheet=attacker, roll=roll, also_for=[victim], refers=[roll.number], redraw=True)


@HIT.card
def hit_card(values: HitValues, game: Game) -> Card:
    written = Card(f"{values['target']}: {_('damage {damage}').format(damage=values['total'])}")
    for one in (values, *values.get("each", ())):
        if "hp" in one:
            written.add(f"{_('Hit points')} {one['hp'][0]} → {one['hp'][1]}")
    if values["down"]:
        written.add(_("Down"), flagged=True)
    return written

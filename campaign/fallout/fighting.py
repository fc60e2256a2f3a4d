"""Enemies, damage, initiative and the passing of rounds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import FreeRoll, FreeRolls, roll_card
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.play import Play, check_in_play
from campaign.engine.rolls import Control, open_roll_at
from campaign.fallout.saving import SAVES
from campaign.games import Game
from campaign.log.cards import Card, Values, card
from campaign.models import Roll
from campaign.state import TableState
from campaign.viewer import BLIND
from rules import lists
from rules.dice.notation import read
from rules.fallout.dweller import Enemy, Item
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import ENEMY, HP, ITEM
from sheets.fields import MAX_NAME, Id, Text, Whole
from sheets.models import Sheet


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
    weapon = (Item(1, {"": _("Attack")}, damage=damage),) if damage else ()
    sheets = [play.add_sheet(one, seat=None, kind=ENEMY.id) for one in play.free_names(name, count)]
    for sheet in sheets:
        ENEMY.write(sheet, Enemy(hp, weapon))
    return Report("sheet.arrive", {"sheets": [one.number for one in sheets], "names": [one.name for one in sheets]})


class DamageRolls(FreeRolls):
    id = "fallout.damage"

    def for_the_gm(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        total = max(0, self.read(roll).total)
        for target in sorted(table.in_play(), key=lambda one: one.kind == sheet.kind):
            if target is not sheet and target.body["hp"]:
                note = f"{target.body['hp']} → {max(0, target.body['hp'] - total)}"
                yield Control(target.name, "fallout.hit", {"entry": roll.number, "target": target.number}, note)


@action("fallout.damage", {"item": Id(gettext_lazy("Weapon"))}, sheet="played", audience=True, dice=True)
def roll_damage(play: Play, sheet: Sheet, item: int) -> Report:
    weapon = lists.item_at(play.kind_of(sheet).read(sheet).gear, item)
    if not weapon.damage:
        raise Refusal("not_a_weapon", Phrase("This item has no damage formula."))
    return DamageRolls().start(play, sheet, FreeRoll(weapon.damage, tuple(read(weapon.damage).roll(play.dice))))


@card("fallout.damage")
def damage_card(values: Values, game: Game) -> Card:
    written = roll_card(values, game)
    written.title = f"{_('Damage')} {written.title}"
    return written


@action("fallout.hit", {"entry": ENTRY, "target": Id(gettext_lazy("Target"))}, roles=GM)
def hit(play: Play, entry: int, target: int) -> Report:
    roll, attacker = open_roll_at(play, entry)
    if roll.kind not in (DamageRolls.id, FreeRolls.id):
        raise Refusal("not_damage", Phrase("This is not a damage roll."))
    victim, total = check_in_play(play.sheet_at(target)), max(0, FreeRolls().read(roll).total)
    kind, before = play.kind_of(victim), victim.body["hp"]
    kind.write(victim, replace(kind.read(victim), hp=max(0, before - total)))
    roll.open = False
    public = {"total": total, "target": victim.name, "down": not victim.body["hp"]}
    personal = {victim.number: {"hp": [before, victim.body["hp"]]}}
    return Report("fallout.hit", public, personal, sheet=attacker, roll=roll, refers=[roll.number], redraw=True)


@card("fallout.hit")
def hit_card(values: Values, game: Game) -> Card:
    written = Card(f"{values['target']}: {_('damage {damage}').format(damage=values['total'])}")
    for one in (values, *values.get("each", ())):
        if "hp" in one:
            written.add(f"{_('Hit points')} {one['hp'][0]} → {one['hp'][1]}")
    written.add(_("Down") * values["down"], flagged=True)
    return written


def initiative(state: TableState) -> list[Sheet]:
    """As the GM has sorted them, with newcomers last."""
    order = state.groups[0].state.get("order", [])
    present = (sheet for sheet in state.in_play() if not sheet.body.get("away"))
    return sorted(present, key=lambda sheet: order.index(sheet.number) if sheet.number in order else len(order))


def _fight(play: Play, **values: Any) -> None:
    play.groups[0].state = {**play.groups[0].state, **values}


@action("fallout.initiative.move", {"by": Whole(gettext_lazy("By how much"), -500, 500)}, roles=GM, sheet="played")
def move(play: Play, sheet: Sheet, by: int) -> Report:
    order = [one.number for one in initiative(play)]
    if sheet.number in order:
        place = order.index(sheet.number)
        order.insert(max(0, place + by), order.pop(place))
    _fight(play, order=order)
    return Report("fallout.initiative", audience=BLIND)


@card("fallout.initiative")
def order_card(values: Values, game: Game) -> Card:
    return Card(_("Moves in the initiative"))


def _pass_rounds(play: Play, rounds: int) -> dict[str, Any]:
    _fight(play, round=play.groups[0].state.get("round", 0) + rounds)
    told: dict[str, Any] = {"rounds": rounds}
    for record in SAVES.open(play):
        window = SAVES.read(record).window
        if window.left:
            told["left"] = SAVES.update(record, window=replace(window, elapsed=window.elapsed + rounds)).window.left
    return told


@action("fallout.advance", {"rounds": Whole(gettext_lazy("Rounds or minutes"), 1, 100_000)}, roles=GM)
def advance(play: Play, rounds: int) -> Report:
    return Report("fallout.advance", _pass_rounds(play, rounds))


@action("fallout.initiative.next", roles=GM)
def next_up(play: Play) -> Report:
    order, fight = initiative(play), play.groups[0].state
    acting = fight.get("acting")
    # If he has left the list, whoever now stands in his place is next.
    vacated = fight.get("place", 0) if acting else 0
    place = next((place for place, sheet in enumerate(order, 1) if sheet.number == acting), vacated)
    standing = [sheet for sheet in (*order[place:], *order[:place]) if sheet.kind != ENEMY.id or sheet.body["hp"]]
    if not standing:
        raise Refusal("no_party", Phrase("There is nobody in the party."))
    _fight(play, acting=standing[0].number, place=order.index(standing[0]))
    told = _pass_rounds(play, 1) if standing[0] in order[:place] else {"rounds": 0}
    return Report("fallout.advance", told | {"acting": standing[0].name})


@action("fallout.initiative.end", roles=GM)
def end_fight(play: Play) -> Report:
    _fight(play, acting=None, round=0)
    return Report("fallout.advance", {"rounds": 0})


@card("fallout.advance")
def advance_card(values: Values, game: Game) -> Card:
    told = [
        values["rounds"] and _("Rounds pass: {rounds}").format(rounds=values["rounds"]),
        "acting" in values and _("Next up: {name}").format(name=values["acting"]),
    ]
    written = Card(" · ".join(str(one) for one in told if one) or _("The fight is over"), banner=True)
    if "left" in values:
        left = _("Rounds to load: {rounds}").format(rounds=values["left"])
        written.add(left if values["left"] else _("The window has run out: this save can no longer be loaded."))
    return written

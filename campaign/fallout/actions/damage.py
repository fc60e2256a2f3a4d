"""Damage is rolled, and then dealt through armour."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

import msgspec
from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import FreeRoll, FreeRolls, FreeRollValues, roll_card
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_in_play
from campaign.engine.rolls import Control, open_roll_at
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.fallout.actions.attacks import WEAPON, damage_formula, is_known, melee_damage, weapon_of
from campaign.fallout.actions.injuries import CRITICALS, Critical
from campaign.fallout.actions.rolls import Tests, is_a_hit
from campaign.log.cards import Card
from campaign.models import Roll
from rules.dice.notation import read
from rules.fallout import fight
from rules.fallout.derived import DERIVED
from rules.fallout.dweller import HARMS
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
from sheets.fields import Id, optional
from sheets.models import Sheet
from sheets.words import say


class Damage(FreeRoll, frozen=True):
    harm: str = "normal"
    critical: bool = False
    target: int | None = None  # of the attack that it follows
    target_name: str = ""
    attack: int | None = None  # that attack's roll
    part: str = ""  # of the body
    melee_damage: int = 0  # the attacker's own share of the formula

    @property
    def dealt(self) -> int:
        return max(0, self.total) * (2 if self.critical else 1)


class DamageValues(FreeRollValues):
    critical: NotRequired[bool]
    harm: NotRequired[str]
    target_name: NotRequired[str]
    melee_damage: NotRequired[int]


DAMAGE = Message[DamageValues]("fallout.damage")


class Blow(NamedTuple):
    """A blow is what a roll would do to one target."""

    total: int  # doubled, if it was critical
    threshold: int
    resistance: int
    damage: int
    hp: tuple[int, int]  # before and after


def blow_of(state: TableState, total: int, harm: str, victim: Sheet) -> Blow:
    body = state.kind_of(victim).read(victim)
    armour = fight.protection(body, harm) if has_base_game(state.settings) else (0, 0)
    damage = fight.through_armour(total, *armour)
    return Blow(total, *armour, damage, (body.hp, max(0, body.hp - damage)))


def hit_button(state: TableState, roll: Roll, victim: Sheet) -> Control:
    rolled = read_damage(roll)
    wound = blow_of(state, rolled.dealt, rolled.harm, victim).hp
    arguments = {"entry": roll.number, "target": victim.number, "promise": preview_digest(wound)}
    return Control(victim.shown_name, "fallout.hit", arguments, "{} → {}".format(*wound), leads=bool(rolled.target))


def read_damage(roll: Roll) -> Damage:
    """A free roll may stand for a damage roll."""
    return msgspec.convert(roll.state, Damage)


class DamageRolls(FreeRolls):
    id = DAMAGE.id
    state_type = Damage

    def slot(self, state: Any) -> str:
        """A turn may have two hits, and the second must not close the first before the GM has dealt it."""
        return f"{self.id} {state.attack}" if state.attack else self.id

    def public(self, state: Any) -> DamageValues:
        values = cast(DamageValues, super().public(state))
        if state.target or state.harm != "normal":
            values["critical"], values["harm"], values["target_name"] = state.critical, state.harm, state.target_name
        if state.melee_damage:
            values["melee_damage"] = state.melee_damage
        return values

    def form(self, table: TableState, sheet: Sheet, roll: Roll, *, gm: bool) -> str:
        """The GM may deal an explosion to several at once."""
        rolled = read_damage(roll)
        if not gm or rolled.harm != "explosive":
            return ""
        near = [
            {"id": one.number, "name": one.shown_name, "is_elsewhere": one.number != rolled.target}
            for one in table.in_play()
        ]
        return get_template("fallout/blast.html").render({"entry": roll.number, "characters": near})

    def for_the_gm(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        aimed_at = read_damage(roll).target
        for target in sorted(table.in_play(), key=lambda one: one.kind == sheet.kind):
            if target is not sheet and target.body["hp"] and aimed_at in (None, target.number):
                yield hit_button(table, roll, target)


def _hit_at(play: Play, entry: int) -> tuple[Roll, Sheet]:
    roll, attacker = open_roll_at(play, entry)
    if not is_a_hit(roll):
        raise Refusal("not_a_hit", Phrase("This is not an attack that has hit."))
    return roll, attacker


def _damage_after(play: Play, hit: Roll) -> Damage:
    """The attack closes, so that it is neither rerolled nor followed by damage twice."""
    test = Tests().read(hit)
    play.settle(hit)
    assert test.attack
    dice, attack = tuple(read(test.attack.damage).roll(play.dice)), test.attack
    return Damage(
        attack.damage,
        dice,
        harm=attack.harm,
        critical=test.is_critical,
        target=attack.target,
        target_name=attack.target_name,
        attack=hit.number,
        part=attack.part,
        melee_damage=attack.melee_damage,
    )


@action("fallout.damage", {"item": WEAPON, "entry": optional(ENTRY)}, sheet="played", audience=True, dice=True)
def roll_damage(play: Play, sheet: Sheet, item: int | None = None, entry: int | None = None) -> Report:
    """Damage follows the sheet's latest attack that has hit with this weapon and is still open."""
    hits = [roll for roll in play.open_rolls(sheet) if is_a_hit(roll) and item in (None, roll.state["attack"]["item"])]
    if entry is not None:
        named, _attacker = _hit_at(play, entry)
        if not (hits := [roll for roll in hits if roll is named]):
            raise Refusal("not_a_hit", Phrase("This is not an attack that has hit."))
    if hits and play.audience != BLIND:
        rolled = _damage_after(play, max(hits, key=lambda roll: roll.number))
    else:
        body = play.kind_of(sheet).read(sheet)
        weapon = weapon_of(body, item)
        if weapon is fight.FISTS and not has_base_game(play.settings):
            raise Refusal("not_a_weapon", Phrase("{name} has no weapon."), name=sheet.shown_name)
        formula = damage_formula(play, body, weapon)
        dice = tuple(read(formula).roll(play.dice))
        rolled = Damage(formula, dice, harm=weapon.harm, melee_damage=melee_damage(play, body, weapon))
    return DamageRolls().start(play, sheet, rolled)


@DAMAGE.card
def damage_card(values: DamageValues, game: Game) -> Card:
    written = roll_card(values, game)
    written.title = " → ".join(filter(None, (f"{_('Damage')} {written.title}", values.get("target_name"))))
    if bonus := values.get("melee_damage"):
        weapons_own = values["formula"].removesuffix(signed(bonus))
        written.add(f"{_('Weapon')} {weapons_own} · {say(DERIVED['melee_damage'])} {signed(bonus)}")
    if values.get("harm", "normal") != "normal":
        written.add(say(HARMS[values["harm"]]))
    if values.get("critical"):
        written.add(_("A critical hit doubles it: {total}").format(total=2 * values["total"]), flagged=True)
    if values.get("not_applied"):
        written.add(_("Not applied: play moved on before the GM dealt it."), flagged=True)
    return written


class Wound(TypedDict, total=False):
    hp: tuple[int, int]  # before and after
    damage: int  # after armour
    threshold: int
    resistance: int


class HitValues(CommonValues, Wound):
    total: int
    target: str
    down: bool
    each: NotRequired[list[Wound]]
    formula: NotRequired[str]  # if it was rolled in the same breath
    dice: NotRequired[tuple[int, ...]]


HIT = Message[HitValues, Wound, Wound]("fallout.hit")


def damage_roll_at(play: Play, entry: int) -> tuple[Roll, Sheet]:
    roll, attacker = open_roll_at(play, entry)
    if roll.kind not in (DamageRolls.id, FreeRolls.id):
        raise Refusal("not_damage", Phrase("This is not a damage roll."))
    return roll, attacker


def wait_for_an_injury(play: Play, rolled: Damage, victim: Sheet) -> None:
    still_fights = victim.kind == DWELLER.id or victim.body["hp"]
    if rolled.critical and rolled.part and victim.number == rolled.target and still_fights:
        CRITICALS.add(play, Critical(rolled.part, play.group_of(victim).scene.id), sheet=victim.number)


def _deal(play: Play, roll: Roll, attacker: Sheet, victim: Sheet, rolled: Damage) -> Report:
    kind, blow = play.kind_of(victim), blow_of(play, rolled.dealt, rolled.harm, victim)
    kind.write(victim, replace(kind.read(victim), hp=blow.hp[1]))
    wait_for_an_injury(play, rolled, victim)
    roll.open = False
    public: HitValues = {"total": blow.total, "target": victim.name, "down": not blow.hp[1]}
    wound: Wound = {"hp": blow.hp, "damage": blow.damage, "threshold": blow.threshold, "resistance": blow.resistance}
    report = HIT.report(public, {victim.number: wound}, wound, sheet=attacker)
    if victim.hidden:
        report.audience = BLIND
    else:
        report.roll, report.also_for = roll, [victim]
    if victim.kind != DWELLER.id and is_known(play, victim):
        report.public |= wound
    return report


@action("fallout.hit", {"entry": ENTRY, "target": Id(gettext_lazy("Target"), required=False)}, roles=GM)
def hit(play: Play, entry: int, target: int | None = None) -> Report:
    roll, attacker = damage_roll_at(play, entry)
    rolled = read_damage(roll)
    if (target := target or rolled.target) is None:
        raise Refusal("nobody_chosen", Phrase("Pick a target."))
    victim = check_in_play(play.sheet_at(target))
    refuse_if_stale(play, blow_of(play, rolled.dealt, rolled.harm, victim).hp)
    return _deal(play, roll, attacker, victim, rolled)


@action("fallout.strike", {"entry": ENTRY}, roles=GM, dice=True)
def strike(play: Play, entry: int) -> Report:
    """An enemy's damage is rolled and dealt at once, since an enemy has no fate points to reroll it with."""
    roll, attacker = _hit_at(play, entry)
    rolled = _damage_after(play, roll)
    victim = check_in_play(play.sheet_at(rolled.target or 0))
    report = _deal(play, roll, attacker, victim, rolled)
    report.public |= {"formula": rolled.formula, "dice": rolled.dice}
    return report


@HIT.card
def hit_card(values: HitValues, game: Game) -> Card:
    """Whoever may know the wound reads what was lost. The others read what was rolled."""
    wound = next((one for one in (values, *values.get("each", ())) if "hp" in one), None)
    title = _("Hits {target} for {damage}") if wound else _("Hits {target} for {damage}, before armour")
    written = Card(title.format(target=values["target"], damage=wound["damage"] if wound else values["total"]))
    if "formula" in values:
        rolled: FreeRollValues = {
            "formula": values["formula"],
            "dice": values["dice"],
            "total": values["total"],
            "earlier": (),
        }
        written = dataclasses.replace(roll_card(rolled, game), title=written.title)
        written.add(f"{_('Damage')} {values['formula']}: {values['total']}")
    if wound:
        written.befalls_the_reader = wound is not values
        written.add(_armour_line(values["total"], wound))
        written.add(f"{_('Hit points')} {wound['hp'][0]} → {wound['hp'][1]}")
    if values["down"]:
        written.add(_("Down"), flagged=True)
    return written


def _armour_line(total: int, wound: Wound) -> str:
    if not (wound.get("threshold") or wound.get("resistance")):
        return ""
    past = max(0, total - wound["threshold"])
    working = _("{total} − DT {threshold} = {past}; DR {share} stops {stopped}; {damage} gets through")
    stopped, share = past - wound["damage"], f"{wound['resistance']}%"
    return working.format_map(dict(wound, total=total, past=past, stopped=stopped, share=share))

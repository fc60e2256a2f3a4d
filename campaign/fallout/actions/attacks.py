"""An attack is a skill test against a target's armour class."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.cast import set_shown
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.fallout.actions.action_points import ALLOW, counts_points, pay
from campaign.fallout.actions.declaration import TEST, aftermath, check_may_test, status_steps
from campaign.fallout.actions.rolls import Tests, why_no_point
from campaign.fallout.actions.sheet_facts import check_base_game
from rules import lists
from rules.dice.notation import parse
from rules.fallout import derived, fight, tests
from rules.fallout.body_parts import PART_NAMES, PARTS
from rules.fallout.dweller import Dweller, Enemy, Item
from rules.fallout.tests import Attack, Test
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
from sheets.fields import Choice, Fields, Flag, Id, Whole
from sheets.models import Sheet
from sheets.words import explain

WEAPON = Id(gettext_lazy("Weapon"), required=False)
ATTACK: Fields = {
    "target": Id(gettext_lazy("Target")),
    "item": WEAPON,
    "distance": Whole(gettext_lazy("Distance, m"), 0, 9999, required=False),
    "modifier": TEST["modifier"],
    "aimed": Flag(gettext_lazy("Aimed")),
    "part": Choice(gettext_lazy("Aimed at"), PART_NAMES, required=False),
    "allow": ALLOW,
    "appears": Flag(gettext_lazy("A hidden enemy shows himself")),
}


def weapon_of(body: Dweller | Enemy, item: int | None) -> Item:
    """Item 0 is the fists."""
    weapon = fight.in_hand(body.gear) if item is None else lists.item_at(body.gear, item) if item else None
    if weapon and not weapon.damage:
        raise Refusal("not_a_weapon", Phrase("This item has no damage formula."))
    return weapon or fight.FISTS


def melee_damage(state: TableState, body: Dweller | Enemy, weapon: Item) -> int:
    is_a_blow = has_base_game(state.settings) and weapon.skill in fight.HAND_TO_HAND and not parse(weapon.damage).target
    return derived.value_of(body, "melee_damage") if is_a_blow and isinstance(body, Dweller) else 0


def damage_formula(state: TableState, body: Dweller | Enemy, weapon: Item) -> str:
    formula, bonus = parse(weapon.damage), melee_damage(state, body, weapon)
    return str(parse(f"{formula}+{bonus}") if bonus else formula)


def is_known(state: TableState, sheet: Sheet) -> bool:
    """Every player may know the numbers of a known sheet."""
    if sheet.kind == DWELLER.id:
        return bool(state.settings["open_sheets"]) and sheet.seat is not None
    return bool(sheet.body.get("revealed")) and not sheet.hidden


def _is_aimed(said: dict[str, Any]) -> bool:
    return bool(said.get("aimed") or said.get("part"))


def aim(state: TableState, sheet: Sheet, target: Sheet, said: dict[str, Any]) -> Test:
    """The attack is worked out up to its die."""
    body = state.kind_of(sheet).read(sheet)
    weapon = weapon_of(body, said.get("item"))
    if isinstance(body, Dweller):
        skill, perception = weapon.skill or "small-guns", derived.stat(body, "perception")
        test = Test(skill, derived.value_of(body, skill), True, aftermath=aftermath(state, sheet), is_standard=True)
        critical_chance = derived.value_of(body, "critical_chance") if state.settings["criticals"] else 0
    else:
        test, perception, critical_chance = Test("", weapon.chance or body.skill, True), fight.USUAL_PERCEPTION, 0
    part, aim_penalty = PARTS.get(said.get("part", "")), 0
    if part:
        is_a_blow = fight.is_hand_to_hand(weapon, said.get("distance", 0), by_an_enemy=isinstance(body, Enemy))
        aim_penalty = part.melee if is_a_blow else part.ranged
        critical_chance += part.critical if isinstance(body, Dweller) and state.settings["criticals"] else 0
    attack = Attack(
        target=target.number,
        target_name="" if target.hidden else target.name,
        weapon=weapon.name,
        damage=damage_formula(state, body, weapon),
        harm=weapon.harm,
        item=weapon.id,
        armour_class=fight.armour_class(state.kind_of(target).read(target)),
        range_penalty=fight.range_penalty(weapon, perception, said.get("distance", 0)),
        critical_chance=critical_chance,
        aimed=_is_aimed(said),
        part=said.get("part", ""),
        aim_penalty=aim_penalty,
        melee_damage=melee_damage(state, body, weapon),
        distance=said.get("distance", 0),
        secret_armour=not is_known(state, target),
        secret_skill=isinstance(body, Enemy) and not is_known(state, sheet),
    )
    return replace(test, modifier=said.get("modifier", 0), statuses=status_steps(sheet), attack=attack)


def chance_shown(test: Test, *, gm: bool) -> tuple[int, bool]:
    """The result is the chance as this seat may know it, and whether that is before the target's armour."""
    assert test.attack
    return (test.chance_before_armour, True) if test.attack.secret_armour and not gm else (test.strength, False)


def _target(play: Play, sheet: Sheet, number: int) -> Sheet:
    target = play.sheet_in_sight_at(number)
    if target is sheet:
        raise Refusal("wrong_target", Phrase("{name} cannot be the target of this."), name=sheet.shown_name)
    return target


def _warnings(play: Play, sheet: Sheet) -> Iterator[str]:
    if counts_points(play, sheet) and play.groups[0].state["acting"] != sheet.number:
        yield _("It is not the turn of {name}.").format(name=sheet.name)


def prospects(play: Play, sheet: Sheet, said: dict[str, Any]) -> dict[str, Any]:
    """`attack_odds.html` gets the chance and the price, or the reason why there is no attack."""
    body = play.kind_of(sheet).read(sheet)
    try:
        if "target" not in said:
            raise Refusal("nobody_chosen", Phrase("Pick a target."))
        weapon, test = weapon_of(body, said.get("item")), aim(play, sheet, _target(play, sheet, said["target"]), said)
        cost = fight.attack_cost(weapon, aimed=_is_aimed(said)) if counts_points(play, sheet) else 0
        if cost:
            fight.spend(body, cost, allowed=said.get("allow", False))
        if weapon.id:
            fight.fire(body.gear, weapon)
    except Refusal as refusal:
        return {"cause": explain(refusal), "no_burn": ""}
    chance, before_armour = shown = chance_shown(test, gm=play.seat.is_gm)
    return {
        "chance": chance,
        "before_armour": before_armour,
        "cost": cost,
        "critical": test.attack.critical_chance if test.attack and test.attack.part else 0,
        "no_burn": why_no_point(sheet) if sheet.kind == DWELLER.id else "",
        "promise": preview_digest(shown),
        "warnings": list(_warnings(play, sheet)),
    }


def _preview(play: Play, said: dict[str, Any]) -> str:
    return get_template("fallout/attack_odds.html").render(prospects(play, said.pop("sheet"), said))


def make_attack(play: Play, sheet: Sheet, said: dict[str, Any]) -> Test:
    """The attack is paid for, and lacks only its die or a burned fate point."""
    check_base_game(play)
    check_may_test(sheet)
    if not sheet.body["hp"]:
        raise Refusal("helpless", Phrase("{name} is down, and cannot attack."), name=sheet.shown_name)
    if said.get("appears") and sheet.hidden:
        set_shown(play, sheet, "seen")
    test = aim(play, sheet, _target(play, sheet, said["target"]), said)
    if play.audience != BLIND:  # a blind roll costs nothing: his sheet would give it away
        _pay_for_it(play, sheet, said)
    return test


def start_attack(play: Play, sheet: Sheet, test: Test) -> Report:
    return Tests().start(play, sheet, test, slot=f"attack {play.seq}")


@action("fallout.attack", ATTACK, sheet="played", audience=True, dice=True, preview=_preview)
def attack(play: Play, sheet: Sheet, **said: Any) -> Report:
    test = make_attack(play, sheet, said)
    refuse_if_stale(play, chance_shown(test, gm=play.seat.is_gm))
    return start_attack(play, sheet, tests.roll(test, play.dice))


def _pay_for_it(play: Play, sheet: Sheet, said: dict[str, Any]) -> None:
    kind = play.kind_of(sheet)
    body = kind.read(sheet)
    if (weapon := weapon_of(body, said.get("item"))).id:
        gear = body.gear if weapon is fight.in_hand(body.gear) else fight.with_in_use(body.gear, weapon)
        kind.write(sheet, replace(body, gear=fight.fire(gear, weapon)))
    pay(play, sheet, fight.attack_cost(weapon, aimed=_is_aimed(said)), said.get("allow", False))

"""What a roller says becomes an attempt that the rules can weigh. The form's odds and the roll both come this way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.engine.asks import terms_for
from campaign.engine.play import Play
from campaign.road.actions.positions import enemies_beside, layout_of, range_on_the_road
from campaign.road.actions.sheet_facts import gun_with_most_ammo, is_revealed, shooter_of, tracks_of
from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import Part
from rules.refusal import Phrase, Refusal
from rules.road import shooter as character
from rules.road.rows import MoveRow, SkillRow
from rules.road.setup import Attempt
from rules.road.shooter import STATS, Shooter
from rules.road.statuses import DISARMED
from rules.road.vehicle import check_repairable
from rules.road.weapons import RANGES, Item, is_further
from sheets.fields import MAX_NAME, Choice, Fields, Id, Many, Text, Whole, slug
from sheets.models import Sheet
from sheets.road.catalog import perks_of, typed_rows
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER

MAX_MODIFIER = 20
DECLARATION: Fields = {
    "move": Text(gettext_lazy("Move"), MAX_NAME),
    "modifier": Whole(gettext_lazy("Modifier"), -MAX_MODIFIER, MAX_MODIFIER, required=False),
    "skill": Text(gettext_lazy("Skill"), MAX_NAME, required=False),
    "stat": Choice(gettext_lazy("Stat"), STATS, required=False),
    "weapon": Id(gettext_lazy("Weapon"), required=False),
    "second_weapon": Id(gettext_lazy("Second weapon"), required=False),
    "partner": Id(gettext_lazy("A partner supplies ammo"), required=False),
    "extra_ammo": Whole(gettext_lazy("Extra ammo"), 0, 9, required=False),
    "target": Id(gettext_lazy("Target"), required=False),
    "targets": Many(gettext_lazy("Under fire"), Id(""), 100),
    "range": Choice(gettext_lazy("Range"), RANGES, required=False),
    "chase_was": Choice(gettext_lazy("The chase's range when the form was drawn"), RANGES, required=False),
    "road_was": Choice(gettext_lazy("The road's range when the form was drawn"), RANGES, required=False),
    "skill_was": Text(gettext_lazy("The skill when the form was drawn"), MAX_NAME, required=False),
    "vehicle": Id(gettext_lazy("Vehicle"), required=False),
    "speed": Whole(gettext_lazy("Speed"), 1, 4, required=False),
    "their_speed": Whole(gettext_lazy("Head-on, at their speed"), 1, 4, required=False),
    "trap": Id(gettext_lazy("Trap"), required=False),
    "perks": Many(gettext_lazy("Perks"), Text("", MAX_NAME), 100),
    "bonuses": Many(gettext_lazy("Bonuses"), Id(""), 100),
}
WARNINGS = {
    "far": Phrase("The target is further than Close range: a ram has to catch up first."),
    "fuel": Phrase("The vehicle is out of fuel."),
    "wreck": Phrase("The vehicle does not drive, so this roll is made without it."),
}
_WEAPON_KINDS = {"shot": ("gun",), "melee": ("melee",)}


@dataclass(frozen=True)
class Declared:
    attempt: Attempt
    asked: MoveRow  # not the one rolled, if the skill is unknown to him
    target: Sheet | None
    vehicle: Sheet | None
    partner: Sheet | None
    distance_by: str = ""
    warnings: tuple[str, ...] = ()
    area: Sequence[Sheet] = ()


def moves_for(state: TableState, shooter: Shooter) -> list[MoveRow]:
    rows, perks = typed_rows(state.settings, "moves", MoveRow), perks_of(shooter, state.settings)
    granted = {effect.move for _perk, effect in character.effects(perks, "grant")}
    settings = state.settings

    def usable() -> list[MoveRow]:
        """A secret move is known to whoever has the perk that grants it."""
        offered = {row["id"] for row in settings.offered("moves")}
        offered |= {one for one in granted if one in rows and not (rows[one].retired or settings.is_off("moves", one))}
        return [move for move in rows.values() if move.id in offered and (move.id in granted or not move.granted)]

    return settings.remembered(("moves for", frozenset(granted)), usable)


def skills_for(state: TableState, shooter: Shooter) -> list[SkillRow]:
    """The skills that the character knows come first."""
    settings, known = state.settings, frozenset(shooter.skills)

    def usable() -> list[SkillRow]:
        listed = known.union(row["id"] for row in settings.offered("skills"))
        rows = typed_rows(settings, "skills", SkillRow).values()
        found = (row for row in rows if row.id in listed and not settings.is_off("skills", row.id))
        return sorted(found, key=lambda row: row.id not in known)

    return settings.remembered(("skills for", known), usable)


def weapon_kinds(move: MoveRow, skill: SkillRow | None) -> tuple[str, ...]:
    return ("thrown", "melee") if skill and skill.reach else _WEAPON_KINDS.get(move.kind, ())


def driven_by(state: TableState, sheet: Sheet) -> Sheet | None:
    vehicles = state.find(Sheet, kind=VEHICLE.id, retired=False)
    return next((vehicle for vehicle in vehicles if vehicle.body.get("driver") == sheet.number), None)


def _named(rows: list[Any], typed: str, missing: str) -> Any:
    found = next((row for row in rows if slug(row.id) == slug(typed)), None)
    if found is None:
        raise Refusal("no_such_row", missing, name=typed)
    return found


def _weapons(shooter: Shooter, move: MoveRow, skill: SkillRow | None, said: dict[str, Any]) -> tuple[Item, ...]:
    ids = dict.fromkeys(said[name] for name in ("weapon", "second_weapon") if name in said)
    held = tuple(lists.item_at(shooter.gear, item_id) for item_id in ids)
    for weapon in held:
        if weapon.kind not in weapon_kinds(move, skill):
            raise Refusal(
                "wrong_weapon", Phrase("{name} is no weapon for this move."), name=in_readers_language(weapon.name)
            )
    if move.two_weapons and len(held) == 1:
        raise Refusal("one_weapon", Phrase("This move takes two different weapons."))
    return held


def _target(play: Play, sheet: Sheet, skill: SkillRow | None, number: int | None) -> Sheet | None:
    if number is None:
        return None
    target, wanted = play.sheet_in_sight_at(number), skill.target if skill else ""
    if target is sheet or (wanted in ("vehicle", "patient") and (target.kind == VEHICLE.id) != (wanted == "vehicle")):
        raise Refusal("wrong_target", Phrase("{name} cannot be the target of this."), name=target.shown_name)
    if wanted == "vehicle":
        check_repairable(VEHICLE.read(target))
    if wanted == "patient" and tracks_of(play, target)["health"].clean:
        raise Refusal("not_down", Phrase("First aid is for someone with no clean Health."))
    return target


def _area(play: Play, sheet: Sheet, move: MoveRow, target: Sheet | None, said: dict[str, Any]) -> list[Sheet]:
    """Fire on a place reaches those who hide there too, though the shooter could not name them."""
    listed = [play.sheet_in_sight_at(number) for number in said.get("targets", ())]
    if not move.covers_an_area:
        if listed:
            raise Refusal("one_target", Phrase("“{move}” has one target."), move=in_readers_language(move.name))
        return []
    if wrong := next((one for one in listed if one.kind != ENEMY.id), None):
        raise Refusal("not_an_enemy", Phrase("{name} is not an enemy."), name=wrong.shown_name)
    there = enemies_beside(play, sheet, target) if target and "target" in said else []
    return list(dict.fromkeys([*listed, *(one for one in there if one.hidden or not listed)]))


def _vehicle(play: Play, sheet: Sheet, move: MoveRow, number: int | None) -> Sheet | None:
    """His own vehicle's penalties reach him unasked. A wreck counts only if he names it, and then refuses."""
    driven = driven_by(play, sheet) if move.is_among("driving") else None
    if number is None:
        return driven if driven and VEHICLE.read(driven).track.clean else None
    if driven is None or driven.number != number:
        raise Refusal("not_the_driver", Phrase("This character is not driving that vehicle."))
    return driven


def chase_has_moved(play: Play, sheet: Sheet, said: dict[str, Any]) -> bool:
    """Whether the GM has changed the range since a form was filled in with it."""
    now = play.group_of(sheet).state.get("range") or None
    return "chase_was" in play.given and (said.get("chase_was") or None) != now


def _distance(
    play: Play, sheet: Sheet, target: Sheet | None, attempt: Attempt, named: str | None
) -> tuple[str | None, str]:
    """The result is the range, and what gave it."""
    shoots = attempt.move.kind == "shot" and bool(attempt.weapons)
    has_reach = attempt.move.kind == "melee" or bool(attempt.skill and attempt.skill.reach)
    if named:
        return named, "named"
    if target and (shoots or has_reach) and (on_the_road := range_on_the_road(play, sheet, target)):
        steps_up = attempt.move.kind == "melee" and on_the_road == "close"
        return "personal" if steps_up else on_the_road, "site" if layout_of(play).site else "road"
    if shoots and (chase := play.group_of(sheet).state.get("range")):
        return chase, "chase"
    return None, ""


def _warnings(play: Play, sheet: Sheet, target: Sheet | None, attempt: Attempt) -> Iterator[str]:
    if attempt.move.kind == "ram" and target and not target.hidden:
        distance = attempt.distance or range_on_the_road(play, sheet, target)
        if is_further(distance or play.group_of(sheet).state.get("range") or None, than="close"):
            yield "far"
    driven = driven_by(play, sheet) if attempt.move.is_among("driving") else None
    if driven and not driven.hidden and attempt.vehicle is None:
        yield "wreck"
    elif driven and is_revealed(driven) and not VEHICLE.read(driven).fuel:
        yield "fuel"


def declare(play: Play, sheet: Sheet, said: dict[str, Any]) -> Declared:
    shooter, group = shooter_of(sheet), play.group_of(sheet)
    asked = move = _named(
        moves_for(play, shooter), said["move"], Phrase("This character has no move “{name}” at this table.")
    )
    if move.stat == "no-roll":
        raise Refusal("not_rolled", Phrase("“{move}” is not rolled."), move=in_readers_language(move.name))
    skill = None
    if said.get("skill"):
        if not move.unskilled:
            raise Refusal("no_skill", Phrase("“{move}” takes no skill."), move=in_readers_language(move.name))
        skill = _named(skills_for(play, shooter), said["skill"], Phrase("There is no skill “{name}” at this table."))
        move = move if skill.id in shooter.skills else typed_rows(play.settings, "moves", MoveRow)[move.unskilled]

    held = _weapons(shooter, move, skill, said)
    if held and sheet.has_status(DISARMED):
        raise Refusal("disarmed", Phrase("{name} is disarmed until the GM lifts it."), name=sheet.shown_name)
    target = _target(play, sheet, skill, said.get("target", next(iter(said.get("targets", ())), None)))
    vehicle = _vehicle(play, sheet, move, said.get("vehicle"))
    if move.kind == "ram" and target and not vehicle:
        raise Refusal("not_the_driver", Phrase("To ram a target, be at the wheel of a vehicle that drives."))
    partner = play.sheet_in_sight_at(said["partner"]) if "partner" in said else None
    if partner is sheet or (partner and partner.kind != SHOOTER.id):
        raise Refusal("not_a_comrade", Phrase("Choose another player's character."))
    attempt = Attempt(
        move=move,
        scene=group.scene.id,
        skill=skill,
        stat=said.get("stat"),
        modifier=said.get("modifier", 0) + (ask.modifier if (ask := terms_for(play, sheet, "road.move", said)) else 0),
        statuses=[Part("status", one.modifier, one.name) for one in sheet.statuses if one.modifier],
        weapons=held,
        partners_weapon=gun_with_most_ammo(SHOOTER.read(partner)) if partner and move.ammo else None,
        extra_ammo=said.get("extra_ammo", 0),
        target=target.number if target else None,
        target_vehicle=VEHICLE.read(target) if target and target.kind == VEHICLE.id else None,
        vehicle=VEHICLE.read(vehicle) if vehicle else None,
        speed=said.get("speed", 1),
        their_speed=said.get("their_speed"),
        night=group.state.get("night", False),
        sight_penalty=play.settings["sight_penalty"],
        perks=[slug(perk) for perk in said.get("perks", ())],
        bonuses=said.get("bonuses", ()),
    )
    distance, distance_by = _distance(play, sheet, target, attempt, said.get("range"))
    attempt = replace(attempt, distance=distance)
    warnings = tuple(_warnings(play, sheet, target, attempt))
    return Declared(
        attempt, asked, target, vehicle, partner, distance_by, warnings, _area(play, sheet, move, target, said)
    )

"""Harm is applied to sheets here, and each reader is told only the part of it that they may know."""

from __future__ import annotations

import copy
from collections.abc import Iterable

from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND, readers
from campaign.engine.actions import Report
from campaign.engine.play import Play
from campaign.models import Roll
from campaign.road.actions.harm_lines import SheetNews
from campaign.road.actions.sheet_facts import (
    gun_with_most_ammo,
    is_helpless,
    is_revealed,
    kind_of,
    marks,
    tracks_of,
)
from rules import lists
from rules.moves import Words
from rules.refusal import Phrase, Refusal
from rules.road import harm as rules
from rules.road import shooter as character
from rules.road.boxes import Boxes
from rules.road.harm import Harm
from rules.road.shooter import Bonus, Shooter
from rules.road.statuses import AIMING
from rules.road.vehicle import set_fire
from rules.road.weapons import Item, ammo_spent, cross_ammo
from sheets.models import Sheet, stored
from sheets.road.catalog import perks_of
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER


def _let_go_of_the_wheel(state: TableState, sheet: Sheet) -> None:
    for vehicle in state.find(Sheet, kind=VEHICLE.id):
        body = VEHICLE.read(vehicle)
        if body.driver == sheet.number:
            VEHICLE.write(vehicle, replace(body, driver=None, passengers=(*body.passengers, sheet.number)))


def with_players(sheets: Iterable[Sheet]) -> list[Sheet]:
    return [sheet for sheet in sheets if sheet.kind == SHOOTER.id or sheet.seat is not None]


def readers_with(roll: Roll, sheets: Iterable[Sheet]) -> str:
    """The players of these sheets join a roll's limited audience, since nobody's sheet changes without a card."""
    new = [sheet.number for sheet in with_players(sheets) if f" {sheet.number} " not in roll.readers]
    return roll.readers.rstrip() + readers(new) if new and roll.audience not in (ALL, BLIND) else roll.readers


class News:
    """`News` notes the tracks of the sheets that an action touches, and then tells each reader what they may know."""

    def __init__(self, play: TableState, *, on_copies: bool = False) -> None:
        self.play, self.on_copies = play, on_copies
        self.before: dict[Sheet, tuple[dict[str, Boxes], bool]] = {}
        self.gear_before: dict[Sheet, tuple[Item, ...]] = {}
        self.marked: dict[Sheet, list[str]] = {}  # what has happened to a sheet, besides what its tracks show

    def sheet(self, number: int | None) -> Sheet | None:
        """In a rehearsal the sheet is a copy, so that a page can be drawn from the same state afterwards."""
        sheet = self.play.get(Sheet, number)
        if sheet is None or not self.on_copies:
            return sheet
        return next((one for one in self.before if one.number == number), None) or copy.copy(sheet)

    def watch(self, sheet: Sheet) -> dict[str, Boxes]:
        kind = kind_of(self.play, sheet)
        body = kind.read(sheet)
        tracks = kind.tracks(body, self.play.settings)
        self.before.setdefault(sheet, (tracks, sheet.retired))
        self.gear_before.setdefault(sheet, body.gear)
        return tracks

    def mark(self, sheet: Sheet, name: str) -> None:
        self.watch(sheet)
        if name not in self.marked.setdefault(sheet, []):
            self.marked[sheet].append(name)

    def break_aim(self, sheet: Sheet) -> None:
        if sheet.end_statuses(lambda status: status.kind == AIMING):
            self.mark(sheet, "aim-lost")

    def spent(self, sheet: Sheet) -> list[tuple[Words, int]]:
        return ammo_spent(self.gear_before[sheet], kind_of(self.play, sheet).read(sheet).gear)

    def used_up(self, sheet: Sheet) -> list[Words]:
        kept = {item.id: item.count for item in kind_of(self.play, sheet).read(sheet).gear}
        return [item.name for item in self.gear_before[sheet] if kept.get(item.id, 0) < item.count]

    def set_tracks(self, sheet: Sheet, tracks: dict[str, Boxes]) -> None:
        before, kind = self.watch(sheet), kind_of(self.play, sheet)
        body = replace(kind.read(sheet), **{name: one.wear for name, one in tracks.items() if one != before[name]})
        if isinstance(body, Shooter) and (before | tracks)["health"].clean:
            body = replace(body, last_move_made=False)
        kind.write(sheet, body)
        if sheet.kind != VEHICLE.id and self._is_real(sheet) and is_helpless(self.play, sheet):
            _let_go_of_the_wheel(self.play, sheet)
            if isinstance(self.play, Play):
                self.play.end_statuses_from(sheet)

    def _is_real(self, sheet: Sheet) -> bool:
        """A rehearsal's copy is not real."""
        return self.play.get(Sheet, sheet.number) is sheet

    def inflict(self, sheet: Sheet, harm: Harm, attacker: Sheet | None = None) -> None:
        tracks, kind = self.watch(sheet), kind_of(self.play, sheet)
        body = kind.read(sheet)
        if harm.ignites and not body.fire:
            body = set_fire(body, 1) if sheet.kind == VEHICLE.id else replace(body, fire=1)
            kind.write(sheet, body)
            self.mark(sheet, "alight")
        if sheet.kind == VEHICLE.id:
            return self.set_tracks(sheet, {"damage": rules.to_vehicle(tracks["damage"], harm, kind.armour(body))})
        if harm.track not in tracks:
            raise Refusal("no_such_track", Phrase("{name} has no such track."), name=sheet.shown_name)
        if harm.ammo and (gun := gun_with_most_ammo(body)):
            kind.write(sheet, replace(body, gear=lists.put(body.gear, cross_ammo(gun, min(harm.ammo, gun.ammo_left)))))
        if rules.kills(tracks["health"], harm, kind.armour(body)):
            if isinstance(self.play, Play) and self._is_real(sheet):
                self.play.take_out(sheet)
            sheet.retired = True
        self.set_tracks(sheet, rules.to_person(tracks, harm, kind.armour(body)))
        if self.watch(sheet) != tracks:
            self.break_aim(sheet)
        if attacker and sheet.kind == ENEMY.id and not body.is_down and ENEMY.read(sheet).is_down:
            reward_for_downing(self.play, attacker)
        return None

    def add_to(self, report: Report) -> Report:
        """Everyone sees who is down, and a revealed sheet's boxes. The rest is for the sheet's player and the GM."""
        for sheet, (before, was_retired) in self.before.items():
            after = tracks_of(self.play, sheet)
            moved = {name: stored([before[name], boxes]) for name, boxes in after.items() if boxes != before[name]}
            if sheet.retired and not was_retired:
                new_marks = ["killed"]
            else:
                new_marks = [*self.marked.get(sheet, ()), *(one for one in marks(after) if one not in marks(before))]

            seen: SheetNews = {"whose": sheet.name, "tracks": {}, "marks": []}
            unseen: SheetNews = {"whose": sheet.name, "tracks": {}, "marks": []}
            (seen if is_revealed(sheet) else unseen)["tracks"] = moved
            (unseen if sheet.hidden else seen)["marks"] = new_marks
            if seen["tracks"] or seen["marks"]:
                report.public.setdefault("seen", []).append(seen)
            if spent := self.spent(sheet):
                unseen["spent"] = spent
            if used_up := self.used_up(sheet):
                unseen["used_up"] = used_up
            if unseen["tracks"] or unseen["marks"] or spent or used_up:
                report.personal.setdefault(sheet.number, {}).update(unseen)
        return report


def reward_for_downing(play: TableState, sheet: Sheet) -> bool:
    if sheet.kind != SHOOTER.id:
        return False
    before = shooter = SHOOTER.read(sheet)
    perks, scene = perks_of(shooter, play.settings), play.group_of(sheet).scene.id
    for perk, effect in character.effects(perks, "bonus"):
        if not character.is_spent(before, perk, effect, scene):
            shooter = with_bonus(shooter, Bonus(0, scene, perk.name, effect.amount, scope=effect.scope))
            shooter = replace(shooter, used=shooter.used | {perk.id: scene}) if effect.once_a_scene else shooter
    SHOOTER.write(sheet, shooter)
    return shooter != before


def with_bonus(shooter: Shooter, bonus: Bonus) -> Shooter:
    current = tuple(one for one in shooter.bonuses if one.scene == bonus.scene)
    return replace(shooter, bonuses=lists.put(current, replace(bonus, id=lists.next_id(shooter.bonuses))))

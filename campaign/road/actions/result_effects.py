"""A result acts on the sheets. Confirming runs it on them, and the Apply button's caption on copies of them."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.engine.stale_previews import preview_digest
from campaign.road.actions.harm import News
from campaign.road.actions.harm_lines import harm_text
from campaign.road.actions.prices import ammo_text
from campaign.road.actions.rolled_move import RolledMove
from campaign.road.actions.sheet_facts import at_hand, is_revealed
from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import Words
from rules.refusal import Phrase, Refusal
from rules.road import shooter as character
from rules.road import vehicle as vehicles
from rules.road.consequences import amount, dealt, has, taken_from, taken_in_a_ram
from rules.road.harm import Harm
from rules.road.places import GROUND, moved
from rules.road.rows import Consequence
from rules.road.statuses import NAMES, UNDER_FIRE
from rules.road.vehicle import DEFECTS
from rules.road.weapons import ammo_spent, cross_ammo
from rules.text import signed
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER
from sheets.words import explain, say

Following = Sequence[Consequence]
GROUND_WAYS = {
    "forward": gettext_lazy("Pull ahead"),
    "stay": gettext_lazy("Hold the place"),
    "back": gettext_lazy("Drop back"),
}


class Wishes(NamedTuple):
    """Wishes are what is decided besides the choices that the catalog lists."""

    ground: str = ""
    defect: int | None = None  # to mend


NO_WISHES = Wishes()


class Aftermath(Struct):
    """The roller may know this much. Where a sheet's numbers are secret, it has the most that the move allows."""

    dealt: Harm  # before armour
    ammo: Sequence[tuple[Words, int]] = ()
    health: int = 0
    energy: int = 0
    dent: int = 0
    fuel: int = 0
    cleared: int = 0
    takes_blow: bool = False
    knows_vehicle: bool = False
    knows_target: bool = False
    knows_if_down: bool = False
    place: int | None = None  # that his vehicle moves to
    mended: str = ""  # the kind of defect


def ground_to_gain(state: TableState, made: RolledMove) -> list[str]:
    vehicle = state.get(Sheet, made.vehicle) if made.drives and made.roll.outcome != "miss" else None
    if vehicle is None or vehicle.hidden or (place := VEHICLE.read(vehicle).at) is None:
        return []
    return [way for way in GROUND_WAYS if way not in GROUND or moved(place, GROUND[way]) != place]


def at_most(made: RolledMove, following: Following) -> Aftermath:
    """The most is worked out from the move alone, with no sheet to look at."""
    found = Aftermath(dealt(made.strike, following))
    found.ammo = [(name, boxes) for name in made.weapons.values() if (boxes := amount(following, "ammo"))]
    found.health = amount(following, "harm")
    found.energy = amount(following, "tire") + sum(one.energy for one in following)
    if made.vehicle:
        found.dent = sum(harm.amount for harm in _dents(made, following))
        found.fuel = amount(following, "fuel")
    if made.target:
        found.cleared = amount(following, "repair", "heal")
        found.takes_blow = has(following, "trade") and not made.rams
    return found


def befall(news: News, sheet: Sheet, made: RolledMove, following: Following, wishes: Wishes = NO_WISHES) -> Aftermath:
    """All is applied but the harm to the target, which may have to wait for the GM, and what is kept for later."""
    found = at_most(made, following)
    vehicle, target = news.sheet(made.vehicle), news.sheet(made.target)
    _to_himself(news, sheet, made, following, found)
    if vehicle:
        _to_his_vehicle(news, vehicle, made, following, found)
    else:
        found.dent = found.fuel = 0
    if target and not target.retired:
        _with_the_target(news, sheet, target, following, found)
    elif made.target:
        found.dealt, found.cleared, found.takes_blow = Harm(), 0, False
    if target and target.kind == VEHICLE.id and not target.retired and has(following, "mend"):
        _mend(target, wishes.defect, found)
    if wishes.ground in GROUND:
        if vehicle is None or wishes.ground not in ground_to_gain(news.play, made):
            raise Refusal("no_ground", Phrase("Only a driving roll of 7+ moves a vehicle that is on the road."))
        body = VEHICLE.read(vehicle)
        found.place = moved(body.at or 0, GROUND[wishes.ground])
        VEHICLE.write(vehicle, replace(body, at=found.place))
    return found


def _mend(vehicle: Sheet, chosen: int | None, found: Aftermath) -> None:
    body = VEHICLE.read(vehicle)
    defect = vehicles.defect_to_mend(body, chosen)
    found.mended = defect.kind if defect and not vehicle.hidden else ""
    VEHICLE.write(vehicle, vehicles.mend(body, chosen))


def _to_himself(news: News, sheet: Sheet, made: RolledMove, following: Following, found: Aftermath) -> None:
    tracks = news.watch(sheet)
    before = shooter = SHOOTER.read(sheet)
    perks = perks_of(shooter, news.play.settings)
    for one in following:
        shooter = character.spend_energy(shooter, perks, one.energy)
    for weapon in (item for item in before.gear if made.weapons.get(str(item.id)) == item.name):
        shooter = replace(shooter, gear=lists.put(shooter.gear, cross_ammo(weapon, amount(following, "ammo"))))
    SHOOTER.write(sheet, shooter)
    news.inflict(sheet, Harm(amount(following, "harm"), pierces=True))
    tired = character.energy_cost(shooter, perks, amount(following, "tire"))
    news.inflict(sheet, Harm(tired, track="energy", pierces=True))

    after = news.watch(sheet)
    found.ammo = ammo_spent(before.gear, shooter.gear)
    found.health = tracks["health"].clean - after["health"].clean
    found.energy = tracks["energy"].clean - after["energy"].clean


def _dents(made: RolledMove, following: Following) -> list[Harm]:
    rammed = [taken_in_a_ram(made.strike, following)] if made.rams and made.strike else []
    return [*rammed, Harm(amount(following, "dent"), pierces=True)]


def _to_his_vehicle(news: News, vehicle: Sheet, made: RolledMove, following: Following, found: Aftermath) -> None:
    before = VEHICLE.read(vehicle)
    for harm in _dents(made, following):
        news.inflict(vehicle, harm)
    after = replace(VEHICLE.read(vehicle), fuel=max(0, before.fuel - amount(following, "fuel")))
    VEHICLE.write(vehicle, after)
    if is_revealed(vehicle):
        found.knows_vehicle = True
        found.dent = (before.track.clean - after.track.clean) + (after.track.lost - before.track.lost)
        found.fuel = before.fuel - after.fuel


def _with_the_target(news: News, sheet: Sheet, target: Sheet, following: Following, found: Aftermath) -> None:
    tracks, strikes_back = news.watch(target), False
    if target.kind == VEHICLE.id:
        name = "damage"
        news.set_tracks(target, {name: tracks[name].clear(amount(following, "repair"))})
    else:
        name = "health"
        if not tracks[name].clean:
            news.set_tracks(target, {name: tracks[name].clear(amount(following, "heal"))})
        strikes_back = found.takes_blow and bool(tracks["health"].clean and tracks["energy"].clean)
        if strikes_back:
            news.inflict(sheet, taken_from(at_hand(news.play, target), following))

    if target.kind == VEHICLE.id or (target.kind == ENEMY.id and not target.hidden):
        found.knows_if_down, found.takes_blow = True, strikes_back
    if is_revealed(target):
        found.knows_target, found.cleared = True, news.watch(target)[name].clean - tracks[name].clean


def caption(
    table: TableState, sheet: Sheet, made: RolledMove, following: Following, wishes: Wishes = NO_WISHES
) -> dict[str, object]:
    try:
        found = befall(News(table, on_copies=True), copy.copy(sheet), made, following, wishes)
    except Refusal as refusal:
        return {"lines": [explain(refusal)]}
    return {"lines": foreseen(named_for_the_reader(table, made), following, found), "promise": preview_digest(found)}


def named_for_the_reader(state: TableState, made: RolledMove) -> RolledMove:
    """A roll keeps names as they were typed, and an enemy from a template has one in each language."""
    sheets = (state.get(Sheet, number) for number in (made.target, *made.area))
    shown = {sheet.name: sheet.shown_name for sheet in sheets if sheet and not sheet.hidden}
    target, *area = (shown.get(name, name) for name in (made.target_name, *made.area_names))
    return replace(made, target_name=target, area_names=tuple(area))


def foreseen(made: RolledMove, following: Following, found: Aftermath | None = None) -> list[str]:
    """The words say what applying would do."""
    found = found or at_most(made, following)
    harm = harm_text(found.dealt)
    told = [f"{made.target_name}: {harm}" if made.target_name and harm else harm]
    if found.takes_blow:
        blow = _("takes their blow") if found.knows_if_down else _("takes their blow, if they can still fight")
        guard = amount(following, "guard")
        told.append(f"{blow} −{guard}" if guard else blow)
    told.append(ammo_text(found.ammo))
    for text, number, is_exact in (
        (_("Health −{}"), found.health, True),
        (_("Energy −{}"), found.energy, True),
        (_("own vehicle: damage {}"), found.dent, found.knows_vehicle),
        (_("fuel −{}"), found.fuel, found.knows_vehicle),
    ):
        if number:
            told.append(text.format(number) if is_exact else _("{change} at most").format(change=text.format(number)))
    told += [_mending(made, found), *outcome_on_the_road(found.place, "")]
    for one in following:
        if one.status and (names := made.area_names if one.status in UNDER_FIRE else made.target_names):
            told.append(status_line(one.status, names))
        if one.effect.startswith("bonus") or (one.mode == "automatic" and is_only_words(one)):
            told.append(f"{in_readers_language(one.text)} {signed(one.amount) if one.amount else ''}".strip())
    if made.offered("question"):
        told.append(_("questions to ask: {count}").format(count=made.picks.get(made.roll.outcome, 1)))
    return [line for line in told if line]


def _mending(made: RolledMove, found: Aftermath) -> str:
    cleared = _("boxes cleared: {}").format(found.cleared) if found.cleared else ""
    if cleared and not found.knows_target:
        cleared = _("{change} at most").format(change=cleared)
    done = " · ".join(filter(None, (cleared, *outcome_on_the_road(None, found.mended))))
    return f"{made.target_name}: {done}" if made.target_name and done else done


def is_only_words(consequence: Consequence) -> bool:
    return consequence.effect in ("", "danger") and any(consequence.text.values())


def status_line(kind: str, names: Sequence[str]) -> str:
    return f"{say(NAMES[kind])}: {', '.join(names)}"


def outcome_on_the_road(place: int | None, mended: str) -> list[str]:
    told = [] if place is None else [_("moves to place {place}").format(place=place)]
    return [*told, _("fixed: {defect}").format(defect=say(DEFECTS[mended]).lower())] if mended else told

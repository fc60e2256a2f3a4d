"""Confirming a result: its consequences are applied once, and harm to others goes to the GM."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import ALL, BLIND
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.play import Play, check_in_play
from campaign.engine.rolls import own_roll_at
from campaign.log.cards import Card
from campaign.models import Roll
from campaign.road.actions.harm import (
    PENDING,
    News,
    NewsValues,
    Pending,
    SheetNews,
    add_news,
    harm_text,
    kind_of,
    shooter_of,
    with_bonus,
)
from campaign.road.actions.move_card import RolledMove, foreseen
from campaign.road.actions.moves import harm_another
from campaign.road.actions.roll_changes import rolled_move_of
from campaign.road.actions.tracks import DAMAGE, DamageValues
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Forbidden, Phrase, Refusal
from rules.road import shooter as character
from rules.road import vehicle as vehicles
from rules.road.consequences import amount, dealt, follow, has, taken_from, taken_in_a_ram
from rules.road.harm import Harm
from rules.road.moves import OUTCOMES
from rules.road.rows import Consequence, Words
from rules.road.shooter import Bonus, Hold
from rules.road.weapons import cross_ammo
from sheets.fields import Choice, Id, Many, Whole
from sheets.models import Sheet, stored
from sheets.road.catalog import perks_of
from sheets.road.others import VEHICLE
from sheets.road.shooter import SHOOTER

Following = Sequence[Consequence]
_BONUS_LASTS = {"bonus-next": "next", "bonus-against": "once", "bonus-ally": "scene", "unawares": "once"}
HARM = Id(gettext_lazy("Harm"))


def _preview(play: Play, said: dict[str, Any]) -> str:
    made = rolled_move_of(own_roll_at(play, said.get("entry", 0))[0], with_dice=False)
    following = follow(made.listed, made.roll.outcome, made.picks, said.get("choices", ()), partly=True)
    return get_template("road/foreseen.html").render({"lines": foreseen(made, following)})


class ConsequenceValues(NewsValues):
    name: Words
    chosen: list[Words]
    target_name: str
    dealt: Stored  # a Harm
    waits: bool  # for the GM to apply it


CONSEQUENCES = Message[ConsequenceValues, SheetNews]("road.confirm")


@action(
    "road.confirm",
    {
        "entry": ENTRY,
        "choices": Many(gettext_lazy("Choices"), Id(""), 60),
        "ally": Id(gettext_lazy("For whom"), required=False),
        "outcome": Choice(gettext_lazy("Outcome"), OUTCOMES, required=False),
    },
    sheet="optional",
    preview=_preview,
)
def confirm(
    play: Play, sheet: Sheet | None, entry: int, choices: Sequence[int] = (), ally: int | None = None, outcome: str = ""
) -> Report:
    """`outcome` is the one that the caller saw: help may have changed it since."""
    roll, sheet = own_roll_at(play, entry)
    made, news = rolled_move_of(roll, with_dice=False), News(play)
    if outcome and outcome != made.roll.outcome:
        raise Refusal("outcome_changed", Phrase("The outcome has just changed. Look at the card again."))
    if made.gm_picks and made.picks_needed and not play.seat.is_gm:
        raise Forbidden("gm_picks", Phrase("Here the GM picks."))
    following = follow(made.listed, made.roll.outcome, made.picks, choices)
    roll.open = False

    _to_himself(play, news, sheet, made, following)
    _keep_for_later(play, sheet, made, following, ally)
    _to_his_vehicle(play, news, made, following)
    target, harm = play.get(Sheet, made.target), dealt(made.strike, following)
    waits = bool(target and not target.retired and _to_the_target(play, news, sheet, target, roll, following))
    public: ConsequenceValues = {
        "name": made.texts["name"],
        "chosen": [one.text for one in following if one.mode != "automatic" or not one.effect],
        "target_name": made.target_name,
        "dealt": stored(harm),
        "waits": waits,
    }
    return news.add_to(CONSEQUENCES.report(public, sheet=sheet, roll=roll, refers=[roll.number]))


def _to_himself(play: Play, news: News, sheet: Sheet, made: RolledMove, following: Following) -> None:
    news.watch(sheet)
    shooter = SHOOTER.read(sheet)
    for one in following:
        shooter = character.spend_energy(shooter, perks_of(shooter, play.settings), one.energy)
    fired = [item for item in shooter.gear if made.weapons.get(str(item.id)) == item.name]
    for weapon in fired if amount(following, "ammo") else ():
        shooter = replace(shooter, gear=lists.put(shooter.gear, cross_ammo(weapon, amount(following, "ammo"))))
    SHOOTER.write(sheet, shooter)
    news.inflict(sheet, Harm(amount(following, "harm"), pierces=True))
    tired = character.energy_cost(shooter, perks_of(shooter, play.settings), amount(following, "tire"))
    news.inflict(sheet, Harm(tired, track="energy", pierces=True))


def _keep_for_later(play: Play, sheet: Sheet, made: RolledMove, following: Following, ally: int | None) -> None:
    scene = play.group_of(sheet).scene.id
    for one in following:
        lasts = _BONUS_LASTS.get(one.effect)
        if lasts is None:
            continue
        holder = sheet
        if one.effect == "bonus-ally":
            if ally is None or ally == sheet.number:
                raise Refusal("not_a_comrade", Phrase("Choose another player's character."))
            holder = check_in_play(play.sheet_at(ally))
        against = None if lasts == "next" else made.target
        bonus = Bonus(0, scene, one.text, one.amount, lasts, against, unawares=one.effect == "unawares")
        SHOOTER.write(holder, with_bonus(shooter_of(holder), bonus))
    if questions := tuple(one.text for one in made.offered("question").values()):
        shooter = SHOOTER.read(sheet)
        hold = Hold(
            lists.next_id(shooter.holds), scene, made.texts["name"], questions, made.picks.get(made.roll.outcome, 1)
        )
        current = tuple(one for one in shooter.holds if one.scene == scene)
        SHOOTER.write(sheet, replace(shooter, holds=lists.put(current, hold)))


def _to_his_vehicle(play: Play, news: News, made: RolledMove, following: Following) -> None:
    vehicle = play.get(Sheet, made.vehicle)
    if vehicle is None:
        return
    if made.rams and made.strike:
        news.inflict(vehicle, taken_in_a_ram(made.strike, following))
    news.inflict(vehicle, Harm(amount(following, "dent"), pierces=True))
    body = VEHICLE.read(vehicle)
    VEHICLE.write(vehicle, replace(body, fuel=max(0, body.fuel - amount(following, "fuel"))))


def _to_the_target(play: Play, news: News, sheet: Sheet, target: Sheet, roll: Roll, following: Following) -> bool:
    made = rolled_move_of(roll, with_dice=False)
    tracks, on_wheels = news.watch(target), target.kind == VEHICLE.id
    if on_wheels:
        news.set_tracks(target, {"damage": tracks["damage"].clear(amount(following, "repair"))})
        if has(following, "mend"):
            VEHICLE.write(target, vehicles.mend(VEHICLE.read(target)))
    else:
        if not tracks["health"].clean:
            news.set_tracks(target, {"health": tracks["health"].clear(amount(following, "heal"))})
        if not made.rams and tracks["health"].clean and tracks["energy"].clean:
            news.inflict(sheet, taken_from(kind_of(play, target).read(target).gear, following))
    harm = dealt(made.strike, following)
    gunfire = on_wheels and not made.rams and harm.kind == "ordinary"
    return bool(harm.amount or harm.morale) and harm_another(
        play, news, sheet, target, harm, roll.number, gunfire=gunfire
    )


@CONSEQUENCES.card
def confirm_card(values: ConsequenceValues, game: Game) -> Card:
    written = Card(_("{move}: consequences").format(move=in_readers_language(values["name"])))
    written.add(" · ".join(in_readers_language(text) for text in values["chosen"]))
    if harm := harm_text(values["dealt"]):
        told = f"{values['target_name']}: {harm}" if values["target_name"] else harm
        written.add(f"{told} · {_('waiting for the GM')}" if values["waits"] else told)
    return add_news(written, values)


def _secret_roll(play: Play, pending: Pending, target: Sheet) -> Roll | None:
    """The roll whose audience the harm keeps, unless the GM has chosen another or must keep it to himself."""
    roll = play.get(Roll, pending.roll)
    return roll if roll and roll.audience != ALL and not play.audience and not target.hidden else None


@action(
    "road.harm.apply",
    {"harm": HARM, "amount": Whole(gettext_lazy("Damage"), 0, 999, required=False)},
    roles=GM,
    audience=True,
)
def apply_harm(play: Play, harm: int, amount: int | None = None) -> Report:
    record, news = PENDING.at(play, harm), News(play)
    pending, record.open = PENDING.read(record), False
    target = play.sheet_at(pending.target)
    final = pending.harm if amount is None else replace(pending.harm, amount=amount)
    news.inflict(target, final, play.get(Sheet, pending.attacker))
    public: DamageValues = {"harm": stored(final)}
    if final != pending.harm:
        public["change"] = "overrule"
    return news.add_to(DAMAGE.report(public, sheet=target, follows=_secret_roll(play, pending, target)))


NO_HARM = Message[CommonValues]("road.harm.dismiss")


@action("road.harm.dismiss", {"harm": HARM}, roles=GM)
def dismiss_harm(play: Play, harm: int) -> Report:
    record = PENDING.at(play, harm)
    record.open = False
    pending = PENDING.read(record)
    if (target := play.get(Sheet, pending.target)) is None:
        return NO_HARM.report({}, audience=BLIND)
    return NO_HARM.report({}, sheet=target, follows=_secret_roll(play, pending, target))


@NO_HARM.card
def dismiss_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Comes to no harm"))

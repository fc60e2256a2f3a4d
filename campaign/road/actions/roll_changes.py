"""An open result can change by help, hindrance, a reroll, extra effort, or the GM's word."""

from __future__ import annotations

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.play import Play
from campaign.engine.rolls import open_roll_at, own_roll_at
from campaign.engine.stale_previews import refuse_if_stale
from campaign.models import Roll
from campaign.road.actions.harm import News, readers_with
from campaign.road.actions.lasting_fire import move_on
from campaign.road.actions.move_card import MoveRolls, reroll_perks
from campaign.road.actions.prices import energy_price
from campaign.road.actions.rolled_move import RolledMove
from campaign.road.actions.sheet_facts import shooter_of
from rules.moves import OUTCOMES, Part
from rules.refusal import Phrase, Refusal
from rules.road import moves
from rules.road import shooter as character
from sheets.fields import MAX_NAME, Choice, Text, slug
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.shooter import SHOOTER


def rolled_move_of(roll: Roll, *, with_dice: bool = True) -> RolledMove:
    if roll.kind != MoveRolls.id or (with_dice and not roll.state["roll"]["dice"]):
        raise Refusal("not_a_move", Phrase("Only a rolled move can be changed in this way."))
    return MoveRolls().read(roll)


def help_cost(state: TableState) -> int | None:
    """Help costs the Energy that its catalog row says. A row that is retired or switched off gives None."""
    return next((int(row["energy"]) for row in state.settings.offered("moves") if row["kind"] == "help"), None)


def _interfere(play: Play, sheet: Sheet, entry: int, source: str, value: int) -> Report:
    roll, roller = open_roll_at(play, entry)
    made, helper, cost, news = rolled_move_of(roll), shooter_of(sheet), help_cost(play), News(play)
    if cost is None:
        raise Refusal("no_help", Phrase("This table plays without help and hindrance."))
    if roller is sheet:
        raise Refusal("own_roll", Phrase("Nobody helps or hinders their own roll."))
    if sheet.number in made.helpers:
        raise Refusal("helped_already", Phrase("Each character may help or hinder a roll once."))
    refuse_if_stale(play, energy_price(play, sheet, cost))
    roll.readers = readers_with(roll, [sheet])  # the GM may lend a hand for someone who has not heard of it
    perks = perks_of(helper, play.settings)
    news.watch(sheet)
    SHOOTER.write(sheet, character.spend_energy(character.act(helper, perks), perks, cost))
    move_on(play, sheet)
    made = replace(
        made, roll=moves.add(made.roll, Part(source, value, {"": sheet.name})), helpers=(*made.helpers, sheet.number)
    )
    return news.add_to(MoveRolls().change(roll, roller, made, change=source, for_the_roller=True))


@action("road.help", {"entry": ENTRY}, sheet="played")
def help_out(play: Play, sheet: Sheet, entry: int) -> Report:
    return _interfere(play, sheet, entry, "help", moves.HELP)


@action("road.hinder", {"entry": ENTRY}, sheet="played")
def hinder(play: Play, sheet: Sheet, entry: int) -> Report:
    return _interfere(play, sheet, entry, "hindrance", moves.HINDRANCE)


@action("road.reroll", {"entry": ENTRY, "perk": Text(gettext_lazy("Perk"), MAX_NAME)}, sheet="optional", dice=True)
def reroll(play: Play, sheet: Sheet | None, entry: int, perk: str) -> Report:
    roll, sheet = own_roll_at(play, entry)
    made, shooter, news = rolled_move_of(roll), SHOOTER.read(sheet), News(play)
    found = next((one for one in reroll_perks(play, sheet, made) if slug(one[0].id) == slug(perk)), None)
    if found is None:
        raise Refusal(
            "perk_does_not_apply", Phrase("That perk is not this character's, or does nothing for this move.")
        )
    if found[1].only_on_miss and made.roll.outcome != "miss":
        raise Refusal("not_a_miss", Phrase("This perk rerolls only a miss."))
    refuse_if_stale(play, energy_price(play, sheet, found[1].energy))
    news.watch(sheet)
    SHOOTER.write(sheet, character.use_perk(shooter, perks_of(shooter, play.settings), *found, roll.scene))
    return news.add_to(
        MoveRolls().change(roll, sheet, MoveRolls().reroll(made, play.dice), change="reroll", paid="perk")
    )


@action("road.boost", {"entry": ENTRY}, sheet="optional")
def boost(play: Play, sheet: Sheet | None, entry: int) -> Report:
    roll, sheet = own_roll_at(play, entry)
    made, shooter, news = rolled_move_of(roll), SHOOTER.read(sheet), News(play)
    if not made.boost:
        raise Refusal("no_boost", Phrase("Extra effort needs a skill that allows it, and works once a roll."))
    refuse_if_stale(play, energy_price(play, sheet, 1))
    news.watch(sheet)
    SHOOTER.write(sheet, character.spend_energy(shooter, perks_of(shooter, play.settings), 1))
    made = replace(made, roll=moves.add(made.roll, Part("boost", made.boost)), boost=0)
    return news.add_to(MoveRolls().change(roll, sheet, made, change="boost"))


@action("road.overrule", {"entry": ENTRY, "outcome": Choice(gettext_lazy("Outcome"), OUTCOMES)}, roles=GM)
def overrule(play: Play, entry: int, outcome: str) -> Report:
    roll, sheet = own_roll_at(play, entry)
    made = rolled_move_of(roll, with_dice=False)
    return MoveRolls().change(roll, sheet, replace(made, roll=replace(made.roll, ruled=outcome)), change="overrule")

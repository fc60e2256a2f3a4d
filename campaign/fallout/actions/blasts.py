"""One amount of damage, as from a grenade, goes through the armour of each of several sheets."""

from __future__ import annotations

from typing import NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.several_sheets import Named, about, with_names
from campaign.core.games import Game
from campaign.core.viewer import ALL
from campaign.engine.actions import ENTRY, GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.fallout.actions.damage import Damage, Wound, blow_of, damage_roll_at, read_damage, wait_for_an_injury
from campaign.log.cards import Card
from rules.fallout.dweller import HARMS
from rules.fallout.fight import MAX_HP
from rules.refusal import Phrase, Refusal
from sheets.fields import Choice, Whole, optional
from sheets.words import say


class NamedWound(Wound, total=False):
    name: str


class BlastValues(CommonValues, Named):
    total: int
    harm: str
    down: list[str]
    each: NotRequired[list[NamedWound]]


BLAST = Message[BlastValues, NamedWound]("fallout.blast")


@action(
    "fallout.blast",
    {
        "sheets": SHEETS,
        "entry": optional(ENTRY),
        "amount": Whole(gettext_lazy("Damage"), 0, MAX_HP, required=False),
        "harm": Choice(gettext_lazy("Sort of harm"), HARMS, required=False),
    },
    roles=GM,
    rehearsed=True,
)
def blast(
    play: Play,
    sheets: list[int] | None = None,
    entry: int | None = None,
    amount: int | None = None,
    harm: str = "normal",
) -> Report:
    """The damage is an `amount`, or that of the roll in `entry`. A critical hit doubles it only for its own target."""
    if (entry is None) == (amount is None):
        raise Refusal("bad_argument", Phrase("Give either an amount or a damage roll."))
    victims, rolled = play.sheets_at(sheets or ()), Damage("", (), harm=harm)
    if entry is not None:
        roll, _attacker = damage_roll_at(play, entry)
        rolled, amount = read_damage(roll), max(0, read_damage(roll).total)
        play.settle(roll)
    assert amount is not None
    wounds: dict[int, NamedWound] = {}
    for victim in victims:
        is_critical = rolled.critical and victim.number == rolled.target
        blow, kind = blow_of(play, amount * (2 if is_critical else 1), rolled.harm, victim), play.kind_of(victim)
        kind.write(victim, replace(kind.read(victim), hp=blow.hp[1]))
        wounds[victim.number] = {"name": victim.name, "hp": blow.hp, "damage": blow.damage}
        wait_for_an_injury(play, rolled, victim)
    down = [one.name for one in victims if not (one.body["hp"] or one.hidden)]
    public: BlastValues = {"total": amount, "harm": rolled.harm, "down": down}
    return about(play, BLAST.report(public, wounds, audience=ALL if entry is None else None), victims)


@BLAST.card
def blast_card(values: BlastValues, game: Game) -> Card:
    written = with_names(Card(f"{_('Damage')} {values['total']} · {say(HARMS[values['harm']]).lower()}"), values)
    written.befalls_the_reader = "each" in values
    for one in values.get("each", ()):
        after_armour = _("After armour: {damage}").format(damage=one["damage"])
        written.add(f"{one['name']}: {_('Hit points')} {one['hp'][0]} → {one['hp'][1]} ({after_armour.lower()})")
    for name in values["down"]:
        written.add(f"{name}: {_('Down')}", flagged=True)
    return written

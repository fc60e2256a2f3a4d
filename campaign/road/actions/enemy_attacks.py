"""Enemies do not roll: on a miss, on "be put in danger" or when the GM likes, one of them attacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.misses import roll_at
from campaign.engine.play import Play
from campaign.engine.rolls import Control
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from campaign.models import Record
from campaign.road.actions.consequences import afterwards
from campaign.road.actions.harm import News, with_players
from campaign.road.actions.harm_lines import MARKS, NewsValues, SheetNews, add_news, harm_text
from campaign.road.actions.lasting_fire import draw_fire
from campaign.road.actions.misses import answer_if_missed
from campaign.road.actions.positions import is_standing, nearest_first, range_on_the_road, side_of
from campaign.road.actions.sheet_facts import at_hand, kind_of
from campaign.road.actions.waiting_harm import DANGERS
from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import Words
from rules.refusal import Phrase, Refusal
from rules.road.consequences import dealt_by_an_enemy
from rules.road.harm import Harm
from rules.road.statuses import DISARMED, HALTED, PINNED, STOPPED
from rules.road.weapons import FISTS, RANGES, Item, after_throwing, reaches
from sheets.fields import Choice, Id, optional
from sheets.models import Sheet, stored
from sheets.road.others import ENEMY
from sheets.words import say

ON_A_CARD = 3
TITLES = {
    "gun": gettext_lazy("{enemy} shoots {target}"),
    "melee": gettext_lazy("{enemy} strikes {target}"),
    "thrown": gettext_lazy("{enemy} throws at {target}"),
}


class Attack(NamedTuple):
    weapon: Item
    distance: str | None
    harm: Harm
    damage: int  # after armour


def plan_attack(
    state: TableState, enemy: Sheet, target: Sheet, weapon_id: int | None = None, distance: str | None = None
) -> Attack:
    """Unless one is named, he uses his strongest weapon that reaches, and saves what he would have to throw."""
    closes_in = not distance and not enemy.has_status(HALTED, STOPPED)
    distance = distance or range_on_the_road(state, enemy, target) or state.group_of(enemy).state.get("range") or None

    def struck_from(item: Item) -> str | None:
        steps_up = closes_in and distance == "close" and item.kind == "melee" and not reaches(item, distance)
        return "personal" if steps_up else distance

    def strength(item: Item) -> tuple[bool, bool, int]:
        return reaches(item, struck_from(item)), item.kind != "thrown", dealt_by_an_enemy(item, distance).amount

    gear = at_hand(state, enemy)
    if weapon_id is None or enemy.has_status(DISARMED):
        weapon = max((item for item in gear if item.kind != "item"), key=strength, default=FISTS)
    elif (weapon := lists.item_at(gear, weapon_id)).kind == "item":
        raise Refusal(
            "wrong_weapon", Phrase("{name} is no weapon for this move."), name=in_readers_language(weapon.name)
        )
    harm, kind = dealt_by_an_enemy(weapon, distance), kind_of(state, target)
    return Attack(weapon, struck_from(weapon), harm, kind.damage_taken(kind.read(target), harm))


def attack_button(state: TableState, enemy: Sheet, target: Sheet, attack: Attack, **more: int) -> Control:
    after = afterwards(state, target, attack.harm)
    notes = [_("damage {damage}").format(damage=attack.damage), *after["moved"]]
    if after["kills"]:
        notes.append(_("It kills"))
    if not reaches(attack.weapon, attack.distance):
        notes.append(_("out of reach"))
    if enemy.has_status(PINNED):
        notes.append(say(MARKS["under-fire"]))
    label = TITLES[attack.weapon.kind].format(enemy=enemy.shown_name, target=target.shown_name)
    arguments = {"sheet": enemy.number, "target": target.number, "promise": after["promise"], **more}
    return Control(label, "road.enemy.attack", arguments, " · ".join(notes))


def attacks_on(state: TableState, target: Sheet, roll: int) -> list[Control]:
    """The attacks are by the nearest enemies who can reach the target."""
    side = side_of(state, target)
    enemies = [one for one in state.find(Sheet, kind=ENEMY.id) if is_standing(one) and side_of(state, one) != side]
    planned = ((one, plan_attack(state, one, target)) for one in nearest_first(state, target, enemies))
    able = [(one, attack) for one, attack in planned if reaches(attack.weapon, attack.distance)]
    return [attack_button(state, one, target, attack, entry=roll) for one, attack in able[:ON_A_CARD]]


def in_danger(state: TableState) -> Iterator[tuple[Record, Sheet]]:
    for record in DANGERS.open(state):
        sheet = state.get(Sheet, record.sheet)
        if sheet and not sheet.retired and DANGERS.read(record).scene == state.group_of(sheet).scene.id:
            yield record, sheet


def _answer(play: Play, entry: int) -> None:
    """The attack is the GM's move for that roll, so it is made once, and a reroll comes too late."""
    roll = roll_at(play, entry)
    dangers = [one for one, _sheet in in_danger(play) if roll and DANGERS.read(one).roll == roll.number]
    if not (roll and (answer_if_missed(play, roll) or dangers)):
        raise Refusal("roll_closed", Phrase("That roll no longer waits for an enemy's move."))
    play.settle(roll)
    for danger in dangers:
        DANGERS.at(play, danger.number).open = False


class Wound(SheetNews, total=False):
    damage: int  # after armour


class Working(TypedDict, total=False):
    enemy: str  # if the players do not know of him
    weapon: Words
    range: str | None
    harm: Stored  # a Harm


class AttackValues(NewsValues, Wound, Working):
    names: list[str]  # the enemy's and the target's
    how: str


ATTACK = Message[AttackValues, Wound, Working]("road.enemy.attack")


@action(
    "road.enemy.attack",
    {
        "target": Id(gettext_lazy("Target")),
        "weapon": Id(gettext_lazy("Weapon"), required=False),
        "range": Choice(gettext_lazy("Range"), RANGES, required=False),
        "entry": optional(ENTRY),
    },
    roles=GM,
    sheet="played",
    audience=True,
)
def attack(
    play: Play, sheet: Sheet, target: int, weapon: int | None = None, range: str | None = None, entry: int | None = None
) -> Report:
    if sheet.kind != ENEMY.id:
        raise Refusal("not_an_enemy", Phrase("{name} is not an enemy."), name=sheet.shown_name)
    if (enemy := ENEMY.read(sheet)).is_down:
        raise Refusal("helpless", Phrase("{name} is down, and cannot attack."), name=sheet.shown_name)
    if (victim := play.sheet_in_sight_at(target)) is sheet:
        raise Refusal("wrong_target", Phrase("{name} cannot be the target of this."), name=sheet.shown_name)
    if entry is not None:
        _answer(play, entry)
    made, news = plan_attack(play, sheet, victim, weapon, range), News(play)
    refuse_if_stale(play, afterwards(play, victim, made.harm)["shown"])
    ENEMY.write(sheet, replace(enemy, gear=after_throwing(enemy.gear, made.weapon)))
    if not reaches(made.weapon, made.distance):
        play.warn(Phrase("{name} is out of reach."), victim)
    news.inflict(victim, made.harm)
    draw_fire(play, news, sheet)

    public: AttackValues = {"names": ["" if sheet.hidden else sheet.name, victim.name], "how": made.weapon.kind}
    working: Working = {"enemy": sheet.name, "weapon": made.weapon.name, "range": made.distance}
    working["harm"] = stored(made.harm)
    wound: dict[int, Wound] = {victim.number: {"damage": made.damage}}
    return news.add_to(ATTACK.report(public, wound, working, sheet=victim, also_for=with_players([victim])))


@ATTACK.card
def attack_card(values: AttackValues, game: Game) -> Card:
    enemy, target = values["names"]
    written = Card(TITLES[values["how"]].format(enemy=values.get("enemy", enemy) or _("Someone"), target=target))
    if "harm" in values:
        distance = say(RANGES[values["range"]]) if values["range"] else ""
        weapon = in_readers_language(values["weapon"]) or _("Fists")
        written.add(" · ".join(filter(None, (weapon, distance, harm_text(values["harm"])))))
    if "damage" in values:
        damage = values["damage"]
        written.add(_("After armour: {damage}").format(damage=damage) if damage else _("Comes to no harm"))
    return add_news(written, values)


PASSED = Message[CommonValues]("road.danger.dismiss")


@action("road.danger.dismiss", {"danger": Id(gettext_lazy("Danger"))}, roles=GM)
def dismiss_danger(play: Play, danger: int) -> Report:
    record = DANGERS.at(play, danger)
    record.open = False
    return PASSED.report({}, sheet=play.get(Sheet, record.sheet), audience=BLIND)


@PASSED.card
def dismiss_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The danger is dealt with in the story"))

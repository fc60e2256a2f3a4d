"""A character picks a playbook, changes a value with a tap, and gains and spends bonuses and hold."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions import cast
from campaign.actions.preparations import Extra
from campaign.actions.sheets import edit_report, logged_view
from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Group
from campaign.own.actions.effects import MOST_HELD, bonus_in_words, with_bonus, with_hold
from campaign.own.actions.facts import hero_of
from campaign.prose.pictures import without_pictures
from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import with_one_spent
from rules.own.game_rules import Rules, called
from rules.own.sheets import LASTING, NEXT, Hero, Item, moved, with_value
from rules.own.values import LISTS, MAX_MODIFIER, MOST, Value
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Choice, Id, Text, Whole, optional
from sheets.models import Sheet, stored
from sheets.own.catalog import PLAYBOOKS
from sheets.own.kinds import HERO, NPC, OwnKind, declared_as
from sheets.own.settings import rules_of


def _with_start(hero: Hero, value: Value, typed: str) -> Hero:
    """A resource may be written as `5/8`. A lone number is also its maximum, if the rules have none."""
    now, _slash, most = typed.partition("/") if value.kind == "resource" else (typed, "", "")
    if value.kind == "resource" and (limit := most or ("" if value.most else now)):
        hero = replace(hero, limits=hero.limits | {value.id: int(replace(value, most=0).understood(limit))})  # type: ignore[arg-type]
    return with_value(hero, value, value.understood(now, hero.limits.get(value.id, 0)))


def with_playbook(hero: Hero, rules: Rules, playbook: dict[str, Any]) -> Hero:
    """A line that no longer fits the rules is passed over. An item that is held already does not come twice."""
    hero = replace(hero, playbook=playbook["id"])
    for line in playbook["starts"]:
        if line["gives"] == "stat" and (stat := called(rules.stats, line["stat"])):
            hero = replace(hero, stats=hero.stats | {stat.id: line["amount"]})
        elif line["gives"] == "value" and (value := called(rules.values, line["value"])):
            with suppress(Refusal):
                hero = _with_start(hero, value, in_readers_language(line["text"]))
        elif line["gives"] == "gear":
            name = {language: " ".join(text.split())[:MAX_NAME] for language, text in line["text"].items() if text}
            if all(item.name != name for item in hero.gear):
                hero = replace(hero, gear=lists.put(hero.gear, Item(lists.next_id(hero.gear), name)))
    return hero


@action("own.playbook", {"playbook": Text(gettext_lazy("Playbook"), MAX_NAME)}, sheet="played", is_edit=True)
def pick_playbook(play: Play, sheet: Sheet, playbook: str) -> Report:
    hero, before = hero_of(sheet), logged_view(play, sheet)
    if hero.playbook:
        play.warn(Phrase("{name} gets the playbook's starting stats and values in place of the present ones."), sheet)
    HERO.write(sheet, with_playbook(hero, rules_of(play.settings), play.settings.row(PLAYBOOKS.name, playbook)))
    return edit_report(play, sheet, before)


@action(
    "own.change",
    {
        "value": Text(gettext_lazy("Value"), MAX_NAME),
        "by": Whole(gettext_lazy("By how much"), -MOST, MOST),
        "option": Text(gettext_lazy("Option"), MAX_NAME, required=False),
    },
    sheet="played",
    is_edit=True,
    audience=True,
)
def change(play: Play, sheet: Sheet, value: str, by: int, option: str = "") -> Report:
    """A count moves by so much. A tick or an option is set, or cleared if `by` is negative."""
    kind, before = play.kind_of(sheet), logged_view(play, sheet)
    assert isinstance(kind, OwnKind)
    declared = declared_as(kind.declared(play.settings), value)
    option = declared_as(declared.options, option).id if declared.kind in LISTS else ""
    kind.write(sheet, moved(kind.read(sheet), declared, by, option))
    return edit_report(play, sheet, before)


class KeptValues(CommonValues):
    name: Words
    amount: int
    lasts: str  # or "hold"
    gone: NotRequired[bool]


KEPT = Message[KeptValues]("own.keep")
WHAT = {
    NEXT: gettext_lazy("A bonus to the next roll"),
    LASTING: gettext_lazy("A lasting bonus"),
    "hold": gettext_lazy("Hold"),
}


@action(
    "own.gain",
    {
        "what": Choice(gettext_lazy("What it is"), WHAT),
        "amount": Whole(gettext_lazy("amount"), -MAX_MODIFIER, MAX_MODIFIER),
        "name": Text(gettext_lazy("What it is for"), MAX_NAME, required=False),
    },
    sheet="played",
    is_edit=True,
)
def gain(play: Play, sheet: Sheet, what: str, amount: int, name: str = "") -> Report:
    """A move's text may give what none of its lines does."""
    hero, words = hero_of(sheet), {"": name} if name else {}
    if not amount or (what == "hold" and amount < 0):
        raise Refusal("bad_argument", Phrase("give a whole number from {least} to {most}."), least=1, most=MAX_MODIFIER)
    HERO.write(sheet, with_hold(hero, words, (), amount) if what == "hold" else with_bonus(hero, words, amount, what))
    return KEPT.report({"name": words, "amount": amount, "lasts": what}, audience=PRIVATE)


@action(
    "own.drop",
    {"bonus": optional(Id(gettext_lazy("Bonus"))), "hold": optional(Id(gettext_lazy("Hold")))},
    sheet="played",
    is_edit=True,
)
def drop(play: Play, sheet: Sheet, bonus: int = 0, hold: int = 0) -> Report:
    hero = hero_of(sheet)
    if hold:
        held = lists.item_at(hero.holds, hold)
        HERO.write(sheet, replace(hero, holds=lists.without(hero.holds, hold)))
        return KEPT.report({"name": held.move, "amount": held.left, "lasts": "hold", "gone": True}, audience=PRIVATE)
    gone = lists.item_at(hero.bonuses, bonus)
    HERO.write(sheet, replace(hero, bonuses=lists.without(hero.bonuses, bonus)))
    return KEPT.report({"name": gone.text, "amount": gone.value, "lasts": gone.lasts, "gone": True}, audience=PRIVATE)


@KEPT.card
def kept_card(values: KeptValues, game: Game) -> Card:
    amount, lasts = values["amount"], values["lasts"]
    what = _("Hold {amount}").format(amount=amount) if lasts == "hold" else bonus_in_words(amount, lasts)
    card = Card(_("Gone: {state}").format(state=what) if values.get("gone") else what)
    card.add(in_readers_language(values["name"]))
    return card


class SpentValues(CommonValues):
    name: Words
    option: Words
    left: int


SPENT = Message[SpentValues]("own.spend")


@action(
    "own.spend",
    {"hold": Id(gettext_lazy("Hold")), "option": Whole(gettext_lazy("Option"), 1, MOST_HELD, required=False)},
    sheet="played",
    audience=True,
)
def spend(play: Play, sheet: Sheet, hold: int, option: int = 0) -> Report:
    hero = hero_of(sheet)
    held = lists.item_at(hero.holds, hold)
    if option > len(held.questions):
        raise Refusal("no_such_choice", Phrase("That choice does not belong to this outcome."))
    HERO.write(sheet, replace(hero, holds=with_one_spent(hero.holds, held)))
    return SPENT.report(
        {"name": held.move, "option": held.questions[option - 1] if option else {}, "left": held.left - 1}
    )


@SPENT.card
def spent_card(values: SpentValues, game: Game) -> Card:
    card = Card(" · ".join(filter(None, (_("Spends hold"), in_readers_language(values["name"])))))
    card.prose = without_pictures(in_readers_language(values["option"]))
    card.add(_("Left: {count}").format(count=values["left"]))
    return card


@action(
    "own.npc.add",
    {
        "name": Text(cast.NAME.label, MAX_NAME - 4),
        "count": cast.COUNT,
        "shown": cast.HOW_SHOWN,
        "scene": cast.FOR_LATER,
    },
    roles=GM,
    group=True,
    writes=lambda game, sheet: {name: NPC.fields[name] for name in ("values", "limits")},
)
def add_npc(
    play: Play,
    group: Group,
    name: str,
    values: dict[str, Any],
    count: int = 1,
    shown: str = "seen",
    scene: int | None = None,
) -> Report:
    body = NPC.correct(
        replace(NPC.new(play.settings), revealed=shown == "revealed"),
        {part: given or {} for part, given in values.items()},
        play.settings,
    )
    added = cast.extras(play, scene, Extra(0, name, NPC.id, stored(body), hidden=shown == "hidden"), count)
    return cast.arrival(cast.bring_on(play, group, added)) if scene is None else cast.add_to_scene(play, scene, added)


cast.declare_showing("own.show", "is_a_character", Phrase("Only a non-player character can be hidden or revealed."))

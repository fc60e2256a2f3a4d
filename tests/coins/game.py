"""This small game uses what `docs/adding-a-game.md` shows and nothing else, so it is the test of that page."""

from typing import TypedDict

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions import cast
from campaign.actions.preparations import Extra
from campaign.core.awaited import Awaited
from campaign.core.games import Game, register
from campaign.core.named_rolls import NamedRoll
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.asks import terms_for
from campaign.engine.messages import CommonValues, Message
from campaign.engine.records import RecordKind
from campaign.engine.rolls import RollKind
from campaign.log.cards import Card, card
from campaign.log.passages import PASSAGES, PassageKind
from campaign.panels import common
from campaign.panels.panel import GamePage, Panel, Rows
from rules.refusal import Phrase, Refusal
from sheets.fields import Many, Row, Text, Whole
from sheets.kinds import SheetKind
from sheets.models import stored


class Item(Struct, frozen=True):
    id: int
    name: dict[str, str]
    load: int = 0


class Gambler(Struct, frozen=True):
    purse: int = 3
    gear: tuple[Item, ...] = ()


class Toss(Struct, frozen=True):
    face: int
    modifier: int = 0


class Stake(Struct, frozen=True):
    coins: int


class GamblerKind(SheetKind[Gambler]):
    id = "character"
    body_type = Gambler
    item_type = Item
    item_fields = {"name": Text("Item"), "load": Whole("Load", 0, 9)}
    fields = {"purse": Whole("Purse", 0, 99), "gear": Many("Gear", Row(item_fields), 100)}
    build = frozenset({"purse"})

    def at_a_glance(self, body):
        return {"broke": not body.purse}


class SharpKind(GamblerKind):
    id = "sharp"
    is_ally = False


GAMBLER, SHARP, STAKES = GamblerKind(), SharpKind(), RecordKind("stake", Stake)


class Tosses(RollKind[Toss]):
    id = "coins.toss"
    state_type = Toss

    def dice(self, state):
        return "d2"

    def reroll(self, state, dice):
        return replace(state, face=dice.roll(2))

    def public(self, state):
        return {"total": state.face + state.modifier}


@action("coins.toss", {"modifier": Whole("Modifier", -1, 1, required=False)}, sheet="played", audience=True, dice=True)
def toss(play, sheet, modifier=0):
    asked = terms_for(play, sheet, "coins.toss", {})
    return Tosses().start(play, sheet, Toss(play.dice.roll(2), modifier + (asked.modifier if asked else 0)))


@card("coins.toss")
def toss_card(values, game):
    return Card("A toss", verdict="Heads" if values["total"] == 1 else "Tails")


class Purse(TypedDict, total=False):
    left: int


class BetValues(CommonValues, Purse):
    coins: int


BET = Message[BetValues, Purse]("coins.bet")


@action("coins.bet", {"coins": Whole("Coins", 1, 99)}, sheet="played")
def bet(play, sheet, coins):
    gambler = GAMBLER.read(sheet)
    if coins > gambler.purse:
        raise Refusal("too_poor", Phrase("The purse is too light."))
    GAMBLER.write(sheet, replace(gambler, purse=gambler.purse - coins))
    STAKES.add(play, Stake(coins))
    return BET.report({"coins": coins}, {sheet.number: {"left": gambler.purse - coins}}, audience=PRIVATE)


@BET.card
def bet_card(values: BetValues, game: Game) -> Card:
    return Card(_("Bets {coins}").format(coins=values["coins"]))


@action("coins.duel", roles=GM, sheet="played")
def duel(play, sheet):
    play.take_out(sheet)
    return Report("coins.duel", {"text": "A *shot* rings out."})


@card("coins.duel")
def duel_card(values, game):
    return Card("A duel", prose=values["text"])


PASSAGES.add("coins.duel", PassageKind("event"))


@action("coins.sharp.add", {"name": cast.NAME, "scene": cast.FOR_LATER}, roles=GM, group=True)
def add_sharp(play, group, name, scene=None):
    added = cast.extras(play, scene, Extra(0, name, SHARP.id, stored(Gambler())))
    return cast.add_to_scene(play, scene, added) if scene else cast.arrival(cast.bring_on(play, group, added))


def pot(page, query=None):
    return {"pot": sum(STAKES.read(record).coins for record in STAKES.open(page.state))}


def awaited(state, viewer):
    for sheet in state.in_play():
        if sheet.number in viewer.sheets and not GAMBLER.read(sheet).purse:
            yield Awaited("loan", sheet.number, "Borrow a coin", sheet.number)


def invariants(state):
    for sheet in state.sheets:
        if GAMBLER.read(sheet).purse < 0:
            yield Refusal("in_debt", Phrase("{name} would be in debt."), name=sheet.name)


def demo(table):
    table.open("The saloon")
    table.by(table.player("Doc", purse=7), "coins.toss")


register(
    Game(
        id="coins",
        name="Coins",
        blurb="Heads or tails.",
        kinds=[GAMBLER, SHARP],
        demo=demo,
        panels=[
            Panel("play", "coins/play.html", pot, follows=("focus", "stake")),
            Panel("sheet", "parts/gear.html", common.gear, follows=("focus",)),
            Panel("deeds", "parts/give_style.html", common.gifts, follows=("focus",)),
            Panel(
                "squad",
                "panels/squad.html",
                roles=GM,
                rows=Rows("coins/row.html", common.is_character, common.squad_row),
            ),
        ],
        pages={"pot": GamePage("coins/play.html", pot)},
        named_rolls=lambda state: [NamedRoll("toss", {"": "Toss"}, ("coins.toss",), {}, "d2")],
        awaited=awaited,
        awaited_follows=("sheet",),
        invariants=invariants,
        catalog=("gear",),
    )
)

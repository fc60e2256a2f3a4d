"""A small game, written to the manual of release 0.1.0 with that release's names. Never bring it up to date."""

from campaign.games import Game, register
from campaign.live.panels import Page, Panel, Rows
from campaign.live.screen import Screen
from campaign.named_rolls import NamedRoll
from campaign.viewer import PRIVATE
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.dice import FreeRoll, FreeRolls, roll_card
from campaign.engine.actions import GM, Report, action
from campaign.engine.records import RecordKind
from campaign.live import common_panels as common
from campaign.log.cards import Card, Values, card
from rules.refusal import Phrase, Refusal
from sheets.fields import Many, Row, Text, Whole
from sheets.kinds import SheetKind


class Item(Struct, frozen=True):
    id: int
    name: dict[str, str]
    load: int = 0


class Gambler(Struct, frozen=True):
    purse: int = 3
    gear: tuple[Item, ...] = ()


class Pot(Struct, frozen=True):
    coins: int


class GamblerKind(SheetKind[Gambler]):
    id = "character"
    body_type = Gambler
    item_type = Item
    item_fields = {"name": Text("Item"), "load": Whole("Load", 0, 9)}
    fields = {"purse": Whole("Purse", 0, 99), "gear": Many("Gear", Row(item_fields), 100)}


GAMBLER, POTS = GamblerKind(), RecordKind("pot", Pot)


class Tosses(FreeRolls):
    id = "coins.toss"


@action("coins.toss", sheet="played", audience=True, dice=True)
def toss(play, sheet):
    return Tosses().start(play, sheet, FreeRoll("1d2", (play.dice.roll(2),)))


@card("coins.toss")
def toss_card(values: Values, game: Game) -> Card:
    written = roll_card(values, game)
    written.verdict = "Heads" if values["total"] == 1 else "Tails"
    return written


@action("coins.bet", {"coins": Whole("Coins", 1, 99)}, sheet="played")
def bet(play, sheet, coins):
    gambler = GAMBLER.read(sheet)
    if coins > gambler.purse:
        raise Refusal("too_poor", Phrase("The purse is too light."))
    GAMBLER.write(sheet, replace(gambler, purse=gambler.purse - coins))
    POTS.add(play, Pot(coins))
    return Report("coins.bet", {"coins": coins}, {sheet.number: {"left": gambler.purse - coins}}, audience=PRIVATE)


@card("coins.bet")
def bet_card(values: Values, game: Game) -> Card:
    return Card(_("Bets {coins}").format(coins=values["coins"]))


def pot(screen: Screen, query=None):
    return {"pot": sum(POTS.read(record).coins for record in POTS.open(screen.state))}


register(
    Game(
        id="coins",
        name="Coins",
        blurb="Heads or tails.",
        kinds=[GAMBLER],
        demo=lambda demo: demo.open("The saloon"),
        panels=[
            Panel("play", "coins/play.html", pot, follows=("focus", "pot")),
            Panel("sheet", "parts/gear.html", common.gear, follows=("focus",)),
            Panel("deeds", "parts/give_style.html", common.gifts, follows=("focus",)),
            Panel(
                "squad",
                "panels/squad.html",
                roles=GM,
                rows=Rows("coins/row.html", common.is_character, common.squad_row),
            ),
        ],
        pages={"pot": Page("coins/play.html", pot)},
        named_rolls=lambda state: [NamedRoll("toss", {"": "Toss"}, ("coins.toss",), {}, "d2")],
        catalog=("gear",),
    )
)

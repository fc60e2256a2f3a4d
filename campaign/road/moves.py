"""Rolling a move from the catalog."""

from __future__ import annotations

from typing import Any

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.dice import earlier_line
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from campaign.engine.rolls import RollKind
from campaign.games import Game
from campaign.log.cards import BAD, GOOD, MIXED, Card, Die, Values, card
from campaign.state import TableState
from rules.catalog.models import Move, in_readers_language
from rules.dice.odds import percent
from rules.dice.source import Dice
from rules.refusal import Phrase, Refusal
from rules.road import moves
from rules.road.moves import OUTCOMES, MoveRoll, Part
from rules.road.shooter import STATS, Shooter
from rules.text import addition, signed
from sheets.fields import MAX_NAME, Choice, Text, Whole, slug
from sheets.models import Sheet
from sheets.road.shooter import SHOOTER
from sheets.words import say

MAX_MODIFIER = 20
SOURCES = {**STATS, "modifier": gettext_lazy("Modifier")}


class Made(Struct, frozen=True):
    """A rolled move, with the catalog's words as they were: a later edit must not change its cards."""

    move: str
    texts: dict[str, dict[str, str]]
    roll: MoveRoll


class MoveRolls(RollKind[Made]):
    id = "road.move"
    state_type = Made

    def dice(self, state: Made) -> str:
        return "2d6"

    def reroll(self, state: Made, dice: Dice) -> Made:
        return replace(state, roll=moves.reroll(state.roll, dice))

    def public(self, state: Made) -> dict[str, Any]:
        roll = state.roll
        return {
            "move": state.move,
            "name": state.texts["name"],
            "text": state.texts[roll.outcome],
            "dice": roll.dice,
            "earlier": [sum(faces) for faces in roll.earlier],
            "modifier": roll.modifier,
            "total": roll.total,
            "outcome": roll.outcome,
        }

    def personal(self, state: Made) -> dict[str, Any]:
        return {"parts": state.roll.parts}


def catalog(state: TableState) -> list[Move]:
    if "moves" not in state.memo:
        state.memo["moves"] = list(Move.objects.filter(retired=False))
    found: list[Move] = state.memo["moves"]
    return found


def gather(shooter: Shooter, move: Move, stat: str | None, modifier: int) -> tuple[Part, ...]:
    stat = move.stat if move.stat in STATS else stat if move.stat == Move.Stat.ANY else None
    parts = [Part(stat, shooter.stat(stat))] if stat else []
    return (*parts, *([Part("modifier", modifier)] if modifier else []))


def offers(state: TableState, sheet: Sheet, stat: str | None = None, modifier: int = 0) -> list[dict[str, Any]]:
    """Each move that can be rolled, with its odds for this character."""
    shooter, listed = SHOOTER.read(sheet), []
    for move in catalog(state):
        if move.stat != Move.Stat.NO_ROLL:
            parts = gather(shooter, move, stat, modifier)
            bonus = sum(part.value for part in parts)
            listed.append(
                {
                    "id": move.id,
                    "name": move.words("name"),
                    "text": move.words("text"),
                    "stat": next((STATS[part.source] for part in parts if part.source in STATS), "2d6"),
                    "bonus": bonus,
                    "odds": {outcome: percent(chance) for outcome, chance in moves.odds(bonus).items()},
                }
            )
    return listed


def _preview(play: Play, values: dict[str, Any]) -> str:
    listed = offers(play, values["sheet"], values.get("stat"), values.get("modifier", 0))
    return get_template("road/moves.html").render({"moves": listed})


@action(
    "road.move",
    {
        "move": Text(gettext_lazy("Move"), MAX_NAME),
        "modifier": Whole(gettext_lazy("Modifier"), -MAX_MODIFIER, MAX_MODIFIER, required=False),
        "stat": Choice(gettext_lazy("Stat"), STATS, required=False),
    },
    sheet="played",
    audience=True,
    dice=True,
    preview=_preview,
)
def make_move(play: Play, sheet: Sheet, move: str, modifier: int = 0, stat: str | None = None) -> Report:
    row = next((one for one in catalog(play) if slug(one.id) == slug(move)), None)
    if row is None:
        raise Refusal("no_such_move", Phrase("There is no move “{move}” at this table."), move=move)
    if row.stat == Move.Stat.NO_ROLL:
        raise Refusal("not_rolled", Phrase("“{move}” is not rolled."), move=row.words("name"))
    rolled = moves.roll_move(gather(SHOOTER.read(sheet), row, stat, modifier), play.dice)
    texts = {name: row.texts(name) for name in ("name", *OUTCOMES)}
    return MoveRolls().start(play, sheet, Made(row.id, texts, rolled))


@card("road.move")
def move_card(values: Values, game: Game) -> Card:
    written = Card(
        in_readers_language(values["name"]),
        dice=[Die(6, face) for face in values["dice"]],
        sum=addition(sum(values["dice"]), values["modifier"]),
        verdict=say(OUTCOMES[values["outcome"]]),
        tone={"miss": BAD, "partial": MIXED, "full": GOOD}[values["outcome"]],
    )
    written.add(in_readers_language(values["text"]) or (_("The GM makes a move.") * (values["outcome"] == "miss")))
    written.add(", ".join(f"{say(SOURCES[p['source']])} {signed(p['value'])}" for p in values.get("parts", ())))
    written.add(earlier_line(values["earlier"]))
    return written

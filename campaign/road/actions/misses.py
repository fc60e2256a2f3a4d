"""A miss waits for the GM's move, even after its roller has rolled again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Roll
from campaign.road.actions.move_card import MoveRolls
from campaign.road.actions.waiting_harm import MISSES, Miss
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet


def is_a_miss(roll: Roll) -> bool:
    return roll.kind == MoveRolls.id and MoveRolls().read(roll).roll.outcome == "miss"


def keep_waiting(play: Play, sheet: Sheet, closing: Sequence[Roll]) -> None:
    """Only a character's latest closed miss is kept, so the list cannot grow for a GM who answers them aloud."""
    for roll in filter(is_a_miss, closing):
        for earlier in MISSES.all(play, open=True, sheet=sheet.number):
            earlier.open = False
        MISSES.add(play, Miss(roll.number), sheet=sheet.number)


def waiting_misses(state: TableState) -> Iterator[tuple[Roll, Sheet]]:
    state.fetch_open_rolls()
    kept = {record.sheet: state.get(Roll, MISSES.read(record).roll) for record in MISSES.open(state)}
    for sheet in state.in_play():
        earlier = kept.get(sheet.number)
        closed = [earlier] if earlier and (earlier.day, earlier.scene) == state.moment_of(sheet) else []
        yield from ((roll, sheet) for roll in dict.fromkeys((*closed, *state.open_rolls(sheet))) if is_a_miss(roll))


def roll_at(play: Play, entry: int) -> Roll | None:
    return play.get(Roll, entry) or play.get(Roll, play.entry_at(entry).roll)


def answer_if_missed(play: Play, roll: Roll | None) -> Sheet | None:
    """The GM moves once for a miss, and a reroll then comes too late. The result is whose miss it was."""
    roller = next((sheet for one, sheet in waiting_misses(play) if one is roll), None)
    if roll and roller:
        play.settle(roll)
        for record in MISSES.all(play, open=True, sheet=roller.number):
            record.open = MISSES.read(record).roll != roll.number
    return roller


MOVE_MADE = Message[CommonValues]("road.miss.answer")


@action("road.miss.answer", {"entry": ENTRY}, roles=GM)
def answer(play: Play, entry: int) -> Report:
    if (roller := answer_if_missed(play, roll_at(play, entry))) is None:
        raise Refusal("roll_closed", Phrase("That roll no longer waits for the GM's move."))
    return MOVE_MADE.report({}, sheet=roller)


@MOVE_MADE.card
def answer_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The GM has made a move for the miss"))

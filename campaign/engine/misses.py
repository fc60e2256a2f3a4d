"""A miss waits for the GM's move, even after its roller has rolled again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from campaign.core.state import TableState
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.engine.rolls import ROLL_KINDS
from campaign.models import Roll
from sheets.models import Sheet


class Miss(Struct, frozen=True):
    """A missed roll has closed before the GM could make a move for it."""

    roll: int


MISSES = RecordKind("miss", Miss)


def is_a_miss(roll: Roll) -> bool:
    return ROLL_KINDS[roll.kind].is_a_miss(roll)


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


def take_up(play: Play, roll: Roll | None) -> Sheet | None:
    """The result is whose miss it was, if it still waited. The caller makes sure that an open one waits no longer."""
    roller = next((sheet for one, sheet in waiting_misses(play) if one is roll), None)
    if roll and roller:
        play.note(roll)
        for record in MISSES.all(play, open=True, sheet=roller.number):
            record.open = MISSES.read(record).roll != roll.number
    return roller

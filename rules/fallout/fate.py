"""The ledger is the only record of fate points, so they always add up."""

from __future__ import annotations

from msgspec.structs import replace

from rules import lists
from rules.fallout.dweller import Dweller, Line
from rules.refusal import Phrase, Refusal


def from_luck(luck: int) -> int:
    return max(1, luck - 3)


def from_own_luck(dweller: Dweller) -> int:
    low, high = dweller.fate.settled_luck or (dweller.luck, dweller.luck)
    settled = from_luck(min(max(dweller.luck, low), high)) - from_luck(low)
    return from_luck(dweller.luck) - settled


def from_levels(dweller: Dweller) -> int:
    return max(dweller.level, dweller.fate.highest_level) - 1


def has_returned(dweller: Dweller, line: Line) -> bool:
    return line.kind == "spent" and line.session != dweller.fate.session


def balance(dweller: Dweller) -> int:
    standing = (line.points for line in dweller.fate.ledger if not has_returned(dweller, line))
    return from_own_luck(dweller) + from_levels(dweller) + sum(standing)


def available(dweller: Dweller) -> int:
    return max(0, balance(dweller))


def owed(dweller: Dweller) -> int:
    """A correction, such as a lower Luck, can take away points that were already used."""
    return max(0, -balance(dweller))


def count(dweller: Dweller, *kinds: str) -> int:
    return -sum(line.points for line in dweller.fate.ledger if line.kind in kinds and not has_returned(dweller, line))


def uses(dweller: Dweller) -> int:
    """Only this game session's uses count."""
    return sum(
        line.kind in ("spent", "burned") and line.session == dweller.fate.session for line in dweller.fate.ledger
    )


def uses_left(dweller: Dweller) -> int:
    return max(0, dweller.level + 1 - uses(dweller))


def note(dweller: Dweller, kind: str, points: int, text: str = "") -> Dweller:
    ledger = dweller.fate.ledger
    line = Line(lists.next_id(ledger), kind, points, dweller.fate.session, text)
    return replace(dweller, fate=replace(dweller.fate, ledger=(*ledger, line)))


def use(dweller: Dweller, kind: str) -> Dweller:
    """One point is spent or burned. Only a save stands outside the session's limit."""
    if not available(dweller):
        raise Refusal("no_fate", Phrase("No fate point is available."))
    if kind != "saved" and not uses_left(dweller):
        raise Refusal(
            "fate_limit", Phrase("The limit for this game session is reached: {limit}."), limit=dweller.level + 1
        )
    return note(dweller, kind, -1)


def correct(dweller: Dweller, points: int, text: str) -> Dweller:
    if available(dweller) + points < 0:
        raise Refusal("no_fate", Phrase("Fate points available to take away: {points}."), points=available(dweller))
    return note(dweller, "correction", available(dweller) + points - balance(dweller), text)


def strike_out(dweller: Dweller, line: int) -> Dweller:
    return replace(dweller, fate=replace(dweller.fate, ledger=lists.without(dweller.fate.ledger, line)))


def new_session(dweller: Dweller, ending: int = 0) -> Dweller:
    """One whose own count is behind the session that is `ending` catches up with the table."""
    return replace(dweller, fate=replace(dweller.fate, session=max(dweller.fate.session, ending) + 1))

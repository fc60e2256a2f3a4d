"""An undo must keep the table's invariants, though each entry that it reverses touched values of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from campaign.core.state import TableState
from campaign.engine.changes import Change
from campaign.engine.play import MAX_SHEETS, Play
from campaign.engine.row_users import missing
from campaign.engine.undo import MAX_TOGETHER, TooMuchToUndo, resting_on, reverse, traces_after
from campaign.log.entries import is_final
from campaign.models import Entry
from rules.refusal import Phrase, Refusal
from rules.statuses import MAX_STATUSES
from rules.style import MAX_DICE
from sheets.models import Sheet
from sheets.words import explain


class FaultIn(Refusal):
    """An invariant that links two fields names the one that rests on the other, so that an undo can take it along."""

    def __init__(self, sheet: Sheet, field: str, cause: str) -> None:
        super().__init__(field, cause, name=sheet.name)
        self.account = ("sheet", sheet.number, "body", field)


def faults(state: TableState) -> Iterator[Refusal]:
    """A table is judged by the limits of every game, and then by its own game's."""
    if len(state.sheets) > MAX_SHEETS:
        yield Refusal("too_many_sheets", Phrase("A table holds {limit} sheets at most."), limit=MAX_SHEETS)
    for sheet in state.sheets:
        if not 0 <= sheet.style.dice <= MAX_DICE:
            yield Refusal("style_dice", Phrase("{name} would have too many style dice."), name=sheet.name)
        if len(sheet.status_state) > MAX_STATUSES:
            yield Refusal("statuses", Phrase("{name} would have too many statuses."), name=sheet.name)
    if state.table.rows_stamp:
        yield from _of_own_rows(state)
    yield from state.game.invariants(state)


def _of_own_rows(state: TableState) -> Iterator[Refusal]:
    for kind, row, user in missing(state):
        cause = Phrase("{name} uses “{row}”, which the catalog would no longer have.")
        yield Refusal(f"no_row {kind} {row}", cause, name=user, row=row)
    for kind, row in state.settings.catalog.doubled:
        yield Refusal(f"two_rows {kind}", Phrase("The catalog has another “{name}” by now."), name=row)


def _by_subject(state: TableState) -> dict[tuple[str, object], Refusal]:
    return {(fault.code, fault.values.get("name")): fault for fault in faults(state)}


def _accounts(changes: Sequence[Change]) -> set[tuple[object, ...]]:
    """An account is a part of a piece that was touched, such as one sheet's gear or its ledger."""
    touched = ((kind, number, *path[:2]) for kind, number, path, _before, _after in changes if kind != "roll")
    return {account for account in touched if account[2] != "withheld"}


def reverse_within_invariants(play: Play, entries: Sequence[Entry]) -> list[Entry]:
    """The entries are reversed, and then as few later ones in the same accounts as needed. Those are returned."""
    faults_before = _by_subject(play).keys()

    def new_faults() -> list[Refusal]:
        return [fault for subject, fault in _by_subject(play).items() if subject not in faults_before]

    reverse(play, entries)
    if not (found := new_faults()):
        return []

    accounts = _accounts([change for entry in entries for change in entry.changes])
    later = [(one.seq, _accounts(one.changes)) for one in traces_after(play, entries[0].seq)]
    gone = {entry.seq for entry in entries}
    added: list[Entry] = []
    left = found
    while True:
        accounts |= {fault.account for fault in left if isinstance(fault, FaultIn)}
        if not (seq := next((seq for seq, own in reversed(later) if seq not in gone and accounts & own), None)):
            break
        newest = play.entry_at(seq)
        chain = [one for one in (newest, *resting_on(play, newest)) if one.seq not in gone]
        if any(map(is_final, chain)):
            break
        reverse(play, chain)
        gone.update(one.seq for one in chain)
        added += chain
        if len(gone) > MAX_TOGETHER:
            raise TooMuchToUndo
        if not (left := new_faults()):
            return added
    raise Refusal("books_upset", Phrase("This cannot be undone now. {cause}"), cause=explain(found[0]))

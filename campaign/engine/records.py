"""A game reads and writes its records through these types."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.engine.play import Play
from campaign.models import Record
from rules.refusal import Phrase, Refusal
from rules.registry import Registry
from sheets.models import stored

MAX_KEPT = 100
Use = tuple[str, str, str]  # a catalog row's kind and id, and the name of what uses it
State = TypeVar("State", bound=msgspec.Struct)


@dataclass(frozen=True)
class RecordKind(Generic[State]):
    id: str  # also the topic that panels follow
    state_type: type[State]
    missing: str = ""  # the refusal for a number that names no open one
    one_at_a_time: bool = False  # for its group or sheet, so an undo must not reopen one beside its successor
    is_on_show: Callable[[State], bool] | None = None  # to everyone, so that their pages follow even a secret entry
    # The GM sets these fields, which are empty until then. They have a topic of their own.
    marks: tuple[str, ...] = ()
    says_it_waits: bool = False  # The entry that made it gets the value `ended` once nobody awaits it.
    rows_used: Callable[[TableState, State], Iterable[Use]] | None = None  # catalog rows that an open one names
    most: int = MAX_KEPT  # that `keep` lets a table have

    def __post_init__(self) -> None:
        RECORD_KINDS.add(self.id, self)

    def all(self, table: TableState, **conditions: Any) -> list[Record]:
        return table.find(Record, kind=self.id, **conditions)

    def open(self, table: TableState, group: int | None = None) -> list[Record]:
        return [record for record in self.all(table, open=True) if group in (None, record.group)]

    def at(self, table: TableState, number: int, *, closed_too: bool = False) -> Record:
        record = table.get(Record, number)
        if record is None or record.kind != self.id or not (record.open or closed_too):
            raise Refusal("no_such_record", self.missing)
        table.note(record)
        return record

    def add(self, play: Play, state: State, **columns: Any) -> Record:
        return play.add(Record(kind=self.id, state=stored(state), **columns))

    def read(self, record: Record) -> State:
        return msgspec.convert(record.state, self.state_type)

    def update(self, record: Record, **values: Any) -> State:
        state = replace(self.read(record), **values)
        record.state = stored(state)
        return state


RECORD_KINDS: Registry[RecordKind[Any]] = Registry()


def keep(play: Play, kind: RecordKind[State], number: int | None, state: State, **columns: Any) -> int:
    """One of the GM's own records is added, or the one with this number is replaced."""
    if number is not None:
        kind.at(play, number).state = stored(state)
        return number
    if len(kind.open(play)) >= kind.most:
        raise Refusal("too_many", Phrase("A table keeps {limit} of these at most. Remove one first."), limit=kind.most)
    return kind.add(play, state, **columns).number

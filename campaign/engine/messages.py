"""A message is one kind of log entry. Its type ties the action that reports it to the card that reads it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, Unpack

from typing_extensions import TypeVar

from campaign.core.games import Game
from campaign.engine.actions import Report
from campaign.log.cards import WRITERS, Card, Fallen
from campaign.models import Entry, Roll
from sheets.models import Sheet

Words = Mapping[str, str]  # one text, by language
Stored = dict[str, Any]  # one of the rules' structs, as `stored` gives it
Edits = Mapping[str, tuple[Any, Any]]  # by field: before and after


class CommonValues(TypedDict, total=False):
    """Any entry may hold these values. `perform` adds most of them."""

    by: str  # the seat's name
    sheet: int
    who: str  # the sheet's name
    groups: list[str]
    comment: str
    typed: bool  # the dice were real ones
    reveals: int
    change: str  # what was done to a result, such as "reroll" or "overrule"
    edited: bool  # its prose is no longer what was first written
    fallen: list[Fallen]
    losses: list[Words]  # what waited until this entry, and no longer does
    warned: list[Words]  # what the rules have against it
    ended: str  # "settled" or "dropped", once what this entry left waiting no longer waits


class Nothing(TypedDict):
    """A message that has no personal part, or no secret one, names this type in its place."""


class Delivery(TypedDict, total=False):
    """These are the fields of `Report` that are not values."""

    sheet: Sheet | None
    audience: str | None
    roll: Roll | None
    readers: list[Sheet] | None
    follows: Entry | Roll | None
    redraw: bool
    is_unseen: bool
    abandons_after: int | None
    refers: list[int]
    amends: list[int]
    for_every_group: bool
    still_standing: list[int]
    also_for: list[Sheet]
    for_seat: int | None


Read = TypeVar("Read", bound=Mapping[str, Any], default=CommonValues)
Personal = TypeVar("Personal", bound=Mapping[str, Any], default=Nothing)
Secret = TypeVar("Secret", bound=Mapping[str, Any], default=Nothing)


@dataclass(frozen=True)
class Message(Generic[Read, Personal, Secret]):
    """`Read` is all that a card may be given, and its required keys are the public part.

    A reader gets the other two parts only if they may know them, so `Read` has those keys as optional. The personal
    part of the entry's own sheet arrives among the rest, and those of other sheets arrive as the list `each`.
    """

    id: str

    def report(
        self,
        public: Read,
        personal: Mapping[int, Personal] | None = None,
        secret: Secret | None = None,
        **delivery: Unpack[Delivery],
    ) -> Report:
        by_sheet = {sheet: dict(part) for sheet, part in (personal or {}).items()}
        return Report(self.id, dict(public), by_sheet, dict(secret or {}), **delivery)

    def card(self, writer: Callable[[Read, Game], Card]) -> Callable[[Read, Game], Card]:
        WRITERS.add(self.id, writer)
        return writer

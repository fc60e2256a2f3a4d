"""A status is a name on a sheet, perhaps with a modifier, that lasts until something ends it."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import lists
from rules.refusal import Phrase, Refusal
from rules.text import fold, one_of

SCENE, TURN, REMOVED = "scene", "turn", "removed"
ENDS = {
    SCENE: Phrase("until the scene ends"),
    TURN: Phrase("until the turn ends"),
    REMOVED: Phrase("until the GM lifts it"),
}
MAX_STATUSES = 20
MAX_MODIFIER = 99


class Status(Struct, frozen=True, omit_defaults=True):
    id: int
    name: dict[str, Annotated[str, Meta(max_length=80)]]  # by language
    modifier: Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    until: Annotated[str, one_of(ENDS)] = SCENE
    kind: str = ""  # A game's rules know their own statuses by this.
    source: int | None = None  # the sheet that keeps it up
    since: int = 0  # the entry that left it, if what it causes is built on that
    terms: dict[str, Any] = {}  # what the game's rules need of it, which nobody is shown

    def is_like(self, other: Status) -> bool:
        names = {*map(fold, self.name.values())} & {*map(fold, other.name.values())}
        return bool(names) and (self.kind, self.source) == (other.kind, other.source)


def with_status(held: tuple[Status, ...], new: Status) -> tuple[Status, ...]:
    """The same status again takes the place of the first, so that a second tap does not double a penalty."""
    like = next((one for one in held if one.is_like(new)), None)
    if like is None and len(held) >= MAX_STATUSES:
        raise Refusal("list_full", Phrase("A sheet has {limit} statuses at most."), limit=MAX_STATUSES)
    return lists.put(held, replace(new, id=like.id if like else lists.next_id(held)))

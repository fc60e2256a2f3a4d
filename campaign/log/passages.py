"""The chronicle and the discussion are views of the log, with no store of their own."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from campaign.models import Entry
from rules.registry import Registry

if TYPE_CHECKING:
    from campaign.engine.play import Play

SPEECH, POST, HANDOUT = "log.say", "story.post", "handout.show"


@dataclass(frozen=True)
class PassageKind:
    """A passage kind says what the entries of one message are to the chronicle."""

    role: Literal["day", "chapter", "post", "event"]
    text: str = ""  # the key of its prose among the public values, if that can be edited
    with_lines: bool = True  # those of its card
    counts: Callable[[Mapping[str, Any]], bool] = lambda values: True
    # Of those in one chapter that share a slot, the first keeps its place and the last gives the text.
    slot: Callable[[Mapping[str, Any]], Hashable] | None = None
    # Carries an edit to the copies that the game keeps of this text. The entry still has the old one.
    copy_edit: Callable[[Play, Entry, str], None] = lambda play, entry, text: None


PASSAGES: Registry[PassageKind] = Registry()
_DEATH = PassageKind("event")


def passage_kind(entry: Entry) -> PassageKind | None:
    kind = PASSAGES.get(entry.message)
    if kind and kind.counts(entry.public):
        return kind
    return _DEATH if entry.public.get("fallen") else None


def view_of(entry: Entry) -> str:
    if entry.message == SPEECH:
        return Entry.TALK
    return Entry.STORY if passage_kind(entry) else ""

"""The engine works out what an action changed, so that no action has to say."""

from __future__ import annotations

import copy
from typing import Any, TypeVar

import msgspec

from campaign.core.differences import differences
from campaign.models import Entry, Table
from sheets.models import Piece

Tracked = Piece | Table | Entry
Change = list[Any]  # kind, id, path, before, after
T = TypeVar("T", bound=Tracked)


def snapshot(piece: Tracked) -> bytes:
    return msgspec.json.encode({name: getattr(piece, name) for name in piece.tracked})


def kind_of(piece: Tracked) -> str:
    return type(piece).__name__.lower()


def changes(piece: Tracked, before: bytes | None) -> list[Change]:
    """A new piece has one change, that it is no longer removed: taking that back is all an undo needs."""
    if before is None:
        return [[kind_of(piece), piece.number, ["removed"], True, False]]
    after = snapshot(piece)
    if after == before:
        return []
    found = differences(msgspec.json.decode(before), msgspec.json.decode(after))
    return [[kind_of(piece), piece.number, *difference] for difference in found]


def as_it_was(piece: T, before: bytes) -> T:
    earlier = copy.copy(piece)
    for name, value in msgspec.json.decode(before).items():
        setattr(earlier, name, value)
    return earlier

"""A road or a site is a line of numbered places."""

from __future__ import annotations

from msgspec import Struct

from rules.refusal import Phrase

LAST_PLACE = 999
OURS, THEIRS, NOBODY = "ours", "theirs", "nobody"
SIDES = {OURS: Phrase("Ours"), THEIRS: Phrase("Theirs"), NOBODY: Phrase("Nobody’s")}
GROUND = {"forward": 1, "back": -1}
_BY_GAP = ("close", "medium", "long", "sniper")


def range_between(one: int, other: int) -> str:
    return _BY_GAP[min(abs(one - other), len(_BY_GAP) - 1)]


def moved(place: int, by: int) -> int:
    return max(0, min(LAST_PLACE, place + by))


class Layout(Struct, frozen=True):
    """A scene is a road or a site, and a run of its places may have names."""

    site: bool = False
    places: tuple[str, ...] = ()
    first_place: int = 1

    @property
    def names(self) -> dict[int, str]:
        return {place: name for place, name in enumerate(self.places, self.first_place) if place <= LAST_PLACE}

"""A track's boxes are clean, crossed or lost."""

from __future__ import annotations

from msgspec import Struct

MAX_DRAWN = 200


class Wear(Struct, frozen=True):
    """A sheet stores only a track's wear. Its length may change with a perk, so clean boxes are what is left."""

    crossed: int = 0
    lost: int = 0


class Boxes(Struct, frozen=True):
    clean: int
    crossed: int = 0
    lost: int = 0

    @classmethod
    def of(cls, length: int, wear: Wear) -> Boxes:
        lost = min(wear.lost, length)
        crossed = min(wear.crossed, length - lost)
        return cls(length - crossed - lost, crossed, lost)

    @property
    def wear(self) -> Wear:
        return Wear(self.crossed, self.lost)

    def cross(self, count: int) -> Boxes:
        """Ordinary harm to a person is dropped where it passes the last clean box."""
        crossed = min(count, self.clean)
        return Boxes(self.clean - crossed, self.crossed + crossed, self.lost)

    def lose(self, count: int) -> Boxes:
        """Heavy harm takes clean boxes first, then crossed ones."""
        clean = min(count, self.clean)
        crossed = min(count - clean, self.crossed)
        return Boxes(self.clean - clean, self.crossed - crossed, self.lost + clean + crossed)

    def batter(self, count: int) -> Boxes:
        """Ordinary damage to a vehicle that passes the last clean box turns crossed ones into lost."""
        return self.cross(count).lose(max(0, count - self.clean))

    def clear(self, count: int) -> Boxes:
        cleared = min(count, self.crossed)
        return Boxes(self.clean + cleared, self.crossed - cleared, self.lost)

    def restore(self, count: int) -> Boxes:
        """Only professional care or a workshop restores boxes."""
        restored = min(count, self.lost)
        return Boxes(self.clean + restored, self.crossed, self.lost - restored)

    def __str__(self) -> str:
        """A row too long to draw, as an entry from a file may claim, is given as a number."""
        rows = (("☐", self.clean), ("☒", self.crossed), ("■", self.lost))
        return "".join(mark * count if count <= MAX_DRAWN else f"{mark}×{count}" for mark, count in rows)


def regained_by_rest(hours: float, comfortable: bool = False) -> int:
    """Regaining n boxes of Energy takes 2ⁿ hours."""
    return max(0, int(hours).bit_length() - 1) + comfortable

"""Small counts are shown as a row of marks."""

from __future__ import annotations

MOST_MARKS = 5


def times(mark: str, count: int) -> str:
    """The result is `●●●`, or `●×9` where a row of marks would be too long to count."""
    return mark * count if count <= MOST_MARKS else f"{mark}×{count}"

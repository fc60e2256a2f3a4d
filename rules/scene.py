"""Every table has scenes, each with its danger."""

from __future__ import annotations

from msgspec import Struct

from rules.refusal import Phrase, Refusal

UNKNOWN = "unknown"
DANGERS = {
    UNKNOWN: Phrase("Unknown"),
    "calm": Phrase("Seems fine"),
    "dangerous": Phrase("Dangerous"),
    "very-dangerous": Phrase("Very dangerous"),
}


class Scene(Struct, frozen=True):
    id: int = 0
    previous: int | None = None
    title: str = ""
    danger: str = UNKNOWN
    secret_danger: str | None = None
    picture: int | None = None


def check_danger(danger: str, secret_danger: str | None) -> None:
    if secret_danger and danger != UNKNOWN:
        raise Refusal("danger_is_known", Phrase("A secret danger can only stand behind Unknown."))

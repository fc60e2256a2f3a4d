"""Scenes and their danger, which every table has."""

from __future__ import annotations

from msgspec import Struct

from rules.refusal import Phrase as _
from rules.refusal import Refusal

UNKNOWN = "unknown"
DANGERS = {
    UNKNOWN: _("Unknown"),
    "calm": _("Seems fine"),
    "dangerous": _("Dangerous"),
    "very-dangerous": _("Very dangerous"),
}


class Scene(Struct, frozen=True):
    id: int = 0
    previous: int | None = None
    title: str = ""
    danger: str = UNKNOWN
    secret_danger: str | None = None


def check_danger(danger: str, secret_danger: str | None) -> None:
    if secret_danger and danger != UNKNOWN:
        raise Refusal("danger_is_known", _("A secret danger can only stand behind Unknown."))

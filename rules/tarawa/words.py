"""A marine's words move a comrade's Stress or Morale, if the GM agrees."""

from __future__ import annotations

from rules.refusal import Phrase
from rules.tarawa.mind import EASY_INSPIRATION_ALONE, EASY_INSPIRATION_IN_GROUP

INSPIRE = "inspire"
KINDS = {INSPIRE: Phrase("Inspires"), "scorn": Phrase("Scorns"), "threaten": Phrase("Threatens")}


def usual_effect(kind: str, *, to_one: bool) -> tuple[str, int]:
    """The result is a counter, and by how much it moves."""
    if kind == INSPIRE:
        return "morale", EASY_INSPIRATION_ALONE if to_one else EASY_INSPIRATION_IN_GROUP
    return ("morale", -1) if kind == "scorn" else ("stress", 1)

"""A character takes perks and traits from the catalog."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules import lists
from rules.catalog.models import in_readers_language
from rules.fallout.dweller import STATS, Dweller, Trait
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fallout.fields import CORRECTED
from sheets.settings import Settings
from sheets.words import say

CORRECTABLE = {**STATS, **CORRECTED}
PAIRS = ("", "second_", "third_")  # A row has this many pairs of columns, such as `second_corrects` and `second_by`.


def corrections_of(row: Mapping[str, Any]) -> dict[str, int]:
    found: Counter[str] = Counter()
    for pair in PAIRS:
        if row[f"{pair}corrects"]:
            found[row[f"{pair}corrects"]] += row[f"{pair}by"]
    return dict(found)


def corrections_line(corrections: Mapping[str, int]) -> str:
    return ", ".join(
        f"{say(label)} {signed(corrections[name])}" for name, label in CORRECTABLE.items() if name in corrections
    )


def describe_trait(row: Mapping[str, Any]) -> str:
    return " ".join(filter(None, (in_readers_language(row["text"]), corrections_line(corrections_of(row)))))


def traits_for(dweller: Dweller, level: int, settings: Settings) -> list[dict[str, Any]]:
    """These rows fit a character of this level, and he does not have them yet."""
    held = {one.row for one in dweller.traits}
    return [row for row in settings.offered("traits") if row["least_level"] <= level and row["id"] not in held]


def with_traits(held: tuple[Trait, ...], typed: Sequence[str], level: int, settings: Settings) -> tuple[Trait, ...]:
    kept = tuple(one for one in held if one.row in typed)
    rows = settings.picked("traits", (one for one in typed if one not in {trait.row for trait in kept}), ())
    for row in (row for row in rows if row["id"] not in {trait.row for trait in kept}):
        if row["least_level"] > level:
            name = in_readers_language(row["name"])
            raise Refusal("level_too_low", Phrase("“{name}” needs level {level}."), name=name, level=row["least_level"])
        kept = lists.put(kept, Trait(lists.next_id((*held, *kept)), row["id"], row["name"], corrections_of(row)))
    return kept

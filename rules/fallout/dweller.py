"""A character's sheet, and a simple enemy's."""

from __future__ import annotations

from typing import Annotated

from msgspec import Struct, field

from rules.refusal import Phrase
from rules.text import one_of

STATS = {
    "strength": Phrase("Strength"),
    "perception": Phrase("Perception"),
    "endurance": Phrase("Endurance"),
    "charisma": Phrase("Charisma"),
    "intelligence": Phrase("Intelligence"),
    "agility": Phrase("Agility"),
    "luck": Phrase("Luck"),
}


LINE_KINDS = {
    "deed": Phrase("Awarded for a deed"),
    "spent": Phrase("Spent on a roll"),
    "burned": Phrase("Burned on a test"),
    "saved": Phrase("Burned for a save"),
    "correction": Phrase("Corrected by the GM"),
    "kept": Phrase("Kept through a load"),
}


class Item(Struct, frozen=True):
    id: int
    name: dict[str, str]
    load: int = 0
    damage: str = ""  # a formula, for a weapon


class Line(Struct, frozen=True):
    """One line of the ledger of fate points."""

    id: int
    kind: Annotated[str, one_of(LINE_KINDS)]
    points: int
    session: int
    text: str = ""
    private: bool = False  # used on a roll that not everyone saw


class Fate(Struct, frozen=True):
    """Everything that a load leaves alone."""

    ledger: tuple[Line, ...] = ()
    session: int = 1
    highest_level: int = 1  # reached before a load took it back: its point stays, and is not given again
    settled_luck: tuple[int, int] | None = None  # a load went back over this range, so a change within it pays nothing


class Dweller(Struct, frozen=True):
    level: int = 1
    strength: int = 5
    perception: int = 5
    endurance: int = 5
    charisma: int = 5
    intelligence: int = 5
    agility: int = 5
    luck: int = 5
    hp: int = 0
    skills: dict[str, int] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    gear: tuple[Item, ...] = ()
    away: bool = False  # from the party: he pays for no save, and no load touches him
    fate: Fate = Fate()
    check_due: int | None = None  # after a load: the rounds that had passed
    aftermath: int = 0  # that check's +1 or −1
    aftermath_scene: int = 0


class Enemy(Struct, frozen=True):
    hp: int = 10
    gear: tuple[Item, ...] = ()

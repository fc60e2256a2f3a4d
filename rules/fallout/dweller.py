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


HARMS = {
    "normal": Phrase("Normal"),
    "laser": Phrase("Laser"),
    "fire": Phrase("Fire"),
    "plasma": Phrase("Plasma"),
    "explosive": Phrase("Explosive"),
}
WEAPON_SKILLS = ("small-guns", "big-guns", "energy-weapons", "unarmed", "melee-weapons", "throwing")


class Item(Struct, frozen=True):
    id: int
    name: dict[str, str]
    load: int = 0
    damage: str = ""  # a formula, for a weapon
    in_use: bool = False  # in hand, or worn
    cost: int = 0  # in action points. With none, it costs the usual
    skill: Annotated[str, one_of(("", *WEAPON_SKILLS))] = ""
    chance: int = 0  # an enemy's skill with it, if not his usual one
    harm: Annotated[str, one_of(HARMS)] = "normal"
    range: int = 0  # in metres
    ammo: int = 0  # what it holds. With none, it never runs out
    fired: int = 0
    spare: int = 0
    armour_class: int = 0
    dt_normal: int = 0
    dr_normal: int = 0
    dt_laser: int = 0
    dr_laser: int = 0
    dt_fire: int = 0
    dr_fire: int = 0
    dt_plasma: int = 0
    dr_plasma: int = 0
    dt_explosive: int = 0
    dr_explosive: int = 0
    heals: str = ""  # a formula, for medicine
    count: int = 1
    price: int = 0

    def against(self, harm: str) -> tuple[int, int]:
        """The result is the armour's threshold and its resistance."""
        return getattr(self, f"dt_{harm}"), getattr(self, f"dr_{harm}")

    @property
    def is_armour(self) -> bool:
        return bool(self.armour_class) or any(any(self.against(harm)) for harm in HARMS)

    @property
    def loaded(self) -> int:
        return max(0, self.ammo - self.fired)


class Perk(Struct, frozen=True, omit_defaults=True):
    """This perk or trait was typed in."""

    name: str
    corrects: str | None = None  # a stat, a derived value or a skill
    by: int = 0


class Trait(Struct, frozen=True):
    """This is a copy of a catalog row of perks and traits, so a later edit of the row leaves it alone."""

    id: int
    row: str
    name: dict[str, str]
    corrections: dict[str, int]  # by stat, derived value or skill


class Line(Struct, frozen=True):
    """This is one line of the ledger of fate points."""

    id: int
    kind: Annotated[str, one_of(LINE_KINDS)]
    points: int
    session: int
    text: str = ""


class Fate(Struct, frozen=True):
    """A load leaves all of this alone."""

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
    money: int = 0
    away: bool = False  # from the party: he pays for no save, and no load touches him
    fate: Fate = Fate()
    check_due: int | None = None  # after a load: the rounds that had passed
    aftermath: int = 0  # that check's +1 or −1
    aftermath_scene: int = 0
    # The base game:
    xp: int = 0
    earned_level: int = 1  # the highest that experience has bought, and not the GM's word
    tags: tuple[str, ...] = ()
    skill_points: dict[str, int] = field(default_factory=dict)
    corrections: dict[str, int] = field(default_factory=dict)
    perks: tuple[Perk, ...] = ()
    traits: tuple[Trait, ...] = ()
    points_spent: int = 0  # action points, since his turn began. Below zero, the GM has given him more
    recent: dict[str, int] = field(default_factory=dict)  # a skill → the entry since which it has been among them


class Enemy(Struct, frozen=True):
    hp: int = 10
    gear: tuple[Item, ...] = ()
    armour_class: int = 0
    dt: int = 0
    dr: int = 0
    sequence: int = 0
    skill: int = 50
    money: int = 0
    natural: bool = False  # Its attacks are parts of its body, such as teeth.
    revealed: bool = False  # players see his numbers
    names: dict[str, str] = {}  # by language

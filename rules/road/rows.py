"""The rules read catalog rows in these shapes, and admins write them in this closed vocabulary."""

from __future__ import annotations

from msgspec import Struct, field

from rules.moves import Words
from rules.refusal import Phrase
from rules.road.statuses import UNDER_FIRE

MOVE_KINDS = {
    "plain": Phrase("Plain"),
    "shot": Phrase("A shot: takes a weapon, a target and a range"),
    "melee": Phrase("Hand to hand: takes a weapon and a target"),
    "ram": Phrase("A ram: takes a vehicle, a target and a speed"),
    "driving": Phrase("Driving: takes a vehicle"),
    "social": Phrase("Social: takes a target"),
    "help": Phrase("Help or hindrance: offered on other people's cards"),
}
SCOPES = {"attacks": Phrase("Attacks"), "driving": Phrase("Driving"), "social": Phrase("Social moves")}
IN_SCOPE = {"attacks": ("shot", "melee", "ram"), "driving": ("driving", "ram"), "social": ("social",)}
WHEN = {"hit": Phrase("On 7+"), "full": Phrase("On 10+"), "partial": Phrase("On 7–9"), "miss": Phrase("On a miss")}
MODES = {
    "pick": Phrase("A choice to pick"),
    "automatic": Phrase("Always happens"),
    "optional": Phrase("Happens if ticked"),
    "question": Phrase("A question to ask"),
}
EFFECTS = {
    "deal": Phrase("Deal the weapon's or ram's damage, plus the amount"),
    "trade": Phrase("Take the target's damage in return"),
    "damage": Phrase("Add the amount to the damage dealt"),
    "half": Phrase("Halve the damage dealt, rounding up"),
    "pierce": Phrase("Ignore armour"),
    "guard": Phrase("Take the amount less damage"),
    "morale": Phrase("The target loses the amount of Morale"),
    "ammo": Phrase("Cross the amount of ammo"),
    "harm": Phrase("Cross the amount of own Health"),
    "tire": Phrase("Cross the amount of own Energy"),
    "dent": Phrase("Own vehicle takes the amount of damage"),
    "fuel": Phrase("Own vehicle loses the amount of fuel"),
    "repair": Phrase("Clear the amount of a vehicle's crossed boxes"),
    "mend": Phrase("Clear one minor defect of a vehicle"),
    "heal": Phrase("Someone with no clean Health regains the amount of boxes"),
    "bonus-next": Phrase("A bonus of the amount to the very next move"),
    "bonus-against": Phrase("A bonus of the amount to the next roll against the target"),
    "bonus-ally": Phrase("A bonus of the amount to all of an ally's rolls against the target"),
    "unawares": Phrase("One action against the target succeeds without a roll"),
    "danger": Phrase("Be put in danger: the GM is offered an enemy's attack"),
}
WITHOUT_AMOUNT = {"", "deal", "trade", "half", "pierce", "mend", "unawares", "danger"}
PERK_EFFECTS = {
    "modifier": Phrase("Modifier: add the amount to a roll"),
    "damage": Phrase("Damage: add the amount to damage dealt"),
    "box": Phrase("Boxes: add the amount to a track"),
    "load": Phrase("Load: add the amount to the limit"),
    "reroll": Phrase("Reroll a move"),
    "bonus": Phrase("Bonus: after downing an enemy, the amount to the next roll"),
    "steady": Phrase("Ignore every penalty to a roll"),
    "grant": Phrase("Grant a move"),
    "last-move": Phrase("One more move after Health runs out"),
    "free-reload": Phrase("Reloading takes no turn"),
    "reminder": Phrase("A reminder for the GM"),
}
TARGETS = {"enemy": Phrase("An enemy"), "patient": Phrase("Someone hurt"), "vehicle": Phrase("A vehicle")}


class Consequence(Struct, frozen=True, omit_defaults=True):
    when: str
    mode: str
    text: Words = field(default_factory=dict)
    effect: str = ""
    amount: int = 0
    energy: int = 0
    status: str = ""  # that it leaves on the target

    def follows(self, outcome: str) -> bool:
        return self.when == outcome or (self.when == "hit" and outcome != "miss")


class Rollable(Struct, frozen=True, kw_only=True):
    """Moves and skills share these fields."""

    id: str
    name: Words
    text: Words
    full: Words
    partial: Words
    risks: Words
    energy: int
    picks_full: int
    picks_partial: int
    consequences: tuple[Consequence, ...]
    retired: bool


class MoveRow(Rollable, frozen=True, kw_only=True):
    stat: str
    kind: str
    miss: Words
    gm_picks: bool
    two_weapons: bool
    ammo: int
    extra_ammo: int
    burst_bonus: int
    vehicle_ammo: int
    unskilled: str | None  # the move that an unknown skill rolls, if this one takes a skill
    granted: bool

    @property
    def covers_an_area(self) -> bool:
        return any(one.status in UNDER_FIRE for one in self.consequences)

    def is_among(self, scope: str) -> bool:
        return not scope or self.kind in IN_SCOPE[scope]


class SkillRow(Rollable, frozen=True, kw_only=True):
    target: str
    reach: str
    boost: int
    set_ahead: bool


class PerkEffect(Struct, frozen=True):
    kind: str
    amount: int
    move: str | None
    scope: str
    track: str
    text: Words  # a condition to tick, or the reminder
    energy: int
    once_a_scene: bool
    only_on_miss: bool

    def applies_to(self, move: MoveRow) -> bool:
        return self.move in (None, move.id) and move.is_among(self.scope)

    @property
    def is_optional(self) -> bool:
        """An effect that has a condition, a price or a single use is never spent unasked."""
        return bool(any(self.text.values()) or self.energy or self.once_a_scene or self.kind == "steady")


class PerkRow(Struct, frozen=True):
    id: str
    name: Words
    text: Words
    effects: tuple[PerkEffect, ...]
    retired: bool

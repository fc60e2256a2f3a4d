"""Catalog rows as the rules read them, and the closed vocabulary in which admins write them."""

from __future__ import annotations

from msgspec import Struct, field

from rules.refusal import Phrase as _

Words = dict[str, str]  # by language

MOVE_KINDS = {
    "plain": _("Plain"),
    "shot": _("A shot: takes a weapon, a target and a range"),
    "melee": _("Hand to hand: takes a weapon and a target"),
    "ram": _("A ram: takes a vehicle, a target and a speed"),
    "driving": _("Driving: takes a vehicle"),
    "social": _("Social: takes a target"),
    "help": _("Help or hindrance: offered on other people's cards"),
}
SCOPES = {"attacks": _("Attacks"), "driving": _("Driving"), "social": _("Social moves")}
IN_SCOPE = {"attacks": ("shot", "melee", "ram"), "driving": ("driving", "ram"), "social": ("social",)}
WHEN = {"hit": _("On 7+"), "full": _("On 10+"), "partial": _("On 7–9"), "miss": _("On a miss")}
MODES = {
    "pick": _("A choice to pick"),
    "automatic": _("Always happens"),
    "optional": _("Happens if ticked"),
    "question": _("A question to ask"),
}
EFFECTS = {
    "deal": _("Deal the weapon's or ram's damage, plus the amount"),
    "trade": _("Take the target's damage in return"),
    "damage": _("Add the amount to the damage dealt"),
    "half": _("Halve the damage dealt, rounding up"),
    "pierce": _("Ignore armour"),
    "guard": _("Take the amount less damage"),
    "morale": _("The target loses the amount of Morale"),
    "ammo": _("Cross the amount of ammo"),
    "harm": _("Cross the amount of own Health"),
    "tire": _("Cross the amount of own Energy"),
    "dent": _("Own vehicle takes the amount of damage"),
    "fuel": _("Own vehicle loses the amount of fuel"),
    "repair": _("Clear the amount of a vehicle's crossed boxes"),
    "mend": _("Clear one minor defect of a vehicle"),
    "heal": _("Someone with no clean Health regains the amount of boxes"),
    "bonus-next": _("A bonus of the amount to the very next move"),
    "bonus-against": _("A bonus of the amount to the next roll against the target"),
    "bonus-ally": _("A bonus of the amount to all of an ally's rolls against the target"),
    "unawares": _("One action against the target succeeds without a roll"),
}
WITHOUT_AMOUNT = {"", "deal", "trade", "half", "pierce", "mend", "unawares"}
PERK_EFFECTS = {
    "modifier": _("Modifier: add the amount to a roll"),
    "damage": _("Damage: add the amount to damage dealt"),
    "box": _("Boxes: add the amount to a track"),
    "load": _("Load: add the amount to the limit"),
    "reroll": _("Reroll a move"),
    "bonus": _("Bonus: after downing an enemy, the amount to the next roll"),
    "steady": _("Ignore every penalty to a roll"),
    "grant": _("Grant a move"),
    "last-move": _("One more move after Health runs out"),
    "free-reload": _("Reloading takes no turn"),
    "reminder": _("A reminder for the GM"),
}
TARGETS = {"enemy": _("An enemy"), "patient": _("Someone hurt"), "vehicle": _("A vehicle")}


class Consequence(Struct, frozen=True, omit_defaults=True):
    when: str
    mode: str
    text: Words = field(default_factory=dict)
    effect: str = ""
    amount: int = 0
    energy: int = 0

    def follows(self, outcome: str) -> bool:
        return self.when == outcome or (self.when == "hit" and outcome != "miss")


class Rollable(Struct, frozen=True, kw_only=True):
    """What moves and skills share."""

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
        """One that has a condition, a price or a single use is never spent unasked."""
        return bool(any(self.text.values()) or self.energy or self.once_a_scene or self.kind == "steady")


class PerkRow(Struct, frozen=True):
    id: str
    name: Words
    text: Words
    effects: tuple[PerkEffect, ...]
    retired: bool

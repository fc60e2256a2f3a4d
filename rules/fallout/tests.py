"""A stat or a skill is tested, and fate points may then change the test."""

from __future__ import annotations

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.refusal import Phrase, Refusal

HARD = 20
BEST_CHANCE = 95  # of an attack


class Attack(Struct, frozen=True):
    """These terms make a skill test an attack."""

    target: int
    target_name: str
    weapon: dict[str, str]  # its name
    damage: str  # the formula, with the attacker's own bonus
    harm: str = "normal"
    melee_damage: int = 0  # that bonus
    distance: int = 0
    item: int = 0
    armour_class: int = 0
    range_penalty: int = 0
    critical_chance: int = 0
    aimed: bool = False
    part: str = ""  # of the body
    aim_penalty: int = 0
    secret_armour: bool = False
    secret_skill: bool = False


class Test(Struct, frozen=True):
    subject: str  # a stat's id, or a skill's name
    value: int
    is_skill: bool = False
    difficulty: int | None = None  # none, for a skill that is rolled under
    hidden: bool = False
    modifier: int = 0
    aftermath: int = 0  # of the last load, in steps of +1/+10
    statuses: tuple[tuple[dict[str, str], int], ...] = ()  # each a name, and its steps of +1/+10
    rounds: int | None = None  # only in the check after a load
    die: int | None = None  # none, if it was burned instead of rolled
    earlier: tuple[int, ...] = ()
    rerolled: bool = False  # by a fate point
    bonus: bool = False
    burned: bool = False
    is_standard: bool = False  # its subject is the id of one of the base game's skills
    attack: Attack | None = None

    @property
    def sides(self) -> int:
        return 100 if self.is_skill else 20

    @property
    def step(self) -> int:
        return 10 if self.is_skill else 1

    @property
    def strength(self) -> int:
        """Strength is the stat or skill, with all that is added to it."""
        steps = self.aftermath + self.bonus + sum(by for _name, by in self.statuses)
        own = self.value + self.modifier + steps * self.step + (self.rounds or 0)
        if self.attack is None:
            return own
        against = self.attack.armour_class + self.attack.range_penalty + self.attack.aim_penalty
        return max(0, min(BEST_CHANCE, own - against))

    @property
    def chance_before_armour(self) -> int:
        assert self.attack
        return replace(self, attack=replace(self.attack, armour_class=0)).strength

    @property
    def is_critical(self) -> bool:
        return bool(self.attack and self.die and self.margin >= 0 and self.die <= self.attack.critical_chance)

    @property
    def total(self) -> int:
        return (self.die or 0) + (0 if self.difficulty is None else self.strength)

    @property
    def margin(self) -> int:
        return self.strength - self.total if self.difficulty is None else self.total - self.difficulty

    @property
    def success(self) -> bool:
        return self.burned or self.margin >= 0


def chance(test: Test) -> Fraction:
    return Fraction(sum(replace(test, die=die).margin >= 0 for die in range(1, test.sides + 1)), test.sides)


def roll(test: Test, dice: Dice) -> Test:
    return replace(test, die=dice.roll(test.sides), earlier=(*test.earlier, *([test.die] if test.die else [])))


def check_use(test: Test, use: str, *, bonus_on_failure: bool = False) -> None:
    """The roll itself must allow the `use`: a "reroll", a "bonus" or a "burn"."""
    if test.burned:
        raise Refusal("already_burned", Phrase("a point has already passed it"))
    if use == "reroll" and test.rerolled:
        raise Refusal("one_reroll", Phrase("one reroll at most"))
    if use == "bonus" and test.bonus:
        raise Refusal("one_bonus", Phrase("one bonus at most"))
    if use == "bonus" and not (test.success or bonus_on_failure):
        raise Refusal("bonus_needs_a_pass", Phrase("only on a roll that passed"))
    if use == "burn" and (test.earlier or test.bonus):
        raise Refusal("too_late_to_burn", Phrase("not after a reroll or a bonus"))

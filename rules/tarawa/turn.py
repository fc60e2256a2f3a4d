from __future__ import annotations

from collections.abc import Collection

from msgspec import Struct, field
from msgspec.structs import replace

from rules.refusal import Phrase, Refusal
from rules.tarawa import body, counters, pools
from rules.tarawa.effect import WEAPONS
from rules.tarawa.marine import Item, Marine
from rules.tarawa.mind import Suppression
from rules.tarawa.rolls import ActionRoll, LuckRoll
from rules.tarawa.settings import Settings

OWN = 0  # the id of a player's own proposal, among the options
LETTERS = 26
KINDS = {
    "action": Phrase("An action roll"),
    "free": Phrase("No roll needed"),
    "luck": Phrase("Luck rolls only"),
    "none": Phrase("No roll"),
    "cover": Phrase("Covering a comrade"),
}
TAGS = {"careful": Phrase("Careful"), "dangerous": Phrase("Knowingly dangerous")}
MARKS = {"right": Phrase("Right choice"), "wrong": Phrase("Wrong choice")}
TANK_TASKS = {
    "order": Phrase("Order fire and manoeuvre"),
    "observe": Phrase("Observe"),
    "correct": Phrase("Correct fire"),
    "drive": Phrase("Help the driver"),
    "contact": Phrase("Keep contact"),
}
CHOICE, POST, LINK, TANK = "choice", "post", "link", "tank"  # an answer's parts, besides its dice
HATCHES = {"open": Phrase("Hatch open"), "closed": Phrase("Hatch closed")}


class Option(Struct, frozen=True, omit_defaults=True):
    id: int
    text: str = ""
    kind: str = "action"
    attribute: str | None = None
    stake: str | None = None
    difficulty: str | None = None
    modifier: int = 0
    movement: str | None = None
    stress: int = 0  # its price, with the next three
    morale: int = 0
    exertion: bool = False
    point: str | None = None
    fail_stress: int = 0  # the price of failure
    fail_morale: int = 0
    fail_condition: int = 0
    weapon: str | None = None
    task: int | None = None
    tag: str | None = None
    apart: bool = False  # off on a task of his own
    mark: str | None = None  # the GM's secret
    only: tuple[int, ...] = ()  # the marines to whom it is addressed, if not to all
    names: tuple[str, ...] = ()  # theirs
    hidden: bool = False  # from everyone else

    def is_open_to(self, sheet: int) -> bool:
        return not self.only or sheet in self.only

    def is_shown_to(self, sheet: int) -> bool:
        return not self.hidden or sheet in self.only

    @property
    def has_roll_terms(self) -> bool:
        """Roll terms are those that have a meaning only with an action roll."""
        fixed = (self.attribute, self.stake, self.difficulty, self.modifier, self.weapon)
        return any((*fixed, self.fail_stress, self.fail_morale, self.fail_condition))

    @property
    def letter(self) -> str:
        return chr(ord("A") + self.id - 1) if self.id != OWN else "★"


class Answer(Struct, frozen=True):
    option: int | None = None
    stake: str | None = None
    proposal: str = ""
    reply: Option | None = None  # the GM's, to the proposal
    post: str = ""
    link: str = ""
    author: int | None = None  # the seat that played him when the post was written
    locked: bool = False  # by his first die
    paid: tuple[int, ...] = ()  # options whose price he has paid
    burned: str | None = None  # the attribute, if he passed his action that way
    watch: int | None = None
    cover: int | None = None
    weapon: int | None = None  # the item that he fires, if not his best
    hatch: str | None = None
    tank_tasks: tuple[str, ...] = ()
    took_pass: bool = False
    late: bool = False  # the deadline had passed, and he was still awaited
    factors: tuple[str, ...] = ()  # the GM's marks
    circumstances: int = 0
    typed_action: ActionRoll | None = None  # rolled elsewhere, and typed in by the GM
    typed_luck: dict[str, LuckRoll] = field(default_factory=dict)
    privacy: dict[str, bool] = field(default_factory=dict)  # by part, or by the slot of a typed die or a burn

    def is_private(self, part: str) -> bool:
        return self.privacy.get(part, False)

    @property
    def has_secrets(self) -> bool:
        return any(self.privacy.values())

    def starts_private(self, *parts: str) -> bool:
        """Unless he says otherwise, a part stays as it was, and a new one is private if any other is."""
        return any(self.privacy[part] for part in parts if part in self.privacy) or (
            self.has_secrets and not self.privacy.keys() >= set(parts)
        )


def free_id(taken: Collection[int], *, hidden: bool = False) -> int:
    """Hidden options are lettered from Z backwards, so that no gap among the open ones gives them away."""
    ids = range(LETTERS, 0, -1) if hidden else range(1, LETTERS + 1)
    if free := next((one for one in ids if one not in taken), None):
        return free
    raise Refusal("too_many", Phrase("This turn has used every letter. Open another."))


def weapon_of(marine: Marine, picked: int | None) -> Item | None:
    """He fires the weapon that he has picked if he still has it, or else his best."""
    weapons = [item for item in marine.gear if item.weapon]
    return max(weapons, key=lambda item: (item.id == picked, list(WEAPONS).index(item.weapon)), default=None)


def after_the_price(marine: Marine, option: Option, settings: Settings) -> Marine:
    if option.point:
        marine = pools.spend(marine, option.point)
    if option.exertion:
        marine = body.exert(marine)
    return counters.shift(marine, {"stress": option.stress, "morale": -option.morale}, settings)


def pay_price(marine: Marine, option: Option, settings: Settings) -> tuple[Marine, list[Suppression]]:
    return counters.settled(marine, after_the_price(marine, option, settings))


def within_means(marine: Marine, option: Option) -> Option:
    """A price that falls due at the end of the turn cannot be refused, so he pays what he can."""
    has_point = option.point and pools.points_left(marine, option.point)
    can_exert = marine.condition > 0 and not body.is_out_of_action(marine)
    return replace(option, point=option.point if has_point else None, exertion=option.exertion and can_exert)


def after_a_failure(marine: Marine, option: Option, settings: Settings) -> Marine:
    price = {"stress": option.fail_stress, "morale": -option.fail_morale, "condition": -option.fail_condition}
    return counters.shift(marine, price, settings)


def tank_stake(tasks: tuple[str, ...]) -> str:
    if len(tasks) not in (1, 2):
        raise Refusal("tank_tasks", Phrase("A tank commander does one thing on the Low stake, or two on the High."))
    return "high" if len(tasks) == 2 else "low"

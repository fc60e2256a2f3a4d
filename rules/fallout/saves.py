from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.fallout import fate
from rules.fallout.dweller import Dweller
from rules.fallout.tests import HARD, Test
from rules.refusal import Phrase, Refusal

LONGEST_WINDOW = 10  # it is rolled on a d10


class Window(Struct, frozen=True):
    rounds: int
    elapsed: int = 0
    is_final: bool = False  # rerolled, or already loaded from

    @property
    def left(self) -> int:
        return max(0, self.rounds - self.elapsed)


def check_reroll(window: Window) -> None:
    if window.is_final:
        raise Refusal("window_is_final", Phrase("The window may be rerolled only once."))
    if window.elapsed:
        raise Refusal("time_has_passed", Phrase("The window can be rerolled only before any time has passed."))


def reroll(window: Window, dice: Dice) -> Window:
    check_reroll(window)
    return Window(dice.roll(10), is_final=True)


def check_open(window: Window) -> None:
    if not window.left:
        raise Refusal("window_over", Phrase("The window has run out: this save can no longer be loaded."))


def load(now: Dweller, saved: Dweller, elapsed: int | None) -> Dweller:
    """The character is as he was saved, with his fate points as they are. `elapsed` is None if he owes no check."""
    highest = max(now.level, now.fate.highest_level) if now.level > saved.level else now.fate.highest_level
    kept = replace(now.fate, highest_level=highest)
    if now.luck != saved.luck:
        passed = (now.luck, saved.luck, *(kept.settled_luck or ()))
        kept = replace(kept, settled_luck=(min(passed), max(passed)))
    loaded = replace(saved, fate=kept, check_due=elapsed, aftermath=0)
    drift = fate.balance(now) - fate.balance(loaded)
    return fate.note(loaded, "kept", drift) if drift else loaded


def check_after_load(dweller: Dweller, luck: int | None = None) -> Test:
    """`luck` is his with what perks add, where they count."""
    if dweller.check_due is None:
        raise Refusal("no_check_due", Phrase("There is no check after a load to roll."))
    return Test("luck", luck or dweller.luck, difficulty=HARD, rounds=dweller.check_due)


def after_the_check(dweller: Dweller, check: Test, scene: int) -> Dweller:
    return replace(dweller, check_due=None, aftermath=1 if check.success else -1, aftermath_scene=scene)

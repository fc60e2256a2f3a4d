"""How much an action achieved, and what it adds to a group task."""

from __future__ import annotations

from rules.dice.notation import read
from rules.dice.source import Dice
from rules.refusal import Phrase as _

DIFFICULTIES = {"simple": _("Simple"), "medium": _("Medium"), "hard": _("Hard")}
EFFECTS = {
    "done": _("Done"),
    "partly": _("Partly, or at a cost"),
    "not-done": _("Not done"),
    "some": _("Some effect"),
    "nothing": _("Nothing"),
}
WEAPONS = {
    "bolt": _("Bolt rifle, 1d10−5"),
    "self-loading": _("Self-loading, 1d10"),
    "automatic": _("Automatic, 3d10"),
    "heavy": _("Heavy machine gun, 20d10"),
}
_TASK_DICE = {"bolt": "1d10-5", "self-loading": "1d10", "automatic": "3d10", "heavy": "20d10"}


def effect(passed: bool, luck: str | None, difficulty: str) -> str:
    if not passed:
        return "some" if luck == "lucky" else "nothing"
    shortfall = list(DIFFICULTIES).index(difficulty) - {"lucky": 2, "so-so": 1}.get(luck or "", 0)
    return ("done", "partly", "not-done")[max(0, shortfall)]


def task_points(weapon: str, passed: bool, luck: str | None, dice: Dice) -> int:
    if not passed and luck != "lucky":
        return 0
    formula = read(_TASK_DICE[weapon])
    points = max(0, formula.total(formula.roll(dice)))
    return points if passed else points // 2

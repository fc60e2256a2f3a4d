"""Effect is how much an action achieved, and what it adds to a group task."""

from __future__ import annotations

from rules.dice.notation import read
from rules.dice.source import Dice
from rules.refusal import Phrase

DIFFICULTIES = {"simple": Phrase("Simple"), "medium": Phrase("Medium"), "hard": Phrase("Hard")}
EFFECTS = {
    "done": Phrase("Done"),
    "partly": Phrase("Partly, or at a cost"),
    "not-done": Phrase("Not done"),
    "some": Phrase("Some effect"),
    "nothing": Phrase("Nothing"),
}
WEAPONS = {  # the weakest first
    "bolt": Phrase("Bolt rifle, 1d10−5"),
    "self-loading": Phrase("Self-loading, 1d10"),
    "automatic": Phrase("Automatic, 3d10"),
    "heavy": Phrase("Heavy machine gun, 20d10"),
}
OWN_WEAPON = "own"
OPTION_WEAPONS = {OWN_WEAPON: Phrase("Each with his own weapon"), **WEAPONS}
_TASK_DICE = {"bolt": "1d10-5", "self-loading": "1d10", "automatic": "3d10", "heavy": "20d10"}


def effect(passed: bool, luck: str | None, difficulty: str) -> str:
    if not passed:
        return "some" if luck == "lucky" else "nothing"
    shortfall = list(DIFFICULTIES).index(difficulty) - {"lucky": 2, "so-so": 1}.get(luck or "", 0)
    return ("done", "partly", "not-done")[max(0, shortfall)]


def task_points(weapon: str, passed: bool, luck: str | None, dice: Dice, *, luck_adds: bool = False) -> int:
    if not passed and luck != "lucky":
        return 0
    formula = read(_TASK_DICE[weapon])
    points = max(0, formula.total(formula.roll(dice)))
    if not passed:
        return points // 2
    return points + points // 2 if luck_adds and luck == "lucky" else points

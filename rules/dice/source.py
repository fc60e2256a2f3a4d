"""Rules are handed a source of faces, and never roll by themselves."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import Protocol

from rules.refusal import Phrase, Refusal


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class FairDice:
    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class TypedDice:
    """The faces of real dice are given in the order in which the rule asks for them."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.used = 0

    def roll(self, sides: int) -> int:
        face = self._next(sides)
        if not 1 <= face <= sides:
            cause = Phrase("A d{sides} shows 1 to {sides}, so it cannot show {face}.")
            raise Refusal("impossible_face", cause, sides=sides, face=face)
        return face

    def roll_fudge(self) -> int:
        face = self._next("F")
        if not -1 <= face <= 1:
            raise Refusal("impossible_face", Phrase("A dF shows −1, 0 or 1, so it cannot show {face}."), face=face)
        return face

    def _next(self, sides: int | str) -> int:
        if self.used == len(self.faces):
            cause = Phrase("Too few dice were typed in: {given}. The next one needed is a d{sides}.")
            raise Refusal("dice_count", cause, given=len(self.faces), sides=sides)
        self.used += 1
        return self.faces[self.used - 1]

    def check_all_used(self) -> None:
        if self.used < len(self.faces):
            raise Refusal(
                "dice_count",
                Phrase("Too many dice were typed in: {given}, and this takes {needed}."),
                given=len(self.faces),
                needed=self.used,
            )


def fudge_face(dice: Dice) -> int:
    """A face is −1, 0 or +1, and a real Fudge die is typed in as what it shows."""
    return dice.roll_fudge() if isinstance(dice, TypedDice) else dice.roll(3) - 2

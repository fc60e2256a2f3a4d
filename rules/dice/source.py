"""Where faces come from. Rules are handed one of these, and never roll by themselves."""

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
    """The faces of real dice, given in the order in which the rule asks for them."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.used = 0

    def roll(self, sides: int) -> int:
        if self.used == len(self.faces):
            raise Refusal(
                "dice_count",
                Phrase("Too few dice were typed in: {given}. The next one needed is a d{sides}."),
                given=len(self.faces),
                sides=sides,
            )
        face = self.faces[self.used]
        if not 1 <= face <= sides:
            raise Refusal(
                "impossible_face",
                Phrase("A d{sides} shows 1 to {sides}, so it cannot show {face}."),
                sides=sides,
                face=face,
            )
        self.used += 1
        return face

    def check_all_used(self) -> None:
        if self.used < len(self.faces):
            raise Refusal(
                "dice_count",
                Phrase("Too many dice were typed in: {given}, and this takes {needed}."),
                given=len(self.faces),
                needed=self.used,
            )

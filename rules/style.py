"""Style dice are the GM's reward for good role-play, and are gone by the next day."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Phrase, Refusal
from rules.scene import Scene

AWARDS_A_DAY = 2
PLAYERS_A_SCENE = 2
MAX_DICE = 99


class Style(Struct, frozen=True):
    dice: int = 0
    awarded_in: tuple[int, ...] = ()  # today's scenes; gifts are not awards


def award(style: Style, scene: Scene) -> Style:
    if len(style.awarded_in) >= AWARDS_A_DAY:
        raise Refusal("style_daily_limit", Phrase("Nobody is awarded more than two style dice in a day."))
    if scene.id in style.awarded_in or scene.previous in style.awarded_in:
        raise Refusal(
            "style_running", Phrase("Never two style dice running: one was awarded in this scene or the last.")
        )
    return replace(receive(style), awarded_in=(*style.awarded_in, scene.id))


def receive(style: Style) -> Style:
    if style.dice >= MAX_DICE:
        raise Refusal("too_many_style_dice", Phrase("A sheet holds {limit} style dice at most."), limit=MAX_DICE)
    return replace(style, dice=style.dice + 1)


def spend(style: Style) -> Style:
    if not style.dice:
        raise Refusal("no_style_dice", Phrase("There is no style die to spend."))
    return replace(style, dice=style.dice - 1)

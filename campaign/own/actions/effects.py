"""An outcome or a choice does one of a few things to the sheet. Anything else is text for the table to settle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import Bonus, Hold, Words
from rules.own.game_rules import Rules, called
from rules.own.moves import Line
from rules.own.sheets import LASTING, NEXT, Hero, moved
from rules.own.values import COUNTED, MAX_MODIFIER
from rules.statuses import Status
from rules.text import signed
from sheets.models import Sheet
from sheets.own.kinds import HERO, NPC, OwnKind, name_of

MOST_HELD = 99


def bonus_in_words(value: int, lasts: str) -> str:
    return (_("{bonus} to the next roll") if lasts == NEXT else _("{bonus} to every roll")).format(bonus=signed(value))


def effect_in_words(rules: Rules, line: Line) -> str:
    """A change to a value that the rules no longer have does nothing, so it has no words."""
    if line.effect == "change":
        value_id, _colon, option_id = line.value.partition(":")
        if (value := called(rules.values, value_id)) is None:
            return ""
        if value.kind in COUNTED:
            return f"{name_of(value)} {signed(line.amount)}"
        ticked = name_of(called(value.options, option_id) or value)
        return (_("Clear: {value}") if line.amount < 0 else _("Mark: {value}")).format(value=ticked)
    if line.effect == "status":
        return f"{in_readers_language(line.status)} {signed(line.amount) if line.amount else ''}".strip()
    if line.effect in ("forward", "ongoing"):
        return bonus_in_words(line.amount, NEXT if line.effect == "forward" else LASTING)
    return {"hold": _("Hold {amount}").format(amount=line.amount), "dice": line.dice}.get(line.effect, "")


def with_bonus(hero: Hero, name: Words, value: int, lasts: str) -> Hero:
    """A lasting bonus from the same move takes the place of the first, so that making it again does not double it."""
    same = next((one.id for one in hero.bonuses if lasts == LASTING == one.lasts and one.text == name and name), None)
    value = sorted((-MAX_MODIFIER, value, MAX_MODIFIER))[1]
    return replace(
        hero, bonuses=lists.put(hero.bonuses, Bonus(same or lists.next_id(hero.bonuses), 0, name, value, lasts))
    )


def with_hold(hero: Hero, name: Words, options: Sequence[Words], amount: int) -> Hero:
    same = next((one for one in hero.holds if one.move == name), Hold(lists.next_id(hero.holds), 0, name, (), 0))
    more = replace(same, questions=tuple(options), left=min(same.left + amount, MOST_HELD))
    return replace(hero, holds=lists.put(hero.holds, more))


def befall(sheet: Sheet, rules: Rules, name: Words, line: Line, options: Sequence[Words]) -> bool:
    """`name` is that of the move, and `options` are what its hold is spent on. The result says if it did anything."""
    is_a_hero, (value_id, _colon, option_id) = sheet.kind == HERO.id, line.value.partition(":")
    kind: OwnKind[Any] = HERO if is_a_hero else NPC
    if line.effect == "status":
        sheet.add_status(Status(0, line.status, line.amount))
    elif line.effect == "change" and (value := called(rules.values if is_a_hero else rules.npc_values, value_id)):
        option = called(value.options, option_id)
        kind.write(sheet, moved(kind.read(sheet), value, line.amount, option.id if option else ""))
    elif line.effect == "hold" and is_a_hero:
        HERO.write(sheet, with_hold(HERO.read(sheet), name, options, line.amount))
    elif line.effect in ("forward", "ongoing") and is_a_hero:
        HERO.write(
            sheet, with_bonus(HERO.read(sheet), name, line.amount, NEXT if line.effect == "forward" else LASTING)
        )
    else:
        return False
    return True

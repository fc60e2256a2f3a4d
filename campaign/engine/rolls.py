"""Rolls stay open for rerolls and other changes, whatever the game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

import msgspec
from django.utils.translation import gettext

from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND
from campaign.engine.actions import Report
from campaign.engine.audiences import narrowest_followed
from campaign.engine.messages import CommonValues
from campaign.engine.play import Play
from campaign.models import Group, Roll
from rules import style
from rules.dice.source import Dice
from rules.refusal import Phrase, Refusal
from rules.registry import Registry
from sheets.models import Sheet, stored

State = TypeVar("State", bound=msgspec.Struct)


class RollValues(CommonValues, total=False):
    """The entry of a later change to a roll may add these to the roll's own values."""

    paid: str  # for a reroll: "style", or whatever the game names
    for_the_roller: bool  # someone else made the change, and the card still speaks for the roller
    not_applied: bool  # The engine puts this on the entries of a roll that is dropped while it is awaited.


@dataclass(frozen=True)
class Control:
    """A control is a button on a card. With a `why_not` it is disabled, and says why."""

    label: str
    action: str
    arguments: dict[str, Any] = field(default_factory=dict)
    note: str = ""
    why_not: str = ""
    confirm: str = ""  # a question to ask first, over a rehearsal of the action
    dice: str = ""  # what it rolls, for those who type in real dice
    leads: bool = False  # it is the next step of play

    @property
    def query(self) -> str:
        return urlencode(self.arguments)


class RollKind(Generic[State]):
    id: str  # also the message id of its cards
    state_type: type[State]

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "id"):
            ROLL_KINDS.add(cls.id, cls())

    def slot(self, state: State) -> str:
        return self.id

    def outdates(self, earlier: Roll) -> bool:
        """A new roll of this kind closes the one in its own slot, and any other for which this is true."""
        return False

    def is_a_miss(self, roll: Roll) -> bool:
        """A miss waits for the GM's move: see `misses.py`."""
        return False

    def dice(self, state: State) -> str:
        raise NotImplementedError

    def reroll(self, state: State, dice: Dice) -> State:
        raise NotImplementedError

    def public(self, state: State) -> Mapping[str, Any]:
        raise NotImplementedError

    def personal(self, state: State) -> Mapping[str, Any]:
        return {}

    def secret(self, state: State) -> Mapping[str, Any]:
        return {}

    def form(self, table: TableState, sheet: Sheet, roll: Roll, *, gm: bool) -> str:
        """A form is HTML for what buttons cannot do, such as picking among an outcome's choices."""
        return ""

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        """The controls are what the roller's own seat, or the GM, can do about the roll now."""
        if table.settings["style_dice"] and sheet.style.dice:
            label, dice = "◆ " + gettext("Reroll"), self.dice(self.read(roll))
            yield Control(label, "style.reroll", {"entry": roll.number}, gettext("a style die"), dice=dice)

    def for_the_gm(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        return iter(())

    def changed(self, play: Play, sheet: Sheet, state: State) -> None:
        """This hook follows a reroll that the game's code did not make, for a roll whose result stays on the sheet."""

    def rulings(self, roll: Roll) -> Iterator[Control]:
        """The rulings are the ways in which the GM can overrule the roll."""
        return iter(())

    def read(self, roll: Roll) -> State:
        return msgspec.convert(roll.state, self.state_type)

    def start(
        self,
        play: Play,
        sheet: Sheet | None,
        state: State,
        parent: int | None = None,
        *,
        aside: bool = False,
        group: Group | None = None,
        slot: str = "",
    ) -> Report:
        """A roll made `aside` leaves the sheet's last one of its kind open. `group` is for one with no sheet."""
        followed = narrowest_followed(play)
        address = play.address(play.audience or (followed["audience"] if followed else ALL), sheet, group)
        slot = slot or (f"aside {self.slot(state)}" if aside else self.slot(state))
        # A blind roll is never open and closes none: a button that came or went would give it away.
        stays_open = sheet is not None and address["audience"] != BLIND
        if sheet and stays_open:
            earlier = play.find(Roll, open=True, sheet=sheet.number)
            play.leave_behind(one for one in earlier if one.slot == slot or self.outdates(one))
        roll = Roll(
            number=play.seq,
            kind=self.id,
            sheet=sheet.number if sheet else None,
            slot=slot,
            day=play.table.day,
            scene=play.group_of(sheet).scene.id,
            open=stays_open,
            parent=parent,
            state=stored(state),
            **address,
        )
        return self.tell(play.add(roll), sheet)

    def change(self, roll: Roll, sheet: Sheet, state: State, **how: Any) -> Report:
        roll.state = stored(state)
        report = self.tell(roll, sheet)
        report.public |= how
        return report

    def tell(self, roll: Roll, sheet: Sheet | None) -> Report:
        state = self.read(roll)
        personal = self.personal(state)
        by_sheet = {sheet.number: dict(personal)} if sheet and personal else {}
        return Report(self.id, dict(self.public(state)), by_sheet, dict(self.secret(state)), sheet=sheet, roll=roll)


ROLL_KINDS: Registry[RollKind[Any]] = Registry()


def open_roll_at(play: Play, seq: int) -> tuple[Roll, Sheet]:
    """The result is the roll that an entry made or changed, and its sheet."""
    roll = play.get(Roll, seq)
    if roll is None or not play.actor.hears(roll):
        roll = play.get(Roll, play.entry_at(seq).roll)
        play.named.pop()  # The entry only leads to the roll, whose audience may since have widened.
    if roll is None:
        raise Refusal("not_a_roll", Phrase("Entry {number} is not a roll that can be changed."), number=seq)
    if roll.audience == BLIND:
        raise Refusal("roll_is_blind", Phrase("A blind roll cannot be changed."))
    sheet = play.get(Sheet, roll.sheet)
    if sheet is None or roll not in play.open_rolls(sheet):
        raise Refusal("roll_closed", Phrase("This roll is closed: play has moved on since it was made."))
    play.note(roll)
    return roll, sheet


def own_roll_at(play: Play, seq: int) -> tuple[Roll, Sheet]:
    roll, sheet = open_roll_at(play, seq)
    return roll, play.own_sheet_at(sheet.number)


def check_style_dice(play: Play) -> None:
    if not play.settings["style_dice"]:
        raise Refusal(
            "no_style_dice", Phrase("This table plays without style dice. The GM can turn them on in Settings.")
        )


def reroll_with_style(play: Play, roll: Roll, sheet: Sheet) -> Report:
    check_style_dice(play)
    sheet.style = style.spend(sheet.style)
    kind = ROLL_KINDS[roll.kind]
    state = kind.reroll(kind.read(roll), play.dice)
    kind.changed(play, sheet, state)
    return kind.change(roll, sheet, state, change="reroll", paid="style")

"""A game names the rolls that the GM can ask for, or type on the command line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from campaign.core.state import TableState
    from campaign.engine.rolls import Control
    from sheets.models import Sheet


@dataclass(frozen=True)
class NamedRoll:
    id: str
    name: Mapping[str, str]  # by language
    actions: tuple[str, ...]  # the first rolls it; the others stand in for the roll, as burning a point does
    arguments: Mapping[str, Any]  # that make it this roll. One that is None must not be given
    dice: str = ""  # for those who type in real dice
    difficulty: int | None = None  # the usual one, if it has any
    form: str = ""  # the game's page that takes these arguments and asks the rest
    odds: Callable[[TableState, Sheet], str] | None = None  # when it has been asked for
    is_open_to: Callable[[TableState, Sheet], bool] = lambda state, sheet: True  # A perk may be needed for it.
    check: Callable[[TableState, Sheet], None] = lambda state, sheet: None  # It refuses while the sheet cannot roll.
    instead: Callable[[TableState, Sheet], Iterable[Control]] = lambda state, sheet: ()  # buttons in place of the dice
    either: tuple[NamedRoll, ...] = ()  # the roller has yet to pick one of these

    @property
    def ways(self) -> tuple[NamedRoll, ...]:
        return self.either or (self,)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self.arguments.items() if value is not None}

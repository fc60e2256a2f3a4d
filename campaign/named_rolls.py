"""A game's rolls by name: what the GM can ask for, or type on the command line."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from campaign.state import TableState
    from sheets.models import Sheet


@dataclass(frozen=True)
class NamedRoll:
    id: str
    name: Mapping[str, str]  # by language
    action: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    dice: str = ""  # for those who type in real dice
    form: str = ""  # the game's page that takes these arguments and asks the rest
    odds: Callable[[TableState, Sheet, int], str] | None = None  # with a modifier
    either: tuple[NamedRoll, ...] = ()  # it is not itself a roll: the roller picks one of these
    askable: bool = True  # not if the game has its own way to ask for it

    @property
    def ways(self) -> tuple[NamedRoll, ...]:
        return self.either or (self,)

"""Actions are declared and registered here."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.viewer import AUDIENCES
from campaign.models import Entry, Roll, Seat
from rules.dice.notation import MAX_DICE
from rules.registry import Registry
from sheets.fields import MAX_ID, Choice, Fields, Id, Many, Prose, Whole
from sheets.models import Sheet

if TYPE_CHECKING:
    from campaign.core.state import TableState
    from campaign.engine.play import Play

MAX_COMMENT = 2000
SEATED = (Seat.GM, Seat.PLAYER)
GM = (Seat.GM,)
PLAYER = (Seat.PLAYER,)
WATCHING = (*SEATED, Seat.SCREEN)
# An action's id starts with its game's id, or with one of these if every game has it.
SHARED_PREFIXES = {
    "catalog",
    "clock",
    "day",
    "dice",
    "gear",
    "group",
    "handout",
    "log",
    "money",
    "note",
    "pack",
    "picture",
    "roll",
    "scene",
    "seat",
    "session",
    "sheet",
    "stash",
    "status",
    "story",
    "style",
    "table",
}
OF_TRADE = ("money.", "stash.", "gear.buy", "gear.sell", "gear.split")  # Only a game with money has these.

ENTRY = Id(gettext_lazy("Entry"))
SHEETS = Many(gettext_lazy("Characters"), Id(gettext_lazy("Sheet")), 500)
_COMMENT = Prose(gettext_lazy("Comment"), MAX_COMMENT, required=False)
_SHARED_ARGUMENTS: Fields = {
    "sheet": Id(gettext_lazy("Sheet"), required=False),
    "group": Id(gettext_lazy("Group"), required=False),
    "audience": Choice(gettext_lazy("Who sees it"), AUDIENCES, required=False),
    "dice": Many(gettext_lazy("Dice"), Whole(gettext_lazy("Die"), -MAX_ID, MAX_ID), MAX_DICE),
}


@dataclass
class Report:
    """A report is what an action tells the log."""

    message: str
    public: dict[str, Any] = field(default_factory=dict)
    personal: dict[int, dict[str, Any]] = field(default_factory=dict)  # by sheet
    secret: dict[str, Any] = field(default_factory=dict)
    sheet: Sheet | None = None  # if not the one that the action was given
    audience: str | None = None  # if the caller chose none. Without it, see `audiences.py`
    roll: Roll | None = None  # its audience is the entry's
    readers: list[Sheet] | None = None  # whom a limited audience means, if not the action's own sheet or group
    follows: Entry | Roll | None = None  # its audience is this one's
    redraw: bool = False  # every page must follow, even those that may not read the entry
    is_unseen: bool = False  # It changes a group's state, and nothing that players see of that.
    abandons_after: int | None = None  # play goes back to this entry, and the log marks what came since
    refers: list[int] | None = None  # the entries that an undo or a reveal acts on. The engine notes any other's
    amends: list[int] = field(default_factory=list)
    for_every_group: bool = False  # even where groups may not read each other
    still_standing: list[int] = field(default_factory=list)  # entries that `abandons_after` leaves unmarked
    also_for: list[Sheet] = field(default_factory=list)  # whose players get it too, if it follows a limited roll
    for_seat: int | None = None  # it is private to this seat and the GM, whatever sheets the seat holds


@dataclass(frozen=True)
class Action:
    id: str
    run: Callable[..., Report]
    arguments: Fields = field(default_factory=dict)
    roles: tuple[str, ...] = SEATED
    # "played": one that is not retired. "any": retired too. "optional": it can do without.
    sheet: Literal["played", "any", "optional"] | None = None
    stashes: bool = False  # Its sheet may be a stash, which any other action refuses.
    group: bool = False
    audience: bool = False
    dice: bool = False
    # Fields that depend on the game or the sheet, of which any may be sent. They arrive as `values`.
    writes: Callable[[Game, Sheet | None], Fields] | None = None
    # Adds to the caller's answer what must stay out of the log.
    answer: Callable[[TableState, Entry], dict[str, Any]] | None = None
    is_edit: bool = False  # a sheet edit or a counter change, which its player can take back
    # Whether a page may ask what it would do. Never for one whose outcome is a secret or a roll.
    rehearsed: bool = False
    # HTML for a form that is still being filled in, such as a roll's odds.
    preview: Callable[[Play, dict[str, Any]], str] | None = None
    is_a_choice: bool = False  # Making the same one again logs nothing.
    # Slow work on the arguments is done before the table is locked. Its result arrives as `play.ahead`.
    reads_ahead: Callable[[Seat, Mapping[str, Any]], Any] | None = None
    when_archived: bool = False  # an archived table refuses every other action

    @property
    def fields(self) -> Fields:
        """The action's own arguments follow the shared ones that it has asked for."""
        shared = {name: field for name, field in _SHARED_ARGUMENTS.items() if getattr(self, name)}
        return {**shared, "comment": _COMMENT, **self.arguments}

    @property
    def prefix(self) -> str:
        return self.id.partition(".")[0]

    def belongs_to(self, game: Game) -> bool:
        if self.id.startswith(OF_TRADE):
            return bool(game.money)
        return self.prefix == game.id or self.prefix in SHARED_PREFIXES


ACTIONS: Registry[Action] = Registry()
Run = TypeVar("Run", bound=Callable[..., Report])


def action(action_id: str, arguments: Fields | None = None, **options: Any) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        ACTIONS.add(action_id, Action(action_id, run, arguments or {}, **options))
        return run

    return register


def open_to(seat: Seat, game: Game) -> list[Action]:
    return [one for one in ACTIONS.values() if seat.role in one.roles and one.belongs_to(game)]

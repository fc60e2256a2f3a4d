"""Shared code asks a `Game` what it needs to know, and never asks which game it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy

from campaign.core.named_rolls import NamedRoll
from campaign.prose.forums import DIALECTS, USUAL_DIALECT
from rules.catalog.models.characters import PLAYABLE, Playable
from rules.catalog.models.gear import GAMES_WITH_GEAR, GAMES_WITH_MONEY
from rules.catalog.rows import CHARACTERS, GEAR
from rules.refusal import Refusal
from rules.registry import Registry
from rules.scene import UNKNOWN
from sheets.builds import check_build
from sheets.fields import Choice, Fields, Flag, Text
from sheets.kinds import Notes, SheetKind

if TYPE_CHECKING:
    from campaign.actions.preparations import Prepared
    from campaign.core.awaited import Awaited, Deadline
    from campaign.core.state import TableState
    from campaign.core.viewer import Viewer
    from campaign.engine.actions import Report
    from campaign.engine.demo import Demo
    from campaign.engine.play import Play
    from campaign.engine.rolls import Control
    from campaign.models import Entry, Group, Roll
    from campaign.panels.panel import GamePage, Panel
    from sheets.models import Sheet
    from sheets.settings import Settings

CHARACTER = "character"
JOINING = {
    "open": gettext_lazy("Anyone with the link"),
    "admit": gettext_lazy("The GM admits each newcomer"),
    "closed": gettext_lazy("Closed"),
}
TABLE_SETTINGS: Fields = {
    "joining": Choice(
        gettext_lazy("Joining"),
        JOINING,
        initial="open",
        help_text=gettext_lazy("Who may take a seat by the join link."),
    ),
    "real_dice": Flag(
        gettext_lazy("Real dice"),
        initial=False,
        help_text=gettext_lazy(
            "Players may roll real dice and type in the faces. The card says so. The GM always may."
        ),
    ),
    "open_sheets": Flag(
        gettext_lazy("Open sheets"),
        initial=False,
        help_text=gettext_lazy(
            "Players see each other's sheets, except the notes. What a private roll costs shows once the scene ends."
        ),
    ),
    "screen_tracks": Flag(
        gettext_lazy("The party on the shared screen"),
        initial=False,
        help_text=gettext_lazy(
            "The shared screen shows how each character is doing, to anyone who can see it. "
            "What a private roll costs shows once the scene ends."
        ),
    ),
    "forum": Choice(
        gettext_lazy("BBCode for"),
        {dialect: writer.name for dialect, writer in DIALECTS.items()},
        initial=USUAL_DIALECT,
        help_text=gettext_lazy("Forums differ in their tags for lists, links and spoilers."),
    ),
}
CURRENCY = Text(gettext_lazy("What money is called"), 30, required=False, initial="")
STYLE_SETTING = Flag(
    gettext_lazy("Style dice"),
    initial=False,
    help_text=gettext_lazy("The GM rewards good role-play with a die that pays for one reroll."),
)


@dataclass(frozen=True)
class Unfinished:
    """The GM is told of these before a new day begins."""

    find: Callable[[TableState], list[Any]]  # values for the log
    tell: Callable[[Any], str]


@dataclass(frozen=True)
class Staging:
    """A game has its own part of a prepared scene, such as a turn's options. The scene keeps that part as `setup`."""

    fields: Fields = field(default_factory=dict)  # which `scene.prepare` takes
    template: str = ""  # their inputs, in the scene's form
    adding: str = ""  # the template of the forms that add to the scene's cast
    context: Callable[[TableState], dict[str, Any]] = lambda state: {}  # for that template
    # The fields of `Prepared` that the game's side of the present scene fills.
    capture: Callable[[TableState, Group], dict[str, Any]] = lambda state, group: {}
    # Is given the scene's own report, and returns the one to log.
    begin: Callable[[Play, Group, Prepared, Report], Report] = lambda play, group, prepared, report: report
    # It refuses what `begin` would refuse, so that the dashboard can disable the scene's button.
    check: Callable[[TableState, Group, Prepared], None] = lambda state, group, prepared: None
    at_another_table: Callable[[dict[str, Any]], dict[str, Any]] = dict


@dataclass(frozen=True)
class Awards:
    """A game has its own part in the end of a session."""

    fields: Fields = field(default_factory=dict)  # which `session.end` takes
    template: str = ""  # their inputs
    context: Callable[[TableState], dict[str, Any]] = lambda state: {}
    give: Callable[[Play, dict[str, Any]], Mapping[int, dict[str, Any]]] = lambda play, values: {}  # notes by sheet
    tell: Callable[[Mapping[str, Any]], Iterable[str]] = lambda notes: ()


@dataclass(frozen=True)
class RowHooks:
    """A game whose rules are the table's data says here what the table's catalog cannot tell from its columns."""

    # The options of a column of a row or of its lines, if it has any.
    options: Callable[[TableState, str, str], Mapping[str, Any] | None] = lambda state, kind, column: None
    new: Callable[[TableState, str], dict[str, Any]] = lambda state, kind: {}  # what the form of a new row starts with
    drawn: Callable[[TableState, str, dict[str, Any]], str] = lambda state, kind, row: ""  # in place of the usual HTML


class Converted(NamedTuple):
    settings: dict[str, Any]
    rows: dict[str, list[dict[str, Any]]]
    left_out: list[str]


@dataclass(frozen=True)
class ForeignFiles:
    """Another program's files become a pack. Each file is its name and its bytes."""

    note: Any  # beside the field that takes them
    extensions: tuple[str, ...]
    takes: Callable[[str, bytes, str], bool]  # It is also given the encoding, as is `convert`.
    convert: Callable[[TableState, Sequence[tuple[str, bytes]], str], Converted]


@dataclass(frozen=True)
class Game:
    id: str
    name: Any
    blurb: Any
    kinds: Sequence[SheetKind[Any]]
    demo: Callable[[Demo], None]
    panels: Sequence[Panel]
    own_settings: Fields = field(default_factory=dict)
    always_style: bool = False  # style dice are part of its rules, not an option
    danger_hints: Mapping[str, Any] = field(default_factory=dict)
    clock: Callable[[Group], str] | None = None  # shown beside the day
    days_ahead: Callable[[Group], int] = lambda group: 0  # midnights that this clock has passed since the day began
    tab: Any = None  # the name of a fourth tab on the player's page, for the panel "game-tab"
    # Refuses a move of sheets that the game cannot allow now; the last is a group that is dissolved. None: no groups.
    regroup: Callable[[Play, list[Sheet], Group, Group | None], None] | None = None
    money: Any = None  # its usual name. The game then has a `StashKind`, loot and trade.
    has_turns: bool = True  # A status may then last until one ends.
    unfinished: Unfinished | None = None
    catalog: tuple[str, ...] = ()  # the kinds of catalog rows that it plays with
    pages: Mapping[str, GamePage] = field(default_factory=dict)
    named_rolls: Callable[[TableState], Sequence[NamedRoll]] = lambda state: ()
    modifier_step: int = 1
    commands: Sequence[Any] = ()  # examples for the command line, each what follows a character's name
    # Which section of the rules reference explains a card, by its message id or the start of one.
    sections: Mapping[str, str] = field(default_factory=dict)
    # Whatever is wrong with a table, such as a balance below zero. No undo may add to it.
    invariants: Callable[[TableState], Iterable[Refusal]] = lambda state: ()
    # Refuses sheets, rolls, records or groups that no play could have made, in a table that has come from a file.
    check_imported: Callable[[TableState], None] = lambda state: None
    # It does to the table what a new day does, and may return notes by sheet, as `SheetKind.new_day` does.
    at_dawn: Callable[[Play], Mapping[int, Notes] | None] = lambda play: None
    end_scene: Callable[[Play, Group], None] = lambda play, group: None  # A fight, for one, ends with its scene.
    merge: Callable[[Group, Group], None] = lambda dissolved, into: None  # It joins the two groups' `state`.
    # Buttons that the game adds to a free roll's card, such as a reroll for one of its own points.
    free_roll_controls: Callable[[TableState, Sheet, Roll], Iterable[Control]] = lambda state, sheet, roll: ()
    rerolled_with: Mapping[str, Any] = field(default_factory=dict)  # a card's line, by what paid for the reroll
    # What the table waits for from a seat, and the topics that can change it.
    awaited: Callable[[TableState, Viewer], Iterable[Awaited]] = lambda state, viewer: ()
    awaited_follows: tuple[str, ...] = ()
    deadlines: Callable[[TableState], Iterable[Deadline]] = lambda state: ()  # when that changes with no entry
    # The kind of notice that an entry is to a seat which hears it, if any. And the messages of the table's feed.
    news_for: Callable[[TableState, Viewer, Entry], str] = lambda state, viewer, entry: ""
    announced: tuple[str, ...] = ()
    # Pictures on the game's own panels, which a seat may see though it never got their entries.
    pictures: Callable[[TableState, Viewer], Iterable[int]] = lambda state, viewer: ()
    housekeeping: tuple[str, ...] = ()  # messages, or their starts, that stay off the Play tab and the shared screen
    fonts: tuple[str, ...] = ()  # those that its pages need at once, by the names of their files
    terms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by language: see `dialects.py`
    awards: Awards = field(default_factory=Awards)
    staging: Staging = field(default_factory=Staging)
    adventure: Traversable | None = None  # a TOML file: see `adventures.py`
    new_table_options: tuple[str, ...] = ()  # flags among its settings that the form for a new table offers, ticked
    uses_catalog: Callable[[Settings], bool] = lambda settings: True
    # Is given the settings as they were, before sheets are corrected to the new ones.
    settings_changed: Callable[[Play, Mapping[str, Any]], None] = lambda play, before: None
    welcome: Callable[[Play, Sheet], None] = lambda play, sheet: None  # fits a new sheet to the table as it stands
    see_off: Callable[[Play, Sheet], None] = lambda play, sheet: None  # It precedes a sheet's removal from the table.
    new_table_settings: Mapping[str, Any] = field(default_factory=dict)  # Older tables keep the defaults of these.
    menu: Sequence[tuple[str, Any]] = ()  # the game's pages in the GM's menu, each an address and a name
    reference: Callable[[TableState], dict[str, Any]] = lambda state: {}  # more context for its rules reference
    rows: RowHooks = field(default_factory=RowHooks)
    foreign_files: ForeignFiles | None = None

    @cached_property
    def settings(self) -> Fields:
        optional = {"style_dice": not self.always_style and STYLE_SETTING, "currency": self.money and CURRENCY}
        return {**TABLE_SETTINGS, **{name: one for name, one in optional.items() if one}, **self.own_settings}

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {"style_dice": True, "open_groups": True} | {
            name: setting.initial for name, setting in self.settings.items()
        }

    def shows_danger(self, danger: str) -> bool:
        """A game with no scale of danger shows none until the GM sets one."""
        return bool(self.danger_hints) or danger != UNKNOWN

    def owns(self, row: Mapping[str, Any]) -> bool:
        """Games share the catalog of gear."""
        return bool(row.get("game", self.id) == self.id)

    def kind(self, kind_id: str) -> SheetKind[Any]:
        return next(kind for kind in self.kinds if kind.id == kind_id)


GAMES: Registry[Game] = Registry()


def register(game: Game) -> None:
    GAMES.add(game.id, game)
    if GEAR.name in game.catalog:
        GAMES_WITH_GEAR.setdefault(game.id, game.name)
    if game.money:
        GAMES_WITH_MONEY.add(game.id)
    if CHARACTERS.name in game.catalog:
        PLAYABLE.setdefault(
            game.id, Playable(game.name, partial(check_build, game.kind(CHARACTER), defaults=game.defaults))
        )

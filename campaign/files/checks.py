"""A file may have been edited by hand, so nothing in it is trusted until these checks show that it can be played."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, get_type_hints, is_typeddict

import msgspec
from django.utils.translation import gettext as _

from campaign.actions.clocks import CLOCK, Clock
from campaign.actions.dice import FreeRoll
from campaign.actions.handouts import TITLE, Handout
from campaign.actions.notes import MOST_FORMER, PAGE, STORED_PAGE
from campaign.actions.posts import Pin
from campaign.actions.preparations import PREPARED, Extra, Prepared
from campaign.actions.ready_characters import READY, Ready
from campaign.actions.scenes import SCENE
from campaign.catalog.rows import StoredRow
from campaign.core.games import CHARACTER, Game
from campaign.core.notebook import Note
from campaign.core.state import TableState
from campaign.core.table_settings import table_fields
from campaign.core.viewer import Viewer
from campaign.core.withheld import without_withheld
from campaign.engine.actions import MAX_COMMENT
from campaign.engine.asks import Ask
from campaign.engine.proposed_rows import Proposed
from campaign.engine.records import RECORD_KINDS
from campaign.engine.rolls import ROLL_KINDS
from campaign.engine.tables import FIRST_GROUP
from campaign.files import format as shapes
from campaign.log.cards import WRITERS, values_for
from campaign.models import Entry, Group, Record, Roll, Table
from rules.catalog.files.checks import well_formed
from rules.catalog.models.characters import PORTRAITS
from rules.catalog.rows import KINDS
from rules.dice.notation import read
from rules.dice.source import TypedDice
from rules.files import damaged_at, misfit
from rules.lists import MAX_ITEMS
from rules.refusal import Refusal
from rules.scene import DANGERS, UNKNOWN, Scene, check_danger
from rules.statuses import MAX_STATUSES
from rules.style import AWARDS_A_DAY, MAX_DICE
from sheets.builds import check_build
from sheets.fields import MAX_ID, MAX_LINE, MAX_NAME, MAX_POST, MAX_PROSE, Many, clean
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet, stored
from sheets.settings import Settings
from sheets.words import explain

# Far beyond whatever play can make. The narrow limits are each game's own.
LARGEST_NUMBER = 10**12
LONGEST_TEXT = 100_000
LONGEST_LIST = 20_000

logger = logging.getLogger(__name__)


@contextmanager
def checking(what: str, passing: str = "") -> Iterator[None]:
    """Bad data can fail anywhere in the code that reads it. The file is blamed for all but the `passing` code."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == passing:
            raise
        if "place" in refusal.values and refusal.code == "damaged_file":
            raise damaged_at(f"{what}: {refusal.values['place']}", str(refusal.values["cause"])) from None
        raise damaged_at(what, explain(refusal)) from None
    except msgspec.ValidationError as error:
        path, cause = misfit(error)
        raise damaged_at(f"{what}: {path}" if path else what, cause) from None
    except Exception as error:
        logger.debug("A file fails at %s", what, exc_info=True)
        if isinstance(error, KeyError) and error.args and isinstance(error.args[0], str):
            cause = _("“{name}” is missing, or Shirma does not know it.").format(name=error.args[0][:60])
        else:
            cause = _("no play could have made these values.")
        raise damaged_at(what, cause) from None


def require(holds: object, place: str) -> None:
    if not holds:
        raise damaged_at(place, _("this value is out of range."))


def check_sizes(value: Any, place: str) -> None:
    """No number, text or list at any depth is absurdly large."""
    if isinstance(value, str):
        require(len(value) <= LONGEST_TEXT, place)
    elif isinstance(value, int | float):
        require(abs(value) <= LARGEST_NUMBER, place)
    elif isinstance(value, dict | list):
        require(len(value) <= LONGEST_LIST, place)
        for name, part in value.items() if isinstance(value, dict) else enumerate(value):
            check_sizes(part, f"{place}.{name}")


def checked_settings(table: shapes.TableRow, game: Game) -> dict[str, Any]:
    check_sizes(table.settings, "settings")
    settings = {name: value for name, value in table.settings.items() if name != "switched_off"}
    cleaned = clean(table_fields(game), settings | {"name": table.name, "day": table.day}, partial=True)
    off = table.settings.get("switched_off", [])
    require(isinstance(off, list) and all(isinstance(one, str) for one in off), "settings.switched_off")
    return table.settings | {name: cleaned[name] for name in settings}


def check_sheet(sheet: Sheet, game: Game, settings: Settings, *, overfull: bool = False) -> None:
    """An earlier release's undo could leave a list `overfull`, and a table that it exported must still open."""
    require(any(kind.id == sheet.kind for kind in game.kinds), "kind")
    check_sizes(sheet.body, "body")
    check_sizes(sheet.style_state, "style_state")
    require(0 <= sheet.style.dice <= MAX_DICE, "style_state.dice")
    require(len(sheet.style.awarded_in) <= AWARDS_A_DAY, "style_state.awarded_in")
    check_sizes(sheet.farewell_state, "farewell_state")
    require(len(sheet.farewell.last_words) <= MAX_LINE, "farewell_state.last_words")
    check_sizes(sheet.status_state, "status_state")
    ids = [status.id for status in sheet.statuses]
    require(len(ids) <= 2 * MAX_STATUSES and ids == sorted(set(ids)), "status_state")
    sheet.status_state = stored(sheet.statuses)
    kind = game.kind(sheet.kind)
    kind.write(sheet, kind.read(sheet))
    check_sizes(sheet.withheld, "withheld")
    for one in sheet.withheld:
        kind.view(without_withheld(sheet, tuple(one["moment"])), settings, trusted=True)
    view: dict[str, Any] = stored(kind.view(sheet, settings, trusted=True))
    fields = dict(kind.fields)
    for name, field in kind.fields.items():
        if overfull and isinstance(field, Many) and field.limit and len(view[name]) > field.limit:
            fields[name] = Many(field.label, field.item, 2 * field.limit)
    clean(fields, {name: view[name] for name in fields})


def alone_at_a_table(sheet: Sheet, game: Game, settings: Settings, *, as_it_is: bool = False) -> TableState:
    """A copy of the sheet sits at a table that is in no database, so that the game can judge it by itself."""
    table = Table(pk=0, game=game.id, name="?", settings=dict(settings), last_number=3)
    state, kind = TableState(table), game.kind(sheet.kind)
    state.settings.catalog = settings.catalog
    state.hold(Group(table=table, number=FIRST_GROUP, scene_state=stored(Scene())))
    copy = state.hold(Sheet(table=table, number=3, group=FIRST_GROUP, kind=sheet.kind, name=sheet.name))
    copy.status_state = sheet.status_state
    kind.write(copy, kind.read(sheet) if as_it_is else kind.at_another_table(kind.read(sheet)))
    return state


def check_piece(piece: Group | Roll | Record) -> None:
    """These checks hold in every game."""
    check_sizes(piece.state, "state")
    if isinstance(piece, Group):
        check_sizes(piece.scene_state, "scene_state")
        require(piece.number in (None, FIRST_GROUP) or isinstance(piece.state.get("parted"), int), "state.parted")
        piece.scene = piece.scene
        _check_scene(piece.scene, "scene_state")
    elif isinstance(piece, Roll):
        _check_roll(piece)
    else:
        _check_record(piece)


def _check_scene(scene: Scene | Prepared, place: str) -> None:
    clean(SCENE, {"title": scene.title or "?"})
    require(scene.danger in DANGERS, f"{place}.danger")
    require(scene.secret_danger in (DANGERS.keys() - {UNKNOWN} | {None}), f"{place}.secret_danger")


def _check_roll(roll: Roll) -> None:
    require(roll.kind in ROLL_KINDS, "kind")
    kind = ROLL_KINDS[roll.kind]
    state = kind.read(roll)
    if isinstance(state, FreeRoll):
        dice = TypedDice(list(state.dice))
        read(state.formula).roll(dice)
        dice.check_all_used()
    kind.tell(roll, None)


def _check_handout(handout: Handout) -> None:
    clean({"title": TITLE}, {"title": handout.title})
    require(len(handout.text) <= MAX_POST, "state.text")


def _check_clock(clock: Clock) -> None:
    clean(CLOCK, stored(clock))
    require(clock == clock.within_bounds(), "filled")


def check_scene_at(prepared: Prepared, game: Game, settings: Settings) -> None:
    """Starting a scene puts its contents on the table, so they are held to what the table itself is held to."""
    check_sizes(stored(prepared), "state")
    _check_scene(prepared, "state")
    check_danger(prepared.danger, prepared.secret_danger)
    require(
        prepared.title and len(prepared.notes) <= MAX_PROSE and len(prepared.text) <= MAX_POST, "title, notes, text"
    )
    require(clean(game.staging.fields, prepared.setup) == prepared.setup, "setup")
    for part in ("cast", "handouts", "clocks"):
        ids = [one.id for one in getattr(prepared, part)]
        require(len(ids) <= MAX_ITEMS and ids == sorted(set(ids)) and all(0 < one <= MAX_ID for one in ids), part)
    for planned in prepared.handouts:
        _check_handout(planned.handout)
    for timed in prepared.clocks:
        _check_clock(timed.clock)
    for extra in prepared.cast:
        with checking(f"cast {extra.id}"):
            check_extra(extra, game, settings)
            require(not game.kind(extra.kind).is_ally, "kind")


def check_extra(extra: Extra, game: Game, settings: Settings) -> None:
    clean(COMMON_FIELDS, {"name": extra.name, "notes": extra.notes, "bio": extra.bio})
    sheet = Sheet(number=0, kind=extra.kind, name=extra.name, body=extra.body)
    check_sheet(sheet, game, settings)
    game.check_imported(alone_at_a_table(sheet, game, settings, as_it_is=True))


def check_kept_for_later(state: TableState) -> None:
    """These records of the GM's need the table's game and catalog to be judged."""
    for removed in (False, True):
        for record in PREPARED.all(state, removed=removed):
            with checking(f"records {record.number}"):
                check_scene_at(PREPARED.read(record), state.game, state.settings)
        for record in READY.all(state, removed=removed):
            with checking(f"records {record.number}"):
                _check_ready(READY.read(record), state.game)


def check_own_rows(state: TableState) -> None:
    catalog = state.settings.catalog
    for row in catalog.own.values():
        with checking(f"records {row.number}"):
            require(row.kind in state.game.catalog and state.game.owns(row.values), "state.kind")
            require(all(one in catalog.rows[kind] for kind, one in KINDS[row.kind].named_in(row.plain)), "state.values")


def _check_ready(ready: Ready, game: Game) -> None:
    require(all(len(name) <= MAX_NAME for name in ready.name.values()), "state.name")
    require(all(len(line) <= MAX_PROSE for line in ready.line.values()), "state.line")
    require(ready.drawing in ("", *PORTRAITS), "state.drawing")
    check_build(game.kind(CHARACTER), ready.build)


def _check_record(record: Record) -> None:
    require(record.kind in RECORD_KINDS, "kind")
    state = RECORD_KINDS[record.kind].read(record)
    if isinstance(state, Note):
        clean(STORED_PAGE, {name: value for name, value in stored(state).items() if name in PAGE})
        require(len(state.former) <= MOST_FORMER, "state.former")
    elif isinstance(state, Prepared):
        _check_scene(state, "state")
    elif isinstance(state, Clock):
        _check_clock(state)
    elif isinstance(state, Handout):
        _check_handout(state)
    elif isinstance(state, StoredRow | Proposed):
        require(state.kind in KINDS, "state.kind")
        kind = KINDS[state.kind]
        require(well_formed(kind, state.values) == kind.filled(state.values), "state.values")
        record.state = stored(state)
    elif isinstance(state, Pin):
        require(0 < state.entry <= MAX_ID, "state.entry")
    elif isinstance(state, Ask):
        require(len(state.comment) <= 2 * MAX_COMMENT, "state.comment")  # the GM's own, and that of the formula
        if state.formula:
            read(state.formula)


@cache
def _declared_values(message: str) -> Any:
    """A game that is written without types declares none."""
    try:
        shape = get_type_hints(WRITERS[message]).get("values")
    except NameError:
        return Any
    return shape if is_typeddict(shape) else Any


def check_entry(entry: Entry) -> None:
    require(entry.message in WRITERS, "message")
    for name in ("public", "personal", "secret", "refers", "amends"):
        check_sizes(getattr(entry, name), name)
    for _kind, _number, _path, before, after in entry.changes:
        check_sizes([before, after], "changes")
    for viewer in (Viewer(0, False, frozenset()), Viewer(0, True, frozenset())):
        msgspec.convert(values_for(entry, viewer), _declared_values(entry.message))

"""An action's changes decide what pages must draw again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import msgspec

from campaign.core.own_rows import ROW, as_own_row
from campaign.core.viewer import BLIND
from campaign.engine.audiences import Changed, closed_groups_of
from campaign.engine.changes import Change, as_it_was
from campaign.engine.play import Play
from campaign.engine.records import RECORD_KINDS
from campaign.models import Entry, Group, Record, Roll
from rules.catalog import snapshot
from rules.catalog.rows import KINDS
from sheets.models import Sheet

EVERYTHING = "everything"
FOR_THE_GM = "for-the-gm"  # everything, but on no player's page
HOLDINGS = "holdings"  # a seat has gained or lost a sheet, and with it that sheet's private cards
ON_SHOW = "on-show"  # a record that everyone sees has changed
FOR_EVERY_PAGE = {EVERYTHING, ON_SHOW}  # With the number of a closed group, either is for that group alone.
PASSAGE = "passage"  # With its `seq`, it is one that has come into the reader's chronicle or changed there.
EDITED = "edited"  # A passage of the reader's chronicle has been edited or undone.
# What a panel may follow, besides the kinds of record.
OF_A_SHEET = (
    "sheet",
    "roll",
    "counted-roll",  # a roll that counts for a record, such as a turn
    "marks",  # the GM's, in a record of the sheet
    PASSAGE,
    "figures",  # what the table has chosen to show everyone of the sheet
    "tracks",  # what the shared screen shows of the sheet
)
OF_THE_TABLE = (
    "build",  # some sheet's build has changed
    Entry.STORY,  # the reader's chronicle has changed
    EDITED,
    ON_SHOW,
)
UNSEEN = "unseen"  # A sheet, or with no number the group, has changed, but not as other players know it.
_INSIDE_A_SHEET = {"body", "style_state", "status_state", "notes", "locked", "withheld"}
_KNOWN_TO_OTHER_GROUPS = {"removed", "name", "bio", "portrait", "group", "seat", "hidden"}


def topics(play: Play, changed: Changed, entry: Entry) -> str:
    """The entry has the topics that its action named itself."""
    found = set(entry.topics.split())
    concerned = (play.get(Sheet, entry.sheet), *(piece for piece, *_rest in changed))
    if entry.audience == BLIND and any(isinstance(piece, Sheet) and piece.hidden for piece in concerned):
        found = {FOR_THE_GM if topic == EVERYTHING else topic for topic in found}
    if rows := [(piece, before) for piece, before, _changes in changed if _is_a_row(piece)]:
        found.add(EVERYTHING if _players_may_know(play, rows) else FOR_THE_GM)
    for piece, before, changes in changed:
        if isinstance(piece, Roll):
            found.add(f"roll:{piece.sheet or 0}")
            if piece.parent:
                found.add(f"counted-roll:{piece.sheet}")
        elif isinstance(piece, Record):
            found.add(f"{piece.kind}:{piece.sheet}" if piece.sheet else piece.kind)
            if _is_or_was_on_show(piece, before):
                found.add(ON_SHOW)
            if piece.sheet and _marks_have_changed(piece, before):
                found.add(f"marks:{piece.sheet}")
        elif isinstance(piece, Sheet):
            found.update(_of_a_sheet(play, piece, before, changes))
        elif not isinstance(piece, Entry):
            is_secret = UNSEEN in found or all(
                path == ["scene_state", "secret_danger"] for _kind, _number, path, *_values in changes
            )
            found.add(FOR_THE_GM if is_secret else EVERYTHING)
    if (inside := closed_groups_of(play, changed)) and not _shows_to_other_groups(play, changed):
        narrowed = {f"{topic}:{group}" for topic in found & FOR_EVERY_PAGE for group in inside}
        found = found - FOR_EVERY_PAGE | narrowed
    return f" {' '.join(sorted(found))} "


def _is_a_row(piece: object) -> bool:
    return isinstance(piece, Record) and piece.kind == ROW


def _players_may_know(play: Play, changed: list[tuple[Any, bytes | None]]) -> bool:
    """Players' pages follow the table's own rows, except those that no player can have met."""
    was = (as_own_row(as_it_was(record, before)) for record, before in changed if before)
    rows = [*(as_own_row(record) for record, _before in changed), *was]
    server = snapshot.current().plain
    for_players = (row for row in rows if not KINDS[row.kind].for_the_gm)
    if any(not row.secret or row.values["id"] in server[row.kind] for row in for_players):
        return True
    played = (sheet for sheet in play.sheets if sheet.seat)
    held = {one for sheet in played for one in play.kind_of(sheet).rows_used(sheet.body)}
    every = play.settings.catalog.plain
    linked = {one for kind, row in held if row in every[kind] for one in KINDS[kind].named_in(every[kind][row])}
    return any(row.key in held | linked for row in rows)


def _of_a_sheet(play: Play, sheet: Sheet, before: bytes | None, changes: list[Change]) -> Iterator[str]:
    kind, paths = play.kind_of(sheet), [path for _kind, _number, path, *_values in changes]
    earlier = as_it_was(sheet, before) if before else sheet
    yield f"sheet:{sheet.number}"
    if any(path[0] == "body" and path[1] in kind.build for path in paths):
        yield "build"
    if before:
        yield from (f"{HOLDINGS}:{seat}" for seat in _seats_that_gain_or_lose(sheet, changes))

    was, now, settings = play.as_others_know(earlier), play.as_others_know(sheet), play.settings
    is_inside = all(path[0] in _INSIDE_A_SHEET for path in paths) and was.status_state == now.status_state
    if not is_inside or kind.at_a_glance(kind.read(earlier)) != kind.at_a_glance(kind.read(sheet)):
        yield FOR_THE_GM if sheet.hidden and earlier.hidden else EVERYTHING
        return
    if earlier.status_state != sheet.status_state:
        yield FOR_THE_GM
    if kind.for_everyone(kind.read(was), settings) != kind.for_everyone(kind.read(now), settings):
        yield f"figures:{sheet.number}"
    if settings["screen_tracks"] and kind.on_screen(kind.read(was), settings) != kind.on_screen(
        kind.read(now), settings
    ):
        yield f"tracks:{sheet.number}"
    if settings["open_sheets"] and kind.view(was, settings, trusted=False) == kind.view(now, settings, trusted=False):
        yield f"{UNSEEN}:{sheet.number}"


def _shows_to_other_groups(play: Play, changed: Changed) -> bool:
    for piece, _before, changes in changed:
        is_known = isinstance(piece, Group) or (isinstance(piece, Sheet) and piece.number < (play.parted_at or 0))
        fields = {path[0] for _kind, _number, path, *_values in changes}
        if "group" in fields or (is_known and fields & _KNOWN_TO_OTHER_GROUPS):
            return True
    return False


def _is_or_was_on_show(record: Record, before: bytes | None) -> bool:
    kind = RECORD_KINDS[record.kind]
    if kind.is_on_show is None:
        return False
    states = [record.state, *([msgspec.json.decode(before)["state"]] if before else [])]
    return any(kind.is_on_show(msgspec.convert(state, kind.state_type)) for state in states)


def _marks_have_changed(record: Record, before: bytes | None) -> bool:
    names = RECORD_KINDS[record.kind].marks
    was: dict[str, Any] = msgspec.json.decode(before) if before and names else {"removed": True}
    earlier, now = {} if was["removed"] else was["state"], {} if record.removed else record.state
    return any((earlier.get(name) or None) != (now.get(name) or None) for name in names)


def _seats_that_gain_or_lose(sheet: Sheet, changes: list[Change]) -> set[int]:
    seats = set()
    for _kind, _number, path, before, after in changes:
        if path == ["seat"]:
            seats |= {before, after}
        elif path == ["removed"]:
            seats.add(sheet.seat)
    return seats - {None}

"""An action that says nothing of its audience gets the narrowest one of what it followed or touched."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from campaign.core import queries
from campaign.core.viewer import ALL, BLIND, GROUP, PRIVATE, readers
from campaign.core.withheld import Withheld, can_be_withheld, forget_what_is_made_up, withhold
from campaign.engine.actions import Report
from campaign.engine.changes import Change, Tracked
from campaign.engine.play import Play
from campaign.log.entries import UNDOING
from campaign.log.passages import HANDOUT, SPEECH, passage_kind
from campaign.models import Entry, Group, Record, Roll, Seat
from sheets.models import Sheet

Address = dict[str, Any]  # an entry's `audience` and `readers`
Changed = Sequence[tuple[Tracked, bytes | None, list[Change]]]
NARROWEST_FIRST = (BLIND, PRIVATE, GROUP)


def address_of(play: Play, report: Report, sheet: Sheet | None, group: Group | None) -> Address:
    if followed := report.roll or report.follows:
        return _following(report, {"audience": followed.audience, "readers": followed.readers})
    if report.for_seat is not None:
        return {"audience": PRIVATE, "readers": readers((), report.for_seat)}
    if report.for_every_group:
        return play.address(ALL, None)

    chosen = play.audience or report.audience
    if chosen is None and _only_hidden_sheets(play.changed()):
        return play.address(BLIND, None)
    if chosen is None and not (sheet and sheet.hidden) and (narrowest := narrowest_followed(play)):
        return _following(report, narrowest)
    if sheet or group or report.readers is not None or chosen not in (None, ALL):
        return play.address(chosen or ALL, sheet, group, report.readers)
    return _of_what_it_touched(play)


def _following(report: Report, address: Address) -> Address:
    more = [one.number for one in report.also_for if f" {one.number} " not in address["readers"]]
    if more and address["audience"] not in (ALL, BLIND):
        return address | {"readers": address["readers"].rstrip() + readers(more)}
    return address


def narrowest_followed(play: Play) -> Address | None:
    """Only those who may know of all that the action has named or settled may know of the action."""
    told = (_made(play, one) if isinstance(one, Record) else one for one in play.built_on())
    limited = [one for one in told if one and one.audience != ALL and not getattr(one, "revealed", False)]
    if not limited:
        return None
    common = set.intersection(*(set(map(int, one.readers.split())) for one in limited))
    audience = min((one.audience for one in limited), key=NARROWEST_FIRST.index)
    return {"audience": audience, "readers": "" if audience == BLIND else readers(sorted(common))}


def _made(play: Play, record: Record) -> Entry | None:
    """A group's record goes by who is in the group now, so only an entry that was narrower than that counts."""
    entry = queries.first(Entry, table_id=play.table.pk, seq=record.made_by)
    return entry if entry and entry.audience != GROUP else None


def _only_hidden_sheets(changed: Changed) -> bool:
    """The action has made only hidden sheets, or else has changed nothing but them."""
    made = [piece for piece, before, _changes in changed if isinstance(piece, Sheet) and not before]
    pieces: Sequence[Tracked] = made or [piece for piece, _before, _changes in changed]
    return bool(pieces) and all(isinstance(piece, Sheet) and piece.hidden for piece in pieces)


def _of_what_it_touched(play: Play) -> Address:
    changed = play.changed() or [(one, None, []) for one in play.named]
    inside = closed_groups_of(play, changed)
    if len(inside) > 1:
        return play.address(BLIND, None)
    return play.address(ALL, None, play.get(Group, *inside) if inside else None)


def closed_groups_of(play: Play, changed: Changed) -> set[int]:
    """The changes lie within these closed groups. The set is empty if any of them is the whole table's."""
    if not play.groups_are_closed:
        return set()
    # A new seat comes with a sheet, and is known only through that.
    pieces = (piece for piece, before, _changes in changed if before or not isinstance(piece, Seat))
    inside = {_group_of(play, piece) for piece in pieces if not isinstance(piece, Entry)}
    return set() if None in inside else set(filter(None, inside))


def _group_of(play: Play, piece: Tracked) -> int | None:
    if isinstance(piece, Group):
        return piece.number
    if isinstance(piece, Sheet | Record) and piece.group:
        return piece.group
    owner = play.get(Sheet, piece.sheet) if isinstance(piece, Roll | Record) else None
    return owner.group if owner else None


def keep_words_with_seats(play: Play, entry: Entry) -> None:
    """A whisper, a private post or a handout stays with the people who were told, whoever plays their sheets next."""
    kind = passage_kind(entry)
    are_words = entry.message == SPEECH or (kind is not None and kind.role == "post")
    if entry.audience not in (ALL, BLIND) and (entry.message == HANDOUT or (are_words and entry.audience == PRIVATE)):
        numbers = map(int, entry.readers.split())
        seats = (sheet.seat if (sheet := play.get(Sheet, number)) else number for number in numbers)
        entry.readers = readers(dict.fromkeys(filter(None, (*seats, play.seat.number))))


def withhold_private_costs(play: Play, entry: Entry) -> None:
    """An entry that is private by default, such as an edit of a closed sheet, hides nothing that the sheet shows."""
    if entry.action in UNDOING:
        return
    followed = [one for one in play.built_on() if not isinstance(one, Entry)]
    is_secret = entry.audience in (PRIVATE, BLIND) and (play.audience in (PRIVATE, BLIND) or entry.roll or followed)
    for piece, _before, changes in play.changed():
        costs = [
            (path[0], path[1:], *values) for _kind, _number, path, *values in changes if can_be_withheld(path, *values)
        ]
        if not (isinstance(piece, Sheet) and costs):
            continue
        if is_secret and piece.seat is not None:
            roll = entry.roll or next(filter(None, (_roll_behind(play, one) for one in followed)), None)
            withhold(piece, Withheld(entry.seq, roll, play.moment_of(piece), costs))
        elif piece.withheld:
            forget_what_is_made_up(piece, play.earlier(piece))


def _roll_behind(play: Play, piece: Roll | Record) -> int | None:
    if isinstance(piece, Roll):
        return piece.number
    if (made := _made(play, piece)) is None:
        return None
    return made.roll or next((seq for seq in made.refers if play.get(Roll, seq)), None)

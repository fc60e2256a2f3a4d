"""Nothing that waits vanishes unasked. The engine compares the awaited list before an action with that after it.

What has left the list without being settled is dropped. Its card then stops waiting, the GM's card of the action names
it, and a page that has sent the argument `dropping` is refused until that argument is the digest of what it showed.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.core import queries
from campaign.core.awaited import Awaited
from campaign.core.dialects import in_dialect_of
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.absences import GOING_AWAY
from campaign.engine.awaited import awaited_from
from campaign.engine.changes import Tracked
from campaign.engine.play import Play
from campaign.engine.records import RECORD_KINDS
from campaign.engine.stale_previews import preview_digest
from campaign.log.entries import UNDOING
from campaign.models import Entry, Record, Roll
from rules.refusal import Refusal
from sheets.models import Sheet

_GM = Viewer(0, True, frozenset())


class WouldDrop(Refusal):
    status = 409

    def __init__(self, losses: Sequence[str], warnings: Sequence[str] = ()) -> None:
        super().__init__("would_drop", "{losses}", losses="\n".join((*warnings, *losses)))
        self.digest = preview_digest([*warnings, *losses])
        self.question = _("Do it all the same?") if warnings else _("Go on, and drop what still waits?")

    @property
    def for_the_page(self) -> dict[str, str]:
        return {"dropping": self.digest, "question": self.question}


def _listed(state: TableState, *viewers: Viewer) -> dict[Hashable, Awaited]:
    return {(one.key, one.sheet, one.step): one for viewer in viewers for one in awaited_from(state, viewer)}


def _players_concerned(play: Play, changed: Sequence[Tracked]) -> tuple[Viewer, Viewer]:
    """One viewer stands for the players before the action, and one after. A roll need not ask after a whole platoon."""
    owners = {piece.number if isinstance(piece, Sheet) else getattr(piece, "sheet", None) for piece in changed}
    present = play.sheets if None in owners else [sheet for one in owners if (sheet := play.get(Sheet, one))]
    concerned = present + [piece for piece in changed if isinstance(piece, Sheet) and piece.removed]
    had_players = (sheet.number for sheet in concerned if (play.earlier(sheet) if sheet in changed else sheet).seat)
    have_players = (sheet.number for sheet in concerned if sheet.seat)
    return Viewer(0, False, frozenset(had_players)), Viewer(0, False, frozenset(have_players))


def _is_among(piece: Roll | Record | None, pieces: Sequence[Tracked]) -> bool:
    return piece is not None and any((type(one), one.number) == (type(piece), piece.number) for one in pieces)


def _is_settled(one: Awaited, play: Play, entry: Entry, changed: Sequence[Tracked]) -> bool:
    if entry.action in UNDOING:
        return one.piece is None or _is_among(one.piece, changed)
    is_for_another = None not in (entry.sheet, one.sheet) and entry.sheet != one.sheet
    is_a_prompt = "" in one.settled_by
    return (
        is_a_prompt
        or entry.action == GOING_AWAY
        or _is_among(one.piece, play.named)
        or (entry.action.startswith(one.settled_by) and not is_for_another)
    )


def _warning(one: Awaited) -> str:
    return one.loss or _("This drops: {what}").format(what=one.text)


def _loss(one: Awaited) -> str:
    return one.loss or _("No longer waits: {what}").format(what=one.text)


def drop_what_has_left(play: Play, entry: Entry) -> None:
    if not (changed := [piece for piece, _before, _changes in play.changed()]):
        return
    players_before, players_after = _players_concerned(play, changed)
    before = _listed(earlier := play.earlier_state(), _GM, players_before)
    if not before and entry.action not in UNDOING:
        return
    after = _listed(play, _GM, players_after)
    left = {key: one for key, one in before.items() if key not in after}
    dropped = {key: one for key, one in left.items() if not _is_settled(one, play, entry, changed)}
    if dropped:
        entry.secret["losses"] = _in_every_language(earlier, players_before, dropped)
        own = _listed(earlier, earlier.viewer(play.seat))
        play.dropped = [_warning(one) for key, one in dropped.items() if key in own or _is_known_anyway(play, one)]
    for key, one in left.items():
        if key in dropped or entry.action not in UNDOING:
            _stop_waiting(play, one.piece, is_dropped=key in dropped)

    # An undo may reopen a record whose scene is over, and that nobody will therefore be asked about.
    reopened = (piece for piece in changed if isinstance(piece, Record) and piece.open and not piece.removed)
    for record in reopened if entry.action in UNDOING else ():
        if not _is_among(record, [one.piece for one in after.values() if one.piece]):
            _stop_waiting(play, record, is_dropped=True)


def _in_every_language(state: TableState, players: Viewer, keys: Iterable[Hashable]) -> list[dict[str, str]]:
    losses: dict[Hashable, dict[str, str]] = {key: {} for key in keys}
    for language, _name in settings.LANGUAGES:
        with in_dialect_of(state.game, language):
            listed = _listed(state, _GM, players)
            for key, loss in losses.items():
                loss[language] = _loss(listed[key])
    return list(losses.values())


def _is_known_anyway(play: Play, one: Awaited) -> bool:
    """The GM may know of anything, and a player of what waits on a roll of their own."""
    is_own_roll = isinstance(one.piece, Roll) and one.piece.sheet == one.sheet and one.sheet in play.actor.sheets
    return play.seat.is_gm or is_own_roll


def _stop_waiting(play: Play, piece: Roll | Record | None, *, is_dropped: bool) -> None:
    if isinstance(piece, Roll) and is_dropped:
        play.leave_behind(filter(None, [play.get(Roll, piece.number)]))
        for told in queries.select(Entry, table_id=play.table.pk, roll=piece.number, message=piece.kind):
            play.reword(told, not_applied=True)
    elif isinstance(piece, Record) and RECORD_KINDS[piece.kind].says_it_waits:
        made = queries.select(Entry, table_id=play.table.pk, seq=piece.made_by)
        reveals = Entry.objects.filter(table=play.table, seq__gt=piece.made_by, action="log.reveal")
        for told in (*made, *(one for one in reveals if piece.made_by in one.refers)):
            play.reword(told, ended="dropped" if is_dropped else "settled")

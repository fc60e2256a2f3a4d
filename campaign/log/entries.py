from __future__ import annotations

from typing import Any

from django.db.models import QuerySet

from campaign.core.games import Game
from campaign.core.viewer import ALL, Viewer
from campaign.log.cards import plain_text, values_for, write
from campaign.log.passages import HANDOUT, POST, SPEECH
from campaign.models import Entry, Table

_NOT_SHOWN = ("search_public", "search_personal", "search_secret")


def entries(table: Table) -> QuerySet[Entry]:
    """The log is read up to the table's `seq` as it was fetched, so that a page and its cards are of one moment."""
    return Entry.objects.filter(table_id=table.pk, seq__lte=table.seq).defer(*_NOT_SHOWN)


def can_be_revealed(entry: Entry) -> bool:
    return (
        entry.audience != ALL
        and not entry.revealed
        and not entry.undone_by
        and (entry.roll is not None or entry.message == SPEECH)
    )


def entry_json(entry: Entry, viewer: Viewer, game: Game) -> dict[str, Any]:
    values = values_for(entry, viewer)
    return {
        "seq": entry.seq,
        "time": entry.time.isoformat(timespec="seconds"),
        "action": entry.action,
        "audience": entry.audience,
        "text": plain_text(write(entry.message, values, game), values),
        "result": values,
    } | {name: True for name in ("abandoned", "undone") if getattr(entry, f"{name}_by")}


UNDOING = ("log.undo", "log.take_back")


def is_final(entry: Entry) -> bool:
    """What was revealed has been seen, and a link that was handed out has been used."""
    return entry.action in (*UNDOING, "log.reveal") or any(change[0] == "seat" for change in entry.changes)


def has_something_to_undo(entry: Entry) -> bool:
    """A post or a handout changes nothing, but an undo takes it out of the chronicle. A deleted picture is gone."""
    return entry.message in (POST, HANDOUT) or (bool(entry.changes) and entry.message != "picture.remove")

"""The recap is the post that the GM has pinned for newcomers. The end of a session drafts one."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import shorten

from django.utils.translation import gettext as _

from campaign.actions.posts import RECAPS
from campaign.actions.sessions import END
from campaign.core.state import TableState
from campaign.log.passages import PASSAGES
from campaign.prose.forums import Veiled, escape_markdown
from campaign.story.chronicle import Chronicle, Passage

MOST_LINES = 30
QUOTED = 200


def recap_of(chronicle: Chronicle) -> Passage | None:
    pinned = [RECAPS.read(record).entry for record in RECAPS.open(chronicle.state)]
    entry = chronicle.entries.filter(seq__in=pinned).first() if pinned else None
    return chronicle.passage(entry) if entry else None


def draft(state: TableState) -> str:
    """The draft is for the whole table, so it is made from what an onlooker has read since the last session."""
    chronicle = Chronicle(state, state.onlooker())
    start = chronicle.entries.filter(message=END.id).order_by("-seq").values_list("seq", flat=True).first() or 0
    posts = [message for message, kind in PASSAGES.items() if kind.role == "post"]
    latest = chronicle.entries.filter(seq__gt=start, abandoned_by=None).exclude(message__in=posts).order_by("-seq")
    passages = [chronicle.passage(entry) for entry in latest[:MOST_LINES]][::-1]
    return "\n".join(f"* {escape_markdown(line)}" for passage in passages for line in _lines_of(passage))


def _lines_of(passage: Passage) -> Iterator[str]:
    if passage.entry.message in PASSAGES:
        told = shorten(Veiled().prose(passage.card.prose), QUOTED, placeholder="…")
        yield ". ".join(filter(None, (passage.card.title, told)))
    for one in passage.card.fallen:
        yield _("{name} has fallen.").format(name=one["name"])

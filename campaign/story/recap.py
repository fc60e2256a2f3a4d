"""The recap is the post that the GM has pinned for newcomers."""

from __future__ import annotations

from campaign.actions.posts import RECAPS
from campaign.story.chronicle import Chronicle, Passage


def recap_of(chronicle: Chronicle) -> Passage | None:
    pinned = [RECAPS.read(record).entry for record in RECAPS.open(chronicle.state)]
    entry = chronicle.entries.filter(seq__in=pinned).first() if pinned else None
    return chronicle.passage(entry) if entry else None

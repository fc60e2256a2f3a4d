"""An `Awaited` is one thing that the table waits for from a seat."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from campaign.models import Record, Roll

REMINDER = timedelta(hours=3)
ANY_ACTION = ("",)  # This settles a mere prompt, with which nothing is lost.


@dataclass(frozen=True)
class Deadline:
    since: datetime
    time: datetime

    @property
    def reminder(self) -> datetime:
        """The reminder comes three hours before the deadline, or in the last quarter of a short one."""
        return self.time - min(REMINDER, (self.time - self.since) / 4)


@dataclass(frozen=True)
class Awaited:
    kind: str
    about: int  # the number of a record, roll, seat or sheet. With the kind, it names this for as long as it waits
    text: str
    sheet: int | None = None
    tab: str = "play"  # of a player's page, where its button is
    buttons: str = ""  # the template that the GM's dashboard draws under the text
    context: Callable[[], dict[str, Any]] = dict  # for that template
    quote: str = ""  # prose whose start a notice quotes
    deadline: Deadline | None = None
    # An action that takes this off the list drops it, and a page asks first. These two say which ones settle it.
    piece: Roll | Record | None = None  # Any action that names this does.
    settled_by: tuple[str, ...] = ()  # Actions whose ids start so do, unless they are for another sheet.
    loss: str = ""  # what is said when it is dropped, if `text` will not do
    step: str = ""  # Going on to another step counts as leaving the list.

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.about}"

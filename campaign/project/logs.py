from __future__ import annotations

import logging
import re

_LINK = re.compile(r"(/(?:s|j|c|welcome|back|stop|confirm)/|/(?:reset|webhooks)/[\w-]+/|/bot[0-9]+:)[\w-]+")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+")


class Masked(logging.Formatter):
    """A link is as good as a password, and logs get pasted into chats."""

    def format(self, record: logging.LogRecord) -> str:
        return _EMAIL.sub("***@***", _LINK.sub(r"\1***", super().format(record)))


class OnceAMinute(logging.Filter):
    """While Redis or the database is away, every retry fails in the same way."""

    def __init__(self) -> None:
        super().__init__()
        self.minute, self.seen = 0, set[object]()

    def filter(self, record: logging.LogRecord) -> bool:
        if int(record.created // 60) != self.minute:
            self.minute, self.seen = int(record.created // 60), set()
        failure = (record.getMessage(), record.exc_info and record.exc_info[0])
        is_new = failure not in self.seen
        self.seen.add(failure)
        return is_new

from __future__ import annotations

import logging
import re

_LINK = re.compile(r"(/(?:s|j|welcome)/)[\w-]+")


class Masked(logging.Formatter):
    """A link is as good as a password, and logs get pasted into chats."""

    def format(self, record: logging.LogRecord) -> str:
        return _LINK.sub(r"\1***", super().format(record))

"""A channel is given a parcel to send, and fails in one of these ways."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaign.prose.forums import ADDRESS


@dataclass(frozen=True)
class Parcel:
    """Every field of a parcel is plain text, with no markup."""

    address: str
    subject: str
    text: str = ""
    link: str = ""
    keys: Mapping[str, str] = field(default_factory=dict)
    buttons: Sequence[Sequence[str]] = ()
    unsubscribe: str = ""  # a link
    tag: str = ""  # a newer one with the same tag replaces this one on a phone's screen


class NotSentError(Exception):
    """The sending will be tried again. The message is for the host's page, so it names no address and no token."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause[:300])
        self.retry_after = retry_after


class TooSoonError(NotSentError):
    """Shirma holds a message back to keep its own pace, which is no failure."""

    def __init__(self, seconds: float) -> None:
        super().__init__("", seconds)


class GoneError(NotSentError):
    """This address will never take a message again."""


class MovedError(NotSentError):
    def __init__(self, address: str) -> None:
        super().__init__("", 0)
        self.address = address


def length(text: str) -> int:
    """Messengers count an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def without_pings(text: str) -> str:
    """An unseen joiner after an @ keeps a messenger from taking it for a mention. An address is left whole."""
    return re.sub(rf"({ADDRESS})|(?<!\w)@", lambda found: found[1] or "@\u2060", text)

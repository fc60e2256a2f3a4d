"""What has been worked out from a text is remembered, up to a set amount of memory."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import LRUCache, cached

Function = TypeVar("Function", bound=Callable[..., Any])


def _key(text: str, *rest: str) -> tuple[bytes | str, ...]:
    """A digest stands for the text, which may be far longer than what is made of it."""
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=20).digest(), *rest


def remembered(room: int, weight: Callable[[Any], int]) -> Callable[[Function], Function]:
    """Threads that ask for the same text at once wait for the first of them."""
    return cached(LRUCache(room, weight), key=_key, condition=threading.Condition())  # type: ignore[return-value]

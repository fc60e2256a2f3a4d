"""Each sort of request has threads of its own, so that heavy work never takes those that serve rolls."""

from __future__ import annotations

import asyncio
import re
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.http import HttpRequest

from campaign.engine.rates import TooOften
from campaign.web.frames import LONG_REQUEST
from rules.refusal import Phrase
from sheets.fields import number_in

MOST_WAITING = 64
T = TypeVar("T")

_TABLE = re.compile(r"/[tc]/[^/]+/")
_AT_A_TABLE = r"(?:/t/[0-9]+/[0-9]+/(?:as/[0-9]+/)?|/c/[^/]+/)"
_TAP = re.compile(rf"{_AT_A_TABLE}do/.*|/api/v1/actions/.*")
PICTURE_ROUTE = re.compile(rf"(?:{_AT_A_TABLE}|/api/v1/)pictures")
PACK_ROUTE = re.compile(rf"(?:{_AT_A_TABLE}|/api/v1/)(?:scenes|pack)")
_IMPORT = re.compile(rf"{PACK_ROUTE.pattern}|{_AT_A_TABLE}character|/tables/import|/admin/.*/file/import|/host")
_DOWNLOAD = re.compile(
    rf"{PACK_ROUTE.pattern}|{_AT_A_TABLE}(?:(?:chronicle|log|catalog|notebook)\.[\w-]+|export)|/api/v1/(?:story|notes)"
    r"|/admin/.*/file/export\..*"
)


class Lane:
    """One table gets only some of a lane's threads, so tables take turns. A request that waits holds no thread."""

    def __init__(
        self, name: str, threads: int, *, for_one_table: int = 1, most_waiting: int | None = MOST_WAITING
    ) -> None:
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.for_one_table, self.most_waiting = for_one_table, most_waiting
        self.waiting: Counter[str] = Counter()
        self.turns: dict[str, asyncio.Semaphore] = {}

    async def run(self, job: Callable[[HttpRequest], T], request: HttpRequest) -> T:
        whose = _whose(request)
        if self.waiting[whose] == self.most_waiting:
            cause = Phrase("{limit} requests of this sort are waiting already. Try again in a minute.")
            raise TooOften("too_often", cause, limit=self.most_waiting)
        self.waiting[whose] += 1
        try:
            async with self.turns.setdefault(whose, asyncio.Semaphore(self.for_one_table)):
                return await asyncio.get_running_loop().run_in_executor(self.pool, job, request)
        finally:
            self.waiting[whose] -= 1
            if not self.waiting[whose]:
                del self.waiting[whose], self.turns[whose]


def _whose(request: HttpRequest) -> str:
    """An address of the API names no table, so its seat's token stands for one."""
    table = _TABLE.match(request.path)
    return table[0] if table else request.META.get("HTTP_AUTHORIZATION") or request.path


TAPS = Lane("tap", 4, for_one_table=2, most_waiting=None)
PAGES = Lane("page", 8, for_one_table=4, most_waiting=None)
LONG_TEXTS = Lane("text", 2)
PICTURES, DOWNLOADS, IMPORTS = (Lane(name, 1) for name in ("picture", "download", "import"))


def lane_for(request: HttpRequest) -> Lane:
    if request.method != "POST":
        is_a_bar = request.path.endswith("/export") and request.META.get("QUERY_STRING", "").startswith("progress")
        return DOWNLOADS if _DOWNLOAD.fullmatch(request.path) and not is_a_bar else PAGES
    if PICTURE_ROUTE.fullmatch(request.path):
        return PICTURES
    if _IMPORT.fullmatch(request.path):
        return IMPORTS
    length = number_in(request.META.get("CONTENT_LENGTH"))
    if length is None or length > LONG_REQUEST:
        return LONG_TEXTS
    return TAPS if _TAP.fullmatch(request.path) else PAGES

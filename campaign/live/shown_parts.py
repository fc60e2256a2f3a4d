"""A socket remembers a digest of each part of its page, so that a redrawn panel sends only the parts that differ.

A part is an element with an id. Its digest covers its own HTML, in which each part inside it stands as its id alone.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

# These elements are always closed, and can be parsed without their parents. Text never holds a bare "<".
_TAG = re.compile(r"<(/?)(?:div|section|form|details|dialog|fieldset|h2|p|ul|li|button)\b([^>]*)>")
_ID = re.compile(r'\sid="([^"]+)"')
_OF_A_LIST = re.compile(r"\s*<[^>]*\sdata-(?:in=|gone\b)")
_FILLED_BY_SCRIPTS = re.compile(r"\sdata-(?:fetched|previewed|controls-of)\b")


@dataclass(slots=True)
class _Part:
    id: str
    start: int
    end: int = 0
    inner: list[_Part] = field(default_factory=list)


def _parts_of(name: str, html: str) -> _Part:
    whole = _Part(name, 0, len(html))
    around = [whole]
    opened: list[_Part | None] = []  # There is an item for each element that is open.
    scripted = 0  # This is the depth of the open element that scripts fill, which has no parts inside it.
    for tag in _TAG.finditer(html, 1):
        is_closing, attributes = tag.groups()
        if is_closing and opened:
            scripted = 0 if scripted == len(opened) else scripted
            if part := opened.pop():
                part.end = tag.end()
                around.pop()
        elif not is_closing:
            named = None if scripted else _ID.search(attributes)
            if not scripted and _FILLED_BY_SCRIPTS.search(attributes):
                scripted = len(opened) + 1
            opened.append(part := _Part(sys.intern(named[1]), tag.start()) if named else None)
            if part:
                around[-1].inner.append(part)
                around.append(part)
    return whole


def _digest(part: _Part, html: str) -> int:
    pieces, start = list[str](), part.start
    for inner in part.inner:
        pieces += html[start : inner.start], inner.id
        start = inner.end
    return hash((*pieces, html[start : part.end]))


@dataclass
class ShownParts:
    focus: int | None = None  # The digests hold for a page that shows this sheet.
    digests: dict[str, int] = field(default_factory=dict)

    def changes_in(self, fragments: Mapping[str, str]) -> dict[str, str]:
        """The outermost parts that differ are given by id, and the page is then taken to have them."""
        changes: dict[str, str] = {}
        for name, html in fragments.items():
            if _OF_A_LIST.match(html):  # It changes a list that is not drawn, so what the page has is no longer known.
                self.digests.clear()
                changes[name] = html
            else:
                changes |= self._changes(_parts_of(name, html), html)
        return changes

    def _changes(self, part: _Part, html: str) -> Iterator[tuple[str, str]]:
        digest = _digest(part, html)
        inside = [change for inner in part.inner for change in self._changes(inner, html)]
        if self.digests.get(part.id) == digest:
            yield from inside
        else:
            self.digests[part.id] = digest
            yield part.id, html[part.start : part.end]

"""An @name tells its owner once, and only where its writer says it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.log.cards import values_for, write
from campaign.models import Entry
from campaign.prose.forums import ADDRESS
from campaign.prose.nodes import walk
from campaign.prose.tree import tree_of
from rules.text import loosely

GMS_TITLES = ("gm", "мастер", "ведущий")
MOST_MENTIONS = 200
_GM = Viewer(0, True, frozenset())


def mentions(state: TableState, viewer: Viewer, entry: Entry) -> bool:
    if not entry.view:
        return False
    values = values_for(entry, viewer)
    prose = write(entry.message, values, state.game).prose
    if viewer.seat not in _seats_named(state, f"{_own_words(prose)} {_own_words(values.get('comment', ''))}"):
        return False
    # A post that replaces another says nothing new to those whom that one named.
    replaced = Entry.objects.filter(viewer.heard(), table=state.table, seq__in=entry.amends, message=entry.message)
    was = values_for(entry, _GM).get("was", prose)
    return not (replaced.exists() and viewer.seat in _seats_named(state, _own_words(was)))


def _own_words(prose: str) -> str:
    """Quotations and code are left out."""
    nodes = walk(tree_of(prose), without="blockquote") if "@" in prose else ()
    return "".join(node.text if node.kind == "text" else "" if node.kind in ("strong", "em") else " " for node in nodes)


def _names(state: TableState) -> Iterator[tuple[str, int | None]]:
    for seat in state.seats:
        yield from ((name, seat.number) for name in (seat.name, *(GMS_TITLES if seat.is_gm else ())))
    yield from ((sheet.name, sheet.seat) for sheet in state.sheets if not sheet.hidden)


def _seats_named(state: TableState, text: str) -> set[int | None]:
    """A name's first or last word is enough. The longest match wins, and a whole name wins over a part of one."""
    if "@" not in text:
        return set()
    ways = []
    for name, seat in ((loosely(name), seat) for name, seat in _names(state)):
        ways += [(part, part == name, seat) for part in {name, *name.split()[:1], *name.split()[-1:]} if part]
    named: set[int | None] = set()
    for said in re.findall(r"(?<!\w)@(?=([^@]{1,100}))", loosely(re.sub(ADDRESS, " ", text)))[:MOST_MENTIONS]:
        fitting = [way for way in ways if said.startswith(way[0]) and not said[len(way[0]) :][:1].isalnum()]
        best = max(((len(part), is_whole) for part, is_whole, _seat in fitting), default=None)
        named |= {seat for part, is_whole, seat in fitting if (len(part), is_whole) == best}
    return named

"""Prose is read into a tree of these nodes, which every writer walks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

LISTS = ("bullet_list", "ordered_list")


@dataclass(slots=True, eq=False)
class Node:
    kind: str
    children: list[Node] = field(default_factory=list)
    text: str = ""  # its words, a link's address, a fold's title, or the mark of a list
    number: int | None = None  # a picture's id, or an item's number as it was typed

    @property
    def words(self) -> str:
        return "".join(node.text for node in walk(self.children) if node.kind in ("text", "code"))

    @property
    def is_dialogue(self) -> bool:
        """Russian dialogue starts its lines with dashes, as a list does. Unlike a list's items, they are sentences."""
        if (self.kind, self.text) != ("bullet_list", "-"):
            return False
        lines = (line for item in self.children for line in item.children if line.kind == "paragraph")
        return any(re.search(r"[.!?…]$|[,!?] - ", line.words.rstrip()) for line in lines)


def walk(nodes: Sequence[Node], *, without: str = "") -> Iterator[Node]:
    """The nodes come in reading order. One of the kind `without` is left out, with all that it holds."""
    ahead = list(reversed(nodes))
    while ahead:
        if (node := ahead.pop()).kind != without:
            yield node
            ahead += reversed(node.children)

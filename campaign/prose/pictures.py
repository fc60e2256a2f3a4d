"""A text names the pictures that it shows by their ids at its table."""

from __future__ import annotations

import re
from collections.abc import Mapping

from campaign.prose.memory import remembered
from campaign.prose.nodes import walk
from campaign.prose.tree import tree_of

_IMAGE = re.compile(r"!\[([^\[\]]*)\]\([^()]*\)")


@remembered(100_000, lambda numbers: 10 + len(numbers))
def _each_picture(text: str) -> tuple[int, ...]:
    return tuple(node.number for node in walk(tree_of(text)) if node.kind == "picture" and node.number is not None)


def each_picture_in(text: str) -> tuple[int, ...]:
    """A picture comes once for each time that it is shown."""
    return _each_picture(text) if "![" in text else ()


def pictures_in(text: str) -> set[int]:
    return set(each_picture_in(text))


def with_pictures_renumbered(text: str, numbers: Mapping[int, int]) -> str:
    """A text that goes to another table takes its pictures' new ids. A picture that has none leaves its caption."""
    if not pictures_in(text):
        return text

    def renumbered(found: re.Match[str]) -> str:
        old = next(iter(pictures_in(found[0])), None)
        if old is None:
            return found[0]
        return f"![{found[1]}](picture:{numbers[old]})" if old in numbers else found[1]

    kept = _IMAGE.sub(renumbered, text)
    return kept if pictures_in(kept) <= set(numbers.values()) else kept.replace("![", "[")


def without_pictures(text: str) -> str:
    """A text that leaves its table loses its pictures, since at another the same ids would be other pictures."""
    return with_pictures_renumbered(text, {})

"""A forum lacks some of the page's blocks, so a tree is first rebuilt from those that it has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.prose.nodes import Node

_LEAVES = ("text", "code", "picture")


def with_numbers_as_words(blocks: Sequence[Node]) -> list[Node]:
    """A forum counts a list's items from 1 by itself. Other numbers are written out, as are dialogue's dashes."""
    found = []
    for block in blocks:
        if block.kind not in ("paragraph", "heading", "table"):
            block = replace(block, children=with_numbers_as_words(block.children))
        numbers = [item.number for item in block.children] if block.kind == "ordered_list" else []
        is_spelt_out = block.is_dialogue or numbers != list(range(1, len(numbers) + 1))
        found += _as_lines(block.children) if is_spelt_out else [block]
    return found


def _as_lines(items: Sequence[Node]) -> list[Node]:
    blocks: list[Node] = []
    lines = None
    for item in items:
        if lines is None:
            blocks.append(lines := Node("paragraph"))
        else:
            lines.children.append(Node("break"))
        lines.children.append(Node("text", text="— " if item.number is None else f"{item.number}. "))
        rest = item.children
        if rest and rest[0].kind == "paragraph":
            lines.children += rest[0].children
            rest = rest[1:]
        if rest:
            blocks += rest
            lines = None
    return blocks


def without_folds(nodes: Sequence[Node]) -> list[Node]:
    """Each hidden run of words is marked by itself, inside any link, and a fold becomes a quotation of such runs."""
    return list(_unfolded(nodes, is_hidden=False))


def _unfolded(nodes: Sequence[Node], *, is_hidden: bool) -> Iterator[Node]:
    for node in nodes:
        if node.kind == "spoiler":
            yield from _unfolded(node.children, is_hidden=True)
        elif node.kind == "fold":
            title = Node("heading", [Node("text", text=node.text or _("Spoiler"))])
            yield from _unfolded([title], is_hidden=is_hidden)
            yield Node("blockquote", list(_unfolded(node.children, is_hidden=True)))
        elif node.kind == "fence" and is_hidden:
            yield Node("paragraph", [Node("spoiler", [Node("text", text=node.text)])])
        elif node.kind in _LEAVES:
            yield Node("spoiler", [node]) if is_hidden else node
        else:
            yield replace(node, children=list(_unfolded(node.children, is_hidden=is_hidden)))

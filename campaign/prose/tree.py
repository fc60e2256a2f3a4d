"""Tokens as a tree, for the writers to walk."""

from __future__ import annotations

from dataclasses import dataclass, field

from markdown_it.token import Token

from campaign.prose.parser import MAX_NESTING, parse


@dataclass
class Node:
    kind: str
    token: Token
    children: list[Node] = field(default_factory=list)


def tree_of(text: str) -> list[Node]:
    """The parser limits how deep blocks nest, but not emphasis. What is deeper than anyone means is flattened."""
    root = Node("root", Token("root", "", 0))
    path, skipped = [root], 0
    for block in parse(text):
        for token in block.children or () if block.type == "inline" else [block]:
            if token.nesting > 0 and len(path) > 2 * MAX_NESTING:
                skipped += 1
            elif token.nesting < 0 and skipped:
                skipped -= 1
            elif token.nesting < 0:
                path.pop()
            else:
                path[-1].children.append(node := Node(token.type.removesuffix("_open"), token))
                if token.nesting:
                    path.append(node)
    return root.children

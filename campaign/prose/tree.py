"""Tokens become a tree, for the writers to walk."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from campaign.prose.parser import MAX_NESTING, parse


@dataclass
class Node:
    kind: str
    token: Token
    children: list[Node] = field(default_factory=list)

    @property
    def words(self) -> str:
        return self.token.content + "".join(child.words for child in self.children)

    @property
    def is_dialogue(self) -> bool:
        """Russian dialogue starts its lines with dashes, as a list does. Unlike a list's items, they are sentences."""
        is_dashed = self.kind == "bullet_list" and self.token.markup == "-"
        return is_dashed and any(re.search(r"[.!?…] *$|[,!?] - ", item.words) for item in self.children)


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

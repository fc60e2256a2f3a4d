"""A text's Markdown and BBCode become one tree. Whatever was typed inside a spoiler ends up inside one."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from markdown_it.token import Token

from campaign.prose.markdown_rules import markdown
from campaign.prose.memory import remembered
from campaign.prose.nodes import LISTS, Node, walk
from campaign.prose.pasted_bbcode import SWITCH, Edge, Stretch, Switch, pieces_of
from campaign.prose.styles import Run, Styles, nested, paired_bars, with_titles

MAX_DEPTH = 16  # of BBCode's blocks and of folds. Those that lie deeper are flattened.
LONG_TEXT = 4000
KEPT_NODES = 150_000
_CONTAINERS = {"blockquote", *LISTS, "list_item", "table", "tr"}
# Python's threads share one core, so a roll would wait its turn behind every long text that is being read.
_one_long_text = threading.Lock()

Part = Token | Edge


def _parts_of(text: str, switches: deque[Switch]) -> Iterator[Part]:
    for piece in pieces_of(text):
        if not isinstance(piece, Stretch):
            yield piece
        elif (source := "".join(piece.parts)).strip():
            switches += piece.switches
            for token in markdown().parse(source):
                token.children = token.children and list(with_titles(token.children))
                yield token


def _ends_of_folds(parts: Sequence[Part]) -> dict[int, int]:
    """For the place of each line that closes a fold, the result has the place of the one that opened it."""
    ends, unclosed = {}, list[tuple[int, int]]()
    for place, token in ((place, one) for place, one in enumerate(parts) if isinstance(one, Token)):
        if token.type == "fold_start":
            unclosed.append((place, len(token.markup)))
        elif token.type == "fold_end" and unclosed and len(token.markup) >= unclosed[-1][1]:
            ends[place] = unclosed.pop()[0]
    return ends


class _Builder:
    def __init__(self, text: str) -> None:
        switches = deque[Switch]()
        self.parts = list(_parts_of(text, switches))
        inlines = [one.children or () for one in self.parts if isinstance(one, Token) and one.type == "inline"]
        self.styles = Styles(switches, paired_bars(inlines))
        self.path = [Node("root")]
        self.from_markdown: list[Node] = []  # The library's containers always nest.
        self.from_tags: dict[str, list[Node | None]] = {kind: [] for kind in ("blockquote", "fold", *LISTS)}
        self.fold_ends = _ends_of_folds(self.parts)
        self.folds: dict[int, Node | None] = {}  # by the place of their first line
        self.hiding = 0  # how many folds have begun and are yet to end
        self.ended: set[Node] = set()

    def build(self) -> list[Node]:
        closed = set(self.fold_ends.values())
        for place, part in enumerate(self.parts):
            if isinstance(part, Edge):
                self._take_edge(part)
            elif part.type == "fold_start":
                self.folds[place] = self._open_fold(part.content, has_an_end=place in closed)
            elif part.type == "fold_end":
                self._take_fold_end(part, self.fold_ends.get(place))
            elif part.type == "inline":
                opening = self.parts[place - 1]
                assert isinstance(opening, Token)
                self._add_words(opening.type.removesuffix("_open"), list(self.styles.runs(part.children or ())))
            else:
                self._take_token(part)
        return self.path[0].children

    def _parent(self) -> Node:
        """A fold that a quotation or a list has cut short goes on in a new one."""
        if self.path[-1].kind in LISTS:
            self._add_item()
        if self.hiding and not any(node.kind == "fold" for node in self.path):
            self.path[-1].children.append(rest := Node("fold"))
            self.path.append(rest)
            self.ended.add(rest)
        return self.path[-1]

    def _open(self, node: Node) -> Node:
        (self.path[-1] if node.kind in ("list_item", "tr") else self._parent()).children.append(node)
        self.path.append(node)
        return node

    def _close(self, node: Node | None) -> None:
        if node in self.path:
            del self.path[self.path.index(node) :]
        while self.path[-1] in self.ended and not (self.hiding and sum(one.kind == "fold" for one in self.path) == 1):
            self.path.pop()

    def _add_item(self) -> None:
        listed = self.path[-1]
        self._open(Node("list_item", number=len(listed.children) + 1 if listed.kind == "ordered_list" else None))

    def _add_words(self, kind: str, runs: Sequence[Run]) -> None:
        words = nested(runs, without=frozenset({"strong"} if kind in ("heading", "th") else ()))
        if kind in ("th", "td"):
            self.path[-1].children.append(Node(kind, words))
        elif words:
            self._parent().children.append(Node(kind, words))

    def _add_code(self, runs: Sequence[Run]) -> None:
        """A block cannot lie inside a spoiler's bars, so such a one is folded."""
        code = Node("fence", text="".join(run.node.text for run in runs).strip("\n"))
        if code.text:
            self._parent().children.append(Node("fold", [code]) if any(map(_is_hidden, runs)) else code)

    def _open_fold(self, title: str, *, has_an_end: bool) -> Node | None:
        runs = list(self.styles.verbatim("text", title))
        has_room = len(self.path) < MAX_DEPTH or not any(node.kind == "fold" for node in self.path)
        is_a_title = has_room and not any(map(_is_hidden, runs))
        words = "".join(run.node.text for run in runs).strip() if is_a_title else ""
        fold = self._open(Node("fold", text=words)) if has_room else None
        self.hiding += has_an_end
        if not is_a_title:
            self._add_words("paragraph", runs)
        return fold

    def _end_fold(self, fold: Node | None) -> None:
        """It ends once all that was opened inside it has."""
        self.hiding -= 1
        if fold:
            self.ended.add(fold)
        self._close(None)

    def _take_fold_end(self, token: Token, start: int | None) -> None:
        if start is not None:
            self._end_fold(self.folds[start])
        self._add_words("paragraph", list(self.styles.verbatim("text", token.markup * (start is None) + token.content)))

    def _take_token(self, token: Token) -> None:
        kind = token.type.removesuffix("_open").removesuffix("_close")
        if kind in _CONTAINERS and token.nesting > 0:
            number = int(token.info) if token.info.isdecimal() else None
            self.from_markdown.append(self._open(Node(kind, text=token.markup, number=number)))
        elif kind in _CONTAINERS:
            self._close(self.from_markdown.pop())
        elif kind == "fence":
            self._add_code(list(self.styles.verbatim("code", f"{token.info}\n{token.content}")))
        elif kind == "hr":
            self._parent().children.append(Node("hr"))

    def _take_edge(self, edge: Edge) -> None:
        if edge.kind == "fence":
            self._add_code([Run(Node("code", text=edge.words), self.styles.now, None)])
        elif edge.kind == "list_item":
            if lists := [node for node in self.path if node.kind in LISTS]:
                del self.path[self.path.index(lists[-1]) + 1 :]
                self._add_item()
        elif not edge.starts:
            end = self._end_fold if edge.kind == "fold" else self._close
            end(self.from_tags[edge.kind].pop() if self.from_tags[edge.kind] else None)
        elif edge.kind == "fold":
            self.from_tags["fold"].append(self._open_fold(edge.words.replace(SWITCH, ""), has_an_end=True))
        else:
            self.from_tags[edge.kind].append(self._open(Node(edge.kind)) if len(self.path) < MAX_DEPTH else None)
            if edge.kind == "blockquote" and edge.words:
                self._add_words(
                    "paragraph", [Run(Node("text", text=f"{edge.words}:"), self.styles.now | {"strong"}, None)]
                )


def _is_hidden(run: Run) -> bool:
    return "spoiler" in run.styles


def _weight(tree: list[Node]) -> int:
    """A node takes as much memory as some fifty letters."""
    return 10 + sum(1 + len(node.text) // 50 for node in walk(tree))


@remembered(KEPT_NODES, _weight)
def tree_of(text: str) -> list[Node]:
    with _one_long_text if len(text) > LONG_TEXT else nullcontext():
        return _Builder(text).build()

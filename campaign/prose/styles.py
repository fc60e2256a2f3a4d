"""Words are read as flat runs that each know their styles, so a style may cross any other, or the end of a block."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from markdown_it.token import Token

from campaign.prose.markdown_rules import ADDRESS, PICTURE, markdown
from campaign.prose.nodes import Node
from campaign.prose.pasted_bbcode import BARS, SWITCH, Switch

MAX_PARTS_OF_A_LINK = 10  # Each part repeats the address.
_EMPHASES = ("strong", "em", "s")
_SIGN = re.compile(f"([{SWITCH}{BARS}])")


@dataclass(eq=False)
class Link:
    address: str
    parts: int = 0


class Run(NamedTuple):
    node: Node
    styles: frozenset[str]
    link: Link | None


def _flat(tokens: Sequence[Token]) -> Iterator[Token]:
    """A picture from another host becomes a link to it. A caption that has marks in it follows its picture."""
    for token in tokens:
        if token.type != "image":
            yield token
            continue
        address, caption = str(token.attrs["src"]), token.children or []
        if own := PICTURE.fullmatch(address):
            is_plain = all(one.type.startswith("text") and not _SIGN.search(one.content) for one in caption)
            words = "".join(one.content for one in caption) if is_plain else ""
            yield Token("picture", "", 0, content=words, meta={"id": int(own[1])})
            yield from () if is_plain else _flat(caption)
        else:
            yield Token("link_open", "a", 1, attrs={"href": address})
            yield from _flat(caption) if caption else [Token("text_special", "", 0, content=address)]
            yield Token("link_close", "a", -1)
        if title := token.attrs.get("title"):
            yield Token("text", "", 0, content=f" ({title})")


def with_titles(tokens: Sequence[Token]) -> Iterator[Token]:
    """A link's title would show only under a mouse, so it follows the link as words."""
    titles = []
    for token in _flat(tokens):
        yield token
        if token.type == "link_open":
            titles.append(token.attrs.get("title"))
        elif token.type == "link_close" and (title := titles.pop()):
            yield Token("text", "", 0, content=f" ({title})")


def paired_bars(blocks: Sequence[Sequence[Token]]) -> deque[int]:
    """Each pair of bars opens a spoiler (1), closes one (-1) or is text (0). Those of one block pair first."""
    steps: list[int] = []
    left_open = None
    for tokens in blocks:
        words = "".join(one.content if one.type == "text" else "x" for one in tokens)
        sides = [(before[-1:], after[:1]) for before, after in pairwise(words.split(BARS))]
        own = [1, -1] * (len(sides) // 2)
        if len(sides) % 2:
            # Bars that stand apart, as in "a || b", are the likeliest to be no spoiler's.
            apart = next((place for place, (left, right) in enumerate(sides) if left == right == " "), None)
            if apart is not None and (left_open is None or len(sides) > 1):
                own.insert(apart, 0)
            elif left_open is not None:
                steps[left_open], left_open = 1, None
                own.insert(0, -1)
            else:
                left_open = len(steps) + len(own)
                own.append(0)
        steps += own
    return deque(steps)


class Styles:
    """It follows which styles are in force, as the blocks of one text go by."""

    def __init__(self, switches: deque[Switch], bars: deque[int]) -> None:
        self.switches, self.bars = switches, bars
        self.depths: Counter[str] = Counter()
        self.now: frozenset[str] = frozenset()
        self.tags_link: Link | None = None
        self.links: list[Link | None] = []

    def _step(self, style: str, by: int) -> None:
        self.depths[style] += by
        self.now = self.now | {style} if self.depths[style] > 0 else self.now - {style}

    def _run(self, kind: str, text: str = "", number: int | None = None) -> Run:
        return Run(Node(kind, [], text, number), self.now, self.tags_link or (self.links[0] if self.links else None))

    def _switch(self) -> Iterator[Run]:
        if not self.switches:
            return
        switch = self.switches.popleft()
        if switch.style != "link":
            self._step(switch.style, 1 if switch.starts else -1)
            return
        self.tags_link = _link_to(markdown().normalizeLink(switch.address)) if switch.starts else None
        if switch.words:
            yield self._run("text", switch.words)
            self.tags_link = None
        elif switch.address and not self.tags_link:  # It cannot be a link, so it stays as words.
            yield self._run("text", f"({switch.address}) ")

    def verbatim(self, kind: str, text: str) -> Iterator[Run]:
        """Bars mean nothing in code or in a title."""
        return self._split(kind, text.replace(BARS, "||"))

    def _split(self, kind: str, text: str) -> Iterator[Run]:
        for part in filter(None, _SIGN.split(text)):
            if part == SWITCH:
                yield from self._switch()
            elif part != BARS:
                yield self._run(kind, part)
            elif step := self.bars.popleft():
                self._step("spoiler", step)
            else:
                yield self._run(kind, "||")

    def runs(self, tokens: Sequence[Token]) -> Iterator[Run]:
        for token in tokens:
            kind = token.type.partition("_")[0]
            if token.type == "text":
                yield from self._split("text", token.content)
            elif kind == "code":
                yield from self.verbatim("code", token.content)
            elif kind in _EMPHASES:
                self._step(kind, token.nesting)
            elif token.type == "link_open":
                self.links.append(_link_to(str(token.attrs["href"])))
            elif token.type == "link_close":
                self.links.pop()
            elif kind == "picture":
                yield self._run("picture", token.content, token.meta["id"])
            else:
                yield self._run("break") if kind.endswith("break") else self._run("text", token.content)


def _link_to(address: str) -> Link | None:
    return Link(address) if ADDRESS.match(address) else None


def _is_blank(run: Run) -> bool:
    return run.node.kind == "break" or (run.node.kind == "text" and not run.node.text.strip())


def nested(runs: Sequence[Run], *, without: frozenset[str] = frozenset()) -> list[Node]:
    """A spoiler is outermost, so that it hides a link's colour too. Blank runs at either end are left out."""
    filled = [place for place, run in enumerate(runs) if not _is_blank(run)]
    nodes = []
    for is_hidden, some in groupby(
        runs[filled[0] : filled[-1] + 1] if filled else (), lambda run: "spoiler" in run.styles
    ):
        inside: list[Node] = []
        for link, linked in groupby(some, lambda run: run.link):
            words = _emphasised(list(linked), [one for one in _EMPHASES if one not in without])
            if link and link.parts < MAX_PARTS_OF_A_LINK:
                link.parts += 1
                words = [Node("link", words, link.address)]
            inside += words
        nodes += [Node("spoiler", inside)] if is_hidden else inside
    return nodes


def _emphasised(runs: Sequence[Run], styles: Sequence[str]) -> list[Node]:
    """The style that lasts longest goes outside the others."""
    nodes: list[Node] = []
    start = 0
    while start < len(runs):
        if present := [style for style in styles if style in runs[start].styles]:
            ends = {style: _end_of(style, runs, start) for style in present}
            outer = max(ends, key=ends.__getitem__)
            nodes.append(Node(outer, _emphasised(runs[start : ends[outer]], [one for one in styles if one != outer])))
            start = ends[outer]
            continue
        node, start = runs[start].node, start + 1
        parts = [node.text]
        while node.kind == "text" and start < len(runs) and _is_plain_text(runs[start], styles):
            parts.append(runs[start].node.text)
            start += 1
        node.text = "".join(parts)
        nodes.append(node)
    return nodes


def _is_plain_text(run: Run, styles: Sequence[str]) -> bool:
    return run.node.kind == "text" and run.styles.isdisjoint(styles)


def _end_of(style: str, runs: Sequence[Run], start: int) -> int:
    return next((place for place in range(start, len(runs)) if style not in runs[place].styles), len(runs))

"""Prose is written out again as Markdown, as a forum's BBCode or as plain text. Its words stay words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote, unquote

from django.utils.translation import gettext as _

from campaign.prose.nodes import Node
from campaign.prose.simpler_blocks import with_numbers_as_words, without_folds
from campaign.prose.tree import tree_of

# BBCode has no escape that every forum knows, so brackets become their full-width twins.
_BRACKETS = str.maketrans("[]", "［］")
ADDRESS = r"https?://[\w.~:/?#@!$&'()*+,;=%-]+"
_INLINE = re.compile(rf"({ADDRESS})|[\\`*_\[\]<>|~&]")  # A backslash would break an address.
_LINE_START = re.compile(r"^[ \t]*(?:([#+=:-])|([0-9]+)([.)]))?", re.M)
_EDGES = " \n"


def escape_bbcode(text: str) -> str:
    return text.translate(_BRACKETS)


def escape_markdown(text: str) -> str:
    def at_line_start(found: re.Match[str]) -> str:
        return f"\\{found[1]}" if found[1] else f"{found[2]}\\{found[3]}" if found[2] else ""

    return _LINE_START.sub(at_line_start, _INLINE.sub(lambda found: found[1] or f"\\{found[0]}", text))


class Plain:
    """Each method takes text that is already written out, except `words`, `code` and `picture`."""

    line_break = "\n"

    def prose(self, text: str) -> str:
        return self._blocks(self.fitted(with_numbers_as_words(tree_of(text))))

    def fitted(self, tree: list[Node]) -> list[Node]:
        return tree

    def _blocks(self, nodes: Sequence[Node]) -> str:
        return "\n\n".join(filter(None, map(self._block, nodes)))

    def _block(self, node: Node) -> str:
        match node.kind:
            case "bullet_list" | "ordered_list":
                first = 1 if node.kind == "ordered_list" else None
                return self.items([self._blocks(item.children) for item in node.children], first)
            case "table":
                return self.table([[self._cell(cell) for cell in row.children] for row in node.children])
            case "blockquote":
                return self.quote(self._blocks(node.children))
            case "fold":
                return self.hidden_block(node.text or _("Spoiler"), self._blocks(node.children))
            case "fence":
                return self.code(node.text, is_block=True)
            case "hr":
                return "* * *"
            case "heading":
                return self._marked("strong", node.children)
        return self._line(node.children)

    def _cell(self, cell: Node) -> str:
        return self._marked("strong", cell.children) if cell.kind == "th" else self._line(cell.children)

    def _line(self, nodes: Sequence[Node]) -> str:
        return "".join(map(self._inline, nodes))

    def _marked(self, kind: str, nodes: Sequence[Node]) -> str:
        """A mark must touch its words, so the spaces around them stay outside."""
        inside = self._line(nodes)
        before, words, after = inside.partition(inside.strip(_EDGES) or "\0")
        return f"{before}{self.marked(kind, words)}{after}" if words else inside

    def _inline(self, node: Node) -> str:
        match node.kind:
            case "text":  # Its own spaces are kept outside the escaping.
                return " " * node.text.startswith(" ") + self.words(node.text.lstrip(" "))
            case "break":
                return self.line_break
            case "picture":
                return self.picture(node.number or 0, node.text)
            case "code":
                return self.code(node.text, is_block=False)
            case "link":
                return self.link(self._line(node.children), quote(node.text, safe="%/:?#@!$&*+,;="))
        return self._marked(node.kind, node.children)

    def words(self, text: str) -> str:
        return text

    def marked(self, kind: str, text: str) -> str:
        return text

    def heading(self, text: str, level: int = 3) -> str:
        return text

    def link(self, text: str, address: str) -> str:
        return text if unquote(text) == unquote(address) else f"{text} ({address})"

    def picture(self, picture: int, words: str) -> str:
        return self.marked("em", self.words(f"({words or _('Picture')})"))

    def code(self, text: str, *, is_block: bool) -> str:
        return text

    def quote(self, text: str) -> str:
        return text

    def folded(self, caption: str, text: str) -> str:
        return f"{caption}:\n{text}"

    def hidden_block(self, title: str, text: str) -> str:
        """Its title comes as it was typed."""
        return self.folded(self.words(title), text)

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        return self.line_break.join(" | ".join(row) for row in rows)

    def items(self, items: Sequence[str], first: int | None = None) -> str:
        marks = ("•" if first is None else f"{first + place}." for place in range(len(items)))
        return "\n".join(f"{mark} {item}" for mark, item in zip(marks, items, strict=True))


class Veiled(Plain):
    """A notice cannot hide a spoiler behind a tap, so this writer leaves it out."""

    def marked(self, kind: str, text: str) -> str:
        return "▒▒▒" if kind == "spoiler" else text

    def folded(self, caption: str, text: str) -> str:
        return f"{caption}: ▒▒▒"


class Markdown(Plain):
    line_break = "  \n"

    def words(self, text: str) -> str:
        # An exclamation mark before a link would make a picture of it.
        return re.sub(r"!$", r"\\!", escape_markdown(text)).replace("\n", self.line_break)

    def _line(self, nodes: Sequence[Node]) -> str:
        """A mark between a letter and anything else would be read as text, so such a style is left out."""
        parts = list(map(self._inline, nodes))
        for place, node in enumerate(nodes):
            if node.kind in ("strong", "em", "s"):
                before, after = parts[place - 1][-1:] if place else "", "".join(parts[place + 1 : place + 2])[:1]
                words = node.words
                touching = [
                    (outer, inner) for outer, inner in ((before, words[:1]), (after, words[-1:])) if outer.isalnum()
                ]
                if any(inner.strip() and not (outer + inner).isalpha() for outer, inner in touching):
                    parts[place] = self._line(node.children)
        return "".join(parts)

    def marked(self, kind: str, text: str) -> str:
        mark = {"strong": "**", "em": "*", "s": "~~", "spoiler": "||"}[kind]
        return f"{mark}{text}{mark}"

    def heading(self, text: str, level: int = 3) -> str:
        return f"{'#' * level} {text.replace(self.line_break, ' ')}"

    def link(self, text: str, address: str) -> str:
        return f"[{text}]({address})"

    def picture(self, picture: int, words: str) -> str:
        return f"![{self.words(words)}](picture:{picture})"

    def code(self, text: str, *, is_block: bool) -> str:
        if "|" in text and not is_block:  # It would end a table's cell.
            return self.words(text)
        longest = max(map(len, re.findall("`+", text)), default=0)
        if is_block:
            fence = "`" * max(3, longest + 1)
            return f"{fence}\n{text}\n{fence}"
        padding = " " if longest else ""
        return f"{'`' * (longest + 1)}{padding}{text}{padding}{'`' * (longest + 1)}"

    def quote(self, text: str) -> str:
        return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))

    def folded(self, caption: str, text: str) -> str:
        return self.quote(f"**{caption}**{self.line_break}{text}")

    def hidden_block(self, title: str, text: str) -> str:
        fence = ":" * (1 + max(map(len, re.findall(r"^:{3,}", text, re.M)), default=2))
        return f"{fence} spoiler {self.words(title)}\n{text}\n{fence}"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        head, *body = rows
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))

    def items(self, items: Sequence[str], first: int | None = None) -> str:
        marks = ["- " if first is None else f"{first + place}. " for place in range(len(items))]
        return "\n".join(
            mark + item.replace("\n", "\n" + " " * len(mark)) for mark, item in zip(marks, items, strict=True)
        )


@dataclass(frozen=True)
class BBCode(Plain):
    """The dialects differ in their links, their lists, and whether they can strike out and fold text."""

    name: str
    link_tag: str
    bullets: str
    numbers: str
    item: str
    marks: dict[str, str]  # a kind that is missing is written plain

    @property
    def can_fold(self) -> bool:
        return self.marks["spoiler"] == "spoiler"

    def fitted(self, tree: list[Node]) -> list[Node]:
        return tree if self.can_fold else without_folds(tree)

    def words(self, text: str) -> str:
        return escape_bbcode(text)

    def marked(self, kind: str, text: str) -> str:
        tag = self.marks.get(kind)
        return f"[{tag}]{text}[/{tag.partition('=')[0]}]" if tag else text

    def heading(self, text: str, level: int = 3) -> str:
        return f"[b][u]{text}[/u][/b]"

    def link(self, text: str, address: str) -> str:
        return self.link_tag.format(text=text, address=address)

    def code(self, text: str, *, is_block: bool) -> str:
        return f"[code]{escape_bbcode(text)}[/code]" if is_block else escape_bbcode(text)

    def quote(self, text: str) -> str:
        return f"[quote]{text}[/quote]"

    def folded(self, caption: str, text: str) -> str:
        return f"[b]{caption}[/b]\n{self.marked('spoiler', text) if self.can_fold else self.quote(text)}"

    def items(self, items: Sequence[str], first: int | None = None) -> str:
        return (self.bullets if first is None else self.numbers).format("".join(map(self.item.format, items)))


DIALECTS = {
    "dungeonmaster": BBCode(
        "dungeonmaster.ru",
        link_tag='[link="{address}"]{text}[/link]',
        bullets="[ul]{}[/ul]",
        numbers="[ol]{}[/ol]",
        item="[li]{}[/li]",
        marks={"strong": "b", "em": "i", "s": "s", "spoiler": "spoiler"},
    ),
    "phpbb": BBCode(
        "phpBB",
        link_tag="[url={address}]{text}[/url]",
        bullets="[list]{}[/list]",
        numbers="[list=1]{}[/list]",
        item="[*]{}",
        marks={"strong": "b", "em": "i", "spoiler": "color=transparent"},
    ),
}
USUAL_DIALECT = "dungeonmaster"


def writer_for(markup: str, dialect: str = USUAL_DIALECT) -> Plain:
    return {"bbcode": DIALECTS[dialect], "markdown": Markdown(), "plain": Plain()}[markup]

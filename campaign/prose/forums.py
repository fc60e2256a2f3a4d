"""Prose is written out again as Markdown, as a forum's BBCode or as plain text. Its words stay words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from django.utils.translation import gettext as _

from campaign.prose.parser import spoiler_title
from campaign.prose.tree import Node, tree_of

# BBCode has no escape that every forum knows, so brackets become their full-width twins.
_BRACKETS = str.maketrans("[]", "［］")
_INLINE = re.compile(r"[\\`*_\[\]<>|~&]")
_LINE_START = re.compile(r"^[ \t]*(?:([#+=:-])|([0-9]+)([.)]))?", re.M)
_BLOCKS = {"paragraph", "heading", "bullet_list", "ordered_list", "blockquote", "container_spoiler", "fence", "hr"}


def escape_bbcode(text: str) -> str:
    return text.translate(_BRACKETS)


def escape_markdown(text: str) -> str:
    def at_line_start(found: re.Match[str]) -> str:
        return f"\\{found[1]}" if found[1] else f"{found[2]}\\{found[3]}" if found[2] else ""

    return _LINE_START.sub(at_line_start, _INLINE.sub(r"\\\g<0>", text))


class Plain:
    """Each method takes text that is already written out, except `words`, `code` and `picture`."""

    line_break = "\n"

    def prose(self, text: str) -> str:
        return self._all(tree_of(text))

    def _all(self, nodes: Sequence[Node]) -> str:
        written = [self._one(node) for node in nodes]
        return "\n\n".join(filter(None, written)) if nodes and nodes[0].kind in _BLOCKS else "".join(written)

    def _one(self, node: Node) -> str:
        token = node.token
        match node.kind:
            case "bullet_list" if node.is_dialogue:
                return self.line_break.join(f"— {self._all(item.children)}" for item in node.children)
            case "bullet_list" | "ordered_list":
                first = int(token.attrs.get("start", 1)) if node.kind == "ordered_list" else None
                return self.items([self._all(item.children) for item in node.children], first)
            case "softbreak" | "hardbreak":
                return self.line_break
            case "hr":
                return "* * *"
            case "picture":
                return self.picture(token.meta["id"], token.content)
            case "code_inline" | "fence":
                return self.code(token.content.rstrip("\n"), is_block=node.kind == "fence")
            case "text":  # its own spaces are kept outside the escaping
                return " " * token.content.startswith(" ") + self.words(token.content.lstrip(" "))
        inside = self._all(node.children)
        match node.kind:
            case "strong" | "em" | "s" | "spoiler":
                return self.marked(node.kind, inside)
            case "heading":
                return self.marked("strong", inside)
            case "link" if token.attrs:
                return self.link(inside, quote(str(token.attrs["href"]), safe="%/:?#@!$&*+,;="))
            case "blockquote":
                return self.quote(inside)
            case "container_spoiler":
                return self.folded(self.words(spoiler_title(token) or _("Spoiler")), inside)
        return inside

    def words(self, text: str) -> str:
        return text

    def marked(self, kind: str, text: str) -> str:
        return text

    def heading(self, text: str, level: int = 3) -> str:
        return text

    def link(self, text: str, address: str) -> str:
        return text if text == address else f"{text} ({address})"

    def picture(self, picture: int, words: str) -> str:
        return self.marked("em", self.words(f"({words or _('Picture')})"))

    def code(self, text: str, *, is_block: bool) -> str:
        return text

    def quote(self, text: str) -> str:
        return text

    def folded(self, caption: str, text: str) -> str:
        return f"{caption}:\n{text}"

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
        can_fold = self.marks["spoiler"] == "spoiler"
        return f"[b]{caption}[/b]\n{self.marked('spoiler', text) if can_fold else self.quote(text)}"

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

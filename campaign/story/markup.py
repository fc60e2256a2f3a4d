"""A short post, written once and given as BBCode, Markdown or plain text. Its words never become markup."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

FORMATS = {"bbcode": "BBCode", "markdown": "Markdown", "plain": "TXT"}


class Bold(str):
    __slots__ = ()


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Quote:
    text: str
    folded_as: str = ""  # a caption; a forum then folds the text away


@dataclass(frozen=True)
class Items:
    text: Sequence[Sequence[str]]  # each item is a run of words


Block = Heading | Paragraph | Quote | Items
Post = list[Block]

# BBCode has no escape that every forum knows, so brackets become their full-width twins.
_BRACKETS = str.maketrans("[]", "［］")
_INLINE = re.compile(r"[\\`*_\[\]<>|~&]")
_LINE_START = re.compile(r"^[ \t]*(?:([#+=-])|([0-9]+)([.)]))?", re.M)


def escape_bbcode(text: str) -> str:
    return text.translate(_BRACKETS)


def escape_markdown(text: str) -> str:
    def at_line_start(found: re.Match[str]) -> str:
        return f"\\{found[1]}" if found[1] else f"{found[2]}\\{found[3]}" if found[2] else ""

    return _LINE_START.sub(at_line_start, _INLINE.sub(r"\\\g<0>", text))


def _run(words: Sequence[str], escape: Callable[[str], str], bold: str) -> str:
    """Escaped piece by piece, so each piece's own spaces are kept outside the escaping."""
    pieces = []
    for word in words:
        piece = escape(" ".join(word.split()))
        if word.startswith(" "):
            piece = f" {piece}"
        pieces.append(bold.format(piece) if isinstance(word, Bold) else piece)
    return "".join(pieces)


def _bbcode(block: Block) -> str:
    if isinstance(block, Items):
        return "[ul]" + "".join(f"[li]{_run(item, escape_bbcode, '[b]{}[/b]')}[/li]" for item in block.text) + "[/ul]"
    text = escape_bbcode(block.text)
    if isinstance(block, Quote) and block.folded_as:
        return f"[b]{escape_bbcode(block.folded_as)}[/b]\n[spoiler]{text}[/spoiler]"
    return {Heading: "[b][u]{}[/u][/b]", Quote: "[quote]{}[/quote]", Paragraph: "{}"}[type(block)].format(text)


def _markdown(block: Block) -> str:
    if isinstance(block, Items):
        return "\n".join(f"- {_run(item, escape_markdown, '**{}**')}" for item in block.text)
    lines = escape_markdown(block.text).split("\n")
    if isinstance(block, Quote):
        caption = [f"**{escape_markdown(block.folded_as)}**"] if block.folded_as else []
        return "  \n".join(f"> {line}" for line in (*caption, *lines))
    return f"### {' '.join(lines)}" if isinstance(block, Heading) else "  \n".join(lines)


def _plain(block: Block) -> str:
    if isinstance(block, Items):
        return "\n".join(f"• {_run(item, str, '{}')}" for item in block.text)
    return f"{block.folded_as}:\n{block.text}" if isinstance(block, Quote) and block.folded_as else block.text


def render(post: Post, markup: str) -> str:
    write = {"bbcode": _bbcode, "markdown": _markdown, "plain": _plain}[markup]
    return "\n\n".join(write(block) for block in post if block.text)


def in_every_format(post: Post) -> list[tuple[str, str, str]]:
    """(format, its name, the text), or nothing for an empty post."""
    return [(markup, name, text) for markup, name in FORMATS.items() if (text := render(post, markup))]

"""A post for a forum is put together from blocks, and given as BBCode, Markdown or plain text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.prose.forums import USUAL_DIALECT, Plain, writer_for

FORMATS = {"bbcode": "BBCode", "markdown": "Markdown", "plain": "TXT"}


class Bold(str):
    __slots__ = ()


class Written(str):
    """This is prose as someone typed it, whose Markdown counts. In any other text, the words never become markup."""

    __slots__ = ()


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 3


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


def _text(text: str, writer: Plain) -> str:
    if isinstance(text, Written):
        return writer.prose(text)
    return writer.marked("strong", writer.words(text)) if isinstance(text, Bold) else writer.words(text)


def _run(words: Sequence[str], writer: Plain) -> str:
    """The words are escaped piece by piece, so each piece's own spaces are kept outside the escaping."""
    return "".join(" " * word.startswith(" ") + _text(type(word)(" ".join(word.split())), writer) for word in words)


def _block(block: Block, writer: Plain) -> str:
    if isinstance(block, Items):
        return writer.items([_run(item, writer) for item in block.text])
    text = _text(block.text, writer)
    if isinstance(block, Quote):
        return writer.folded(writer.words(block.folded_as), text) if block.folded_as else writer.quote(text)
    return writer.heading(text, block.level) if isinstance(block, Heading) else text


def render(post: Post, markup: str, dialect: str = USUAL_DIALECT) -> str:
    writer = writer_for(markup, dialect)
    return "\n\n".join(_block(block, writer) for block in post if block.text)


def in_every_format(post: Post, dialect: str = USUAL_DIALECT) -> list[tuple[str, str, str]]:
    """Each item is (format, its name, the text). An empty post has none."""
    return [(markup, name, text) for markup, name in FORMATS.items() if (text := render(post, markup, dialect))]

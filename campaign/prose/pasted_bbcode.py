"""BBCode pasted from a forum becomes Markdown. A tag that is unknown, or never closed, stays as it was typed."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

MAX_DEPTH = 20
# Markdown ignores a mark between punctuation and a letter. This stands in for a letter, until the parser drops it.
GLUE = "\ufdd0"
# Code in backticks and escaped characters are matched too, so that tags inside them are passed over.
_TAG = re.compile(r"```.*?```|`[^`\n]*`|\\.|\[(?P<end>/?)(?P<name>[a-z]+)(?:=(?P<value>[^\[\]\n]*))?\]", re.I | re.S)
_ITEM = re.compile(r"\[\*\]|\[li\]", re.I)
_NO_MEANING = re.compile(r"\[/(?:\*|li)\]", re.I)
_BLOCK_END = re.compile(r"\n(?=[\s#>*+_`:-]|[0-9]+[.)])")  # The next line is blank, or may start a block.
_BLOCK_MARKS = re.compile(r"(?:\s|>|[*-] |[0-9]+\. |:::.*)*")


def _marked(mark: str, text: str, value: str) -> str:
    """Markdown's marks must touch their words and cannot span blocks, so each block gets a pair of its own."""
    blocks = []
    for block in _BLOCK_END.split(text):
        start = _BLOCK_MARKS.match(block)[0]  # type: ignore[index]
        words = block[len(start) :].rstrip()
        before, after = ("" if edge.isalnum() else GLUE for edge in (words[:1], words[-1:]))
        marked = f"{mark}{before}{words}{after}{mark}{GLUE}"
        blocks.append(f"{start}{marked}{block[len(start + words) :]}" if words else block)
    return "\n".join(blocks)


def _link(text: str, value: str) -> str:
    # Some forums have the two the other way round.
    if value and "://" in text and "://" not in value and "." not in value:
        text, value = value, text
    address = re.sub(r"[<>\n]", "", value or text).strip()
    address = address if ":" in address else f"https://{address}"
    return f"[{' '.join(text.split()) or address}](<{address}>)"


def _quote(text: str, value: str) -> str:
    lines = [*([f"**{value}:**"] if value else []), *text.strip().split("\n")]
    return "\n\n" + "\n".join(f"> {line}" for line in lines) + "\n\n"


def _spoiler(text: str, value: str) -> str:
    if not value and "\n" not in text:
        return _marked("||", text, "")
    fence = ":" * (1 + max((len(inner) for inner in re.findall(r"^:{3,}", text, re.M)), default=2))
    return f"\n\n{fence} spoiler {value}\n{text.strip()}\n{fence}\n\n"


def _code(text: str, value: str) -> str:
    return f"\n\n```\n{text.strip(chr(10))}\n```\n\n"


def _list(text: str, value: str) -> str:
    items = filter(None, (item.strip().replace("\n", "\n    ") for item in _ITEM.split(_NO_MEANING.sub("", text))))
    lines = (f"{place}. {item}" if value else f"* {item}" for place, item in enumerate(items, 1))
    return "\n\n" + "\n".join(lines) + "\n\n"


def _words_alone(text: str, value: str) -> str:
    return text


Writer = Callable[[str, str], str]
_WRITERS: dict[str, Writer] = {
    "b": partial(_marked, "**"),
    **dict.fromkeys(("i", "u"), partial(_marked, "*")),  # Markdown has no underline.
    "s": partial(_marked, "~~"),
    **dict.fromkeys(("url", "link", "img"), _link),
    **dict.fromkeys(("code", "pre"), _code),
    **dict.fromkeys(("list", "ul"), _list),
    "ol": lambda text, value: _list(text, "1"),
    "quote": _quote,
    "spoiler": _spoiler,
    **dict.fromkeys(("color", "size", "font", "center", "left", "right"), _words_alone),
}
# One of these means nothing inside itself, and writing it again at each level would multiply the text.
_NEVER_NESTED = {_WRITERS[name] for name in ("b", "i", "s", "url")}


@dataclass
class _OpenTag:
    typed: str
    name: str = ""
    value: str = ""
    inside: list[str] = field(default_factory=list)


def _first_value(typed: str) -> str:
    """phpBB follows a quoted author with the numbers of the post."""
    quoted = re.match(r"""\s*(["'])(.*?)\1(?:\s|$)""", typed)
    return quoted[2] if quoted else re.sub(r" (?:post_id|time|user_id)=.*", "", typed).strip()


def _writer(name: str, around: list[_OpenTag]) -> Writer:
    writer = _WRITERS[name]
    is_repeated = writer in _NEVER_NESTED and any(_WRITERS.get(tag.name) is writer for tag in around)
    return _words_alone if is_repeated else writer


def as_markdown(text: str) -> str:
    stack, done = [_OpenTag("")], 0

    def give_up_on_the_last() -> None:
        unclosed = stack.pop()
        stack[-1].inside += [unclosed.typed, *unclosed.inside]

    for tag in _TAG.finditer(text):
        name, names = (tag["name"] or "").lower(), [one.name for one in stack]
        if names[-1] in ("code", "pre") and (name != names[-1] or not tag["end"]):
            continue
        stack[-1].inside.append(text[done : tag.start()])
        done = tag.end()
        if name == "tab":
            stack[-1].inside.append(" ")
        elif name in _WRITERS and not tag["end"] and len(stack) < MAX_DEPTH:
            stack.append(_OpenTag(tag[0], name, _first_value(tag["value"] or "")))
        elif name in _WRITERS and tag["end"] and name in names:
            while stack[-1].name != name:
                give_up_on_the_last()
            closed = stack.pop()
            stack[-1].inside.append(_writer(name, stack)("".join(closed.inside), closed.value))
        else:
            stack[-1].inside.append(tag[0])
    stack[-1].inside.append(text[done:])
    while len(stack) > 1:
        give_up_on_the_last()
    return "".join(stack[0].inside)

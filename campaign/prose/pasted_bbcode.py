"""BBCode pasted from a forum cuts a text into pieces, in one pass. A tag that is unknown stays as it was typed.

No tag writes out what it holds. One for a block ends a piece, and one for a style leaves a single sign in its piece.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

# These two stand in the Markdown for a tag and for the bars of a spoiler. They are punctuation that nobody uses, so
# that emphasis may touch them.
SWITCH, BARS = "\u2e00", "\u2e01"
_SIGNS = str.maketrans({sign: f"&#{ord(sign)};" for sign in (SWITCH, BARS)})
# No branch may scan far and then fail at each of many starts, so what opens a block of code can also close one.
_TOKEN = re.compile(
    r"""
      ^[ >*+\d.)-]*+(?P<fence>`{3,}+)[^`\n]*+\n .*? ^[ >*+\d.)-]*+(?P=fence)  # Tags in code are passed over,
    | (?<![`\w])(?P<ticks>`++) [^\n]*? (?<!`)(?P=ticks)(?!`)
    | \\.                                                                    # and so is one that is escaped.
    | \[ (?P<end>/?) (?P<name>[a-z]++|\*)
      (?: (?P<sign> [ ]?= | (?<=spoiler)[ ] | (?<=quote)[ ] ) (?P<value> (?: [^\[\]\n] | \[[^\[\]\n]*+\] )*+ ) )?
      \]
    """,
    re.I | re.M | re.S | re.X,
)
_BARS = re.compile(r"\\.|\|{2,3}", re.S)
MAX_CELL = 300
_STYLES = {"b": "strong", "i": "em", "u": "em", "s": "s"}  # Markdown has no underline.
_LINKS = {"url", "link", "img"}
_CODE = {"code", "pre"}
_BLOCKS = {"quote": "blockquote", "list": "bullet_list", "ul": "bullet_list", "ol": "ordered_list", "spoiler": "fold"}
_IGNORED = {"color", "size", "font", "center", "left", "right"}
_PAIRED = {*_STYLES, *_LINKS, *_CODE, *_BLOCKS, *_IGNORED}


class Switch(NamedTuple):
    """A style starts or ends here. A link may bring its own `words`, which are then no Markdown."""

    style: str
    starts: bool
    address: str = ""
    words: str = ""


def _as_sign(found: re.Match[str]) -> str:
    """Of three bars, one is the wall of a table's cell. It stands on the side away from the spoiler's words."""
    if found[0] != "|||":
        return BARS if found[0] == "||" else found[0]
    before = found.string[max(0, found.start() - MAX_CELL) : found.start()].rpartition("\n")[2]
    return f"{BARS}|" if len(re.findall(r"\|{2,3}", before)) % 2 else f"|{BARS}"


@dataclass
class Stretch:
    """Its Markdown has one `SWITCH` for each of `switches`."""

    parts: list[str] = field(default_factory=list)
    switches: list[Switch] = field(default_factory=list)

    def add_text(self, typed: str) -> None:
        self.parts.append(_BARS.sub(_as_sign, typed.translate(_SIGNS)))

    def add(self, switch: Switch) -> None:
        self.parts.append(SWITCH)
        self.switches.append(switch)


class Edge(NamedTuple):
    """A block starts or ends here. An item and a block of code have only a start."""

    kind: str
    starts: bool = True
    words: str = ""


@dataclass(eq=False)
class _Tag:
    name: str
    is_end: bool
    value: str
    start: int
    end: int
    line: int
    may_be_words: bool = False  # as "[spoiler alert]" is, unless it is closed
    other: _Tag | None = None  # its other half


def _first_value(typed: str) -> str:
    """phpBB follows a quoted author with the numbers of the post."""
    typed = re.sub(r"^\s*(?:title|author|name)=|\[/?[bius]\]", "", typed).strip()
    quoted = re.match(r"""(["'])(.*?)\1(?:\s|$)""", typed)
    return quoted[2] if quoted else re.sub(r" (?:post_id|time|user_id)=.*", "", typed).strip()


def _tags_in(text: str) -> list[_Tag]:
    """Each name pairs by itself, so tags that cross still hold all that was between their halves."""
    tags: list[_Tag] = []
    unclosed: dict[str, list[_Tag]] = defaultdict(list)
    never_ends = {name for name in _CODE if f"[/{name}]" not in text.lower()}
    place = line = counted = 0
    while found := _TOKEN.search(text, place):
        place, name = found.end(), (found["name"] or "").lower()
        if not name:
            continue
        line, counted = line + text.count("\n", counted, place), place
        tags.append(tag := _Tag(name, bool(found["end"]), _first_value(found["value"] or ""), *found.span(), line))
        tag.may_be_words = found["sign"] == " "
        if name in _CODE and not tag.is_end and name not in never_ends:
            if closing := re.compile(rf"\[/{name}\]", re.I).search(text, place):
                tag.other, place = _Tag(name, True, "", *closing.span(), line), closing.end()
            else:
                never_ends.add(name)
        elif name in _PAIRED - _CODE and not tag.is_end:
            unclosed[name].append(tag)
        elif unclosed[name]:
            tag.other = unclosed[name].pop()
            tag.other.other = tag
    return tags


def _address(typed: str) -> str:
    return typed if ":" in typed else f"https://{typed}"


class _Cutter:
    def __init__(self, text: str) -> None:
        self.text, self.done = text, 0
        self.pieces: list[Stretch | Edge] = []
        self.lists = 0
        self.link: _Tag | None = None  # One inside another adds nothing.

    def cut(self) -> list[Stretch | Edge]:
        for tag in _tags_in(self.text):
            if tag.start >= self.done and self._means_something(tag):
                self.stretch.add_text(self.text[self.done : tag.start])
                self.done = tag.end
                self._take(tag)
        self.stretch.add_text(self.text[self.done :])
        return self.pieces

    @property
    def stretch(self) -> Stretch:
        if not self.pieces or not isinstance(last := self.pieces[-1], Stretch):
            self.pieces.append(last := Stretch())
        return last

    def _means_something(self, tag: _Tag) -> bool:
        """A tag that is never closed stays text, except that a spoiler then hides the rest."""
        if tag.name in ("*", "li"):
            return self.lists > 0
        return bool(tag.other) or (tag.name in ("tab", "spoiler") and not (tag.is_end or tag.may_be_words))

    def _take(self, tag: _Tag) -> None:
        first, starts = tag.other if tag.is_end and tag.other else tag, not tag.is_end
        if tag.name == "tab":
            self.stretch.add_text(" ")
        elif tag.name in _STYLES:
            self.stretch.add(Switch(_STYLES[tag.name], starts))
        elif tag.name in _LINKS:
            self._take_link(tag)
        elif tag.name in _CODE and tag.other:
            self.pieces.append(Edge("fence", words=self.text[tag.end : tag.other.start]))
            self.done = tag.other.end
        elif tag.name == "spoiler" and not first.value and tag.other and tag.other.line == tag.line:
            self.stretch.add(Switch("spoiler", starts))
        elif tag.name in _BLOCKS:
            kind = "ordered_list" if tag.name == "list" and first.value else _BLOCKS[tag.name]
            self.lists += kind.endswith("list") * (1 if starts else -1)
            self.pieces.append(Edge(kind, starts, tag.value))
        elif tag.name in ("*", "li") and starts:
            self.pieces.append(Edge("list_item"))

    def _take_link(self, tag: _Tag) -> None:
        assert tag.other
        if tag.other is self.link:
            self.link = None
            self.stretch.add(Switch("link", False))
        if tag.is_end or self.link:
            return
        inside = re.sub(r"\[/?(?:url|link|img)\]", "", self.text[tag.end : tag.other.start], flags=re.I).strip()
        is_one_word = bool(inside) and not re.search(r"\s|\|\||\[", inside)
        is_swapped = "://" in inside and not re.fullmatch(r"\S*[.:]\S+", tag.value)  # as on some forums
        if is_one_word and (is_swapped or not tag.value):
            self.stretch.add(Switch("link", True, _address(inside), tag.value or inside))
            self.done = tag.other.end
        elif tag.value and not inside:
            self.stretch.add(Switch("link", True, _address(tag.value), tag.value))
            self.done = tag.other.end
        else:
            self.link = tag
            self.stretch.add(Switch("link", True, _address(tag.value) if tag.value else ""))


def pieces_of(text: str) -> list[Stretch | Edge]:
    return _Cutter(text).cut()

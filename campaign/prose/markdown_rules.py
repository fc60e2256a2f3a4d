"""These are the places where Shirma's Markdown differs from the library's: it drops no text, and each step is short.

It lets through no HTML, no link but to the web or to mail, and no picture from elsewhere.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from urllib.parse import quote

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from campaign.prose.pasted_bbcode import BARS, SWITCH

MAX_NESTING = 20  # The library drops whatever lies deeper.
MAX_QUOTES = 8
MAX_ADDRESS = 2000
PICTURE = re.compile(r"picture:([0-9]{1,9})", re.I)
ADDRESS = re.compile(r"https?://|mailto:", re.I)
# Each of these would change ordinary prose: an indented paragraph, a row of dashes under a line, "[Ann]: hello".
_UNWANTED = ["code", "lheading", "reference"]
_DEEP_QUOTE = re.compile(rf"^((?: *>){{{MAX_QUOTES}}})(?: *>)++", re.M)
_FOLD = re.compile(rf"{SWITCH}*+(?P<colons>:{{3,}}+)(?:\s*+(?P<word>spoiler)\b.*|[\s{SWITCH}]*+)", re.I)
_SCHEME = re.compile(r"(?<![a-z])https?$", re.I)
_UNBROKEN = re.compile(rf"(?:(?!\*\*|~~)[^\s{SWITCH}{BARS}]){{1,{MAX_ADDRESS}}}")
_TIMES = re.compile(r"(?<=[\d)%])\*(?=[\d(])")
_MAYBE_TIMES = re.compile(r"(?<=\d)\*(?=[^\W_])|(?<=[^\W_])\*(?=\d)")
_LINK = re.compile(
    r"""!?\[ (?: \\. | [^\[\]] | \[ (?:\\.|[^\[\]])*+ \] )*+ \]
          \( (?: \\. | [^()]   | \( (?:\\.|[^()])*+   \) )*+ \)""",
    re.S | re.X,
)
_STYLED_MARK = re.compile(rf"^({SWITCH}++)((?:[-*+>]|#++|[0-9]++[.)]) )", re.M)
_UNDER_A_HEADER = re.compile(r"[ >]*+(?=.*\|)(?=.*-)[-:| ]++")
_CELL_WALL = re.compile(r"(?<!\\)\|")

InlineRule = Callable[[StateInline, bool], bool]
BlockRule = Callable[[StateBlock, int, int, bool], bool]


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _starts_with(state: StateBlock, line: int, start: str) -> bool:
    return state.src.startswith(start, state.bMarks[line] + state.tShift[line])


def _has_room(state: StateBlock) -> bool:
    return state.level < MAX_NESTING - 4


def _up_to(rule: BlockRule, state: StateBlock, line: int, last: int, belongs: Callable[[int], bool]) -> bool:
    """The rule sees the lines that belong to its block, and no others."""
    end = line + 1
    while end < last and state.sCount[end] >= state.blkIndent and belongs(end):
        end += 1
    whole, state.lineMax = state.lineMax, end
    is_taken = rule(state, line, end, False)
    state.lineMax = whole
    return is_taken


def _prepare_lines(state: StateCore) -> None:
    """A deep quotation is flattened, and a style that starts before a line's mark moves behind it."""
    lines = _DEEP_QUOTE.sub(r"\1", _STYLED_MARK.sub(r"\2\1", state.src)).split("\n")
    columns = 0
    for place, (line, below) in enumerate(pairwise([*lines, ""])):
        if _UNDER_A_HEADER.fullmatch(below):
            columns = _cells_in(below.lstrip(" >"))
        elif "|" not in line and BARS not in line:
            columns = 0
        # Two bars in a row of a table are an empty cell, if only then the row has all its cells.
        row = line.lstrip(" >")
        if columns and _cells_in(row) != columns == _cells_in(row.replace(BARS, "||")):
            lines[place] = line.replace(BARS, "||")
    state.src = "\n".join(lines)


def _quote(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A line with no mark is a reply. The library would take it into the quotation, and scan on from every mark."""
    if not (_starts_with(state, line, ">") and _has_room(state)):
        return False
    return silent or _up_to(rules_block.blockquote, state, line, last, lambda one: _starts_with(state, one, ">"))


def _list(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A number such as 007 would lose its zeros."""
    return _has_room(state) and not _starts_with(state, line, "0") and rules_block.list_block(state, line, last, silent)


def _cells_in(row: str) -> int:
    return len(_CELL_WALL.findall(row.strip().removeprefix("|").removesuffix("|"))) + 1


def _table(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A table ends at a row that does not fit. The library would drop a long row's cells, and pad a short one."""
    if not rules_block.table(state, line, last, True):
        return False
    if silent:
        return True
    columns = _cells_in(_line(state, line))

    def fits(row: int) -> bool:
        return row == line + 1 or ("|" in _line(state, row) and columns / 2 <= _cells_in(_line(state, row)) <= columns)

    return _up_to(rules_block.table, state, line, last, fits)


def _backtick_fence(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A row of tildes is a scene break to a writer, and must not start a block of code."""
    return _starts_with(state, line, "`") and rules_block.fence(state, line, last, silent)


def _fold(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """Each line that opens or closes a fold is a token by itself. They are paired once all are known."""
    if not (found := _FOLD.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])):
        return False
    if not silent:
        token = state.push("fold_start" if found["word"] else "fold_end", "", 0)
        token.markup, state.line = found["colons"], line + 1
        before, after = state.src[found.start() : found.start("colons")], max(found.end("colons"), found.end("word"))
        token.content = before + state.src[after : found.end()]
    return True


def _bare_address(state: StateInline, silent: bool) -> bool:
    """An address ends before any mark that may close around it."""
    if silent or state.linkLevel or not state.src.startswith("://", state.pos, state.posMax):
        return False
    scheme, rest = _SCHEME.search(state.pending[-6:]), _UNBROKEN.match(state.src, state.pos, state.posMax)
    assert state.md.linkify and rest
    if not (scheme and (link := state.md.linkify.match_at_start(scheme[0] + rest[0]))):
        return False
    typed = link.raw.rstrip("*")
    if len(typed) <= len(scheme[0]):
        return False
    state.pending = state.pending[: -len(scheme[0])]
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(typed)}
    state.push("text", "", 0).content = typed
    state.push("link_close", "a", -1)
    state.pos += len(typed) - len(scheme[0])
    return True


def _if_it_closes(rule: InlineRule) -> InlineRule:
    """From each of many brackets that never close, the library would search twenty levels deep."""
    return lambda state, silent: bool(_LINK.match(state.src, state.pos, state.posMax)) and rule(state, silent)


def _times(state: StateInline, silent: bool) -> bool:
    """The star in 2d6*10 multiplies. So does that in STR*2, unless it closes an emphasis."""
    last = state.delimiters[-1] if state.delimiters else None
    may_close = last is not None and last.marker == ord("*") and last.open and not last.close
    if not (_TIMES.match(state.src, state.pos) or (not may_close and _MAYBE_TIMES.match(state.src, state.pos))):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _code(state: StateInline, silent: bool) -> bool:
    """A backtick straight after a letter is an apostrophe."""
    return not state.src[state.pos - 1 : state.pos].isalnum() and rules_inline.backtick(state, silent)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """A sign that went into an address would be lost to the text around it."""
        return bool(ADDRESS.match(url) or PICTURE.fullmatch(url)) and not (quote(SWITCH) in url or quote(BARS) in url)

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def markdown() -> MarkdownIt:
    parser = _Markdown("js-default", {"breaks": True, "linkify": True, "maxNesting": MAX_NESTING})
    parser.disable(_UNWANTED)
    parser.core.ruler.disable(["linkify", "text_join"])
    parser.core.ruler.after("normalize", "prepare_lines", _prepare_lines)
    ends_any = ["paragraph", "blockquote", "list"]
    parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    parser.block.ruler.at("fence", _backtick_fence, {"alt": ends_any})
    parser.block.ruler.at("blockquote", _quote, {"alt": ends_any})
    parser.block.ruler.at("list", _list, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.before("table", "fold", _fold, {"alt": ends_any})
    parser.inline.ruler.at("linkify", _bare_address)
    parser.inline.ruler.at("backticks", _code)
    parser.inline.ruler.at("link", _if_it_closes(rules_inline.link))
    parser.inline.ruler.at("image", _if_it_closes(rules_inline.image))
    parser.inline.ruler.before("emphasis", "times", _times)
    return parser

"""The parser lets through no HTML, no link but to the web or to mail, and no picture from elsewhere."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin

from campaign.prose.pasted_bbcode import GLUE, as_markdown

SPOILER = "||"
MAX_NESTING = 20
_PICTURE = re.compile(r"picture:([0-9]{1,9})", re.I)
_IMAGE = re.compile(r"!\[([^\[\]]*)\]\([^()]*\)")
_ADDRESS = re.compile(r"https?://|mailto:", re.I)
# Each of these would change ordinary prose: an indented paragraph, a row of dashes under a line, "[Ann]: hello".
_UNWANTED = ["code", "lheading", "reference", "table"]


def _with_spoilers(tokens: list[Token]) -> list[Token]:
    """A pair of marks counts only within the same emphasis or link, so that the tags nest."""
    found: list[Token] = []
    unpaired: list[Token | None] = [None]  # one for each level
    for token in tokens:
        if token.nesting:
            unpaired = [*unpaired, None] if token.nesting > 0 else unpaired[:-1]
        if token.type != "text" or SPOILER not in token.content:
            found.append(token)
            continue
        first, *rest = token.content.split(SPOILER)
        found.append(Token("text", "", 0, content=first))
        for part in rest:
            if opening := unpaired[-1]:
                opening.type, opening.nesting, opening.content = "spoiler_open", 1, ""
                mark, unpaired[-1] = Token("spoiler_close", "", -1), None
            else:
                mark = unpaired[-1] = Token("text", "", 0, content=SPOILER)
            found += [mark, Token("text", "", 0, content=part)]
    return found


def _with_own_pictures(tokens: list[Token]) -> list[Token]:
    """A picture from another host becomes a link to it."""
    found: list[Token] = []
    for token in tokens:
        address = str(token.attrs.get("src") or token.attrs.get("href") or "")
        if token.type == "link_open" and not _ADDRESS.match(address):
            token.attrs = {}
        if token.type != "image":
            found.append(token)
        elif own := _PICTURE.fullmatch(address):
            found.append(Token("picture", "", 0, content=token.content, meta={"id": int(own[1])}))
        else:
            words = Token("text", "", 0, content=token.content or address)
            found += [Token("link_open", "a", 1, attrs={"href": address}), words, Token("link_close", "a", -1)]
    return found


def _finish_lines(state: StateCore) -> None:
    for block in state.tokens:
        for token in (block, *(block.children or ())):
            token.content, token.info = token.content.replace(GLUE, ""), token.info.replace(GLUE, "")
        if block.children:
            block.children = _with_own_pictures(_with_spoilers(block.children))


def _backtick_fence(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A row of tildes is a scene break to a writer, and must not start a block of code."""
    return state.src.startswith("`", state.bMarks[line] + state.tShift[line]) and fence(state, line, last, silent)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url) or _PICTURE.fullmatch(url))


@cache
def markdown() -> MarkdownIt:
    parser = _Markdown("js-default", {"breaks": True, "linkify": True, "maxNesting": MAX_NESTING})
    parser.disable(_UNWANTED).use(container_plugin, "spoiler")
    parser.block.ruler.at("fence", _backtick_fence, {"alt": ["paragraph", "blockquote", "list"]})
    parser.core.ruler.before("text_join", "finish_lines", _finish_lines)
    assert parser.linkify
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    return parser


@lru_cache(maxsize=32)
def parse(text: str) -> list[Token]:
    return markdown().parse(as_markdown(text))


def spoiler_title(opening: Token) -> str:
    return opening.info.strip().removeprefix("spoiler").strip()


def pictures_in(text: str) -> set[int]:
    if "![" not in text:
        return set()
    return {token.meta["id"] for block in parse(text) for token in block.children or () if token.type == "picture"}


def with_pictures_renumbered(text: str, numbers: Mapping[int, int]) -> str:
    """A text that goes to another table takes its pictures' new ids. A picture that has none leaves its caption."""
    if not pictures_in(text):
        return text

    def renumbered(found: re.Match[str]) -> str:
        old = next(iter(pictures_in(found[0])), None)
        if old is None:
            return found[0]
        return f"![{found[1]}](picture:{numbers[old]})" if old in numbers else found[1]

    kept = _IMAGE.sub(renumbered, text)
    return kept if pictures_in(kept) <= set(numbers.values()) else kept.replace("![", "[")


def without_pictures(text: str) -> str:
    """A text that leaves its table loses its pictures, since at another the same ids would be other pictures."""
    return with_pictures_renumbered(text, {})

"""`[[Title]]`, `[[Title|words]]` and `[[Title#heading]]` name something at the table."""

from __future__ import annotations

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign.prose.html import html_with, picture_link

# Code is matched so that the links inside it are passed over.
_LINK = re.compile(
    r"(?<!`)`[^`\n]{1,300}+`|\[\[(?P<name>[^\[\]|\\\n]{1,200}+)(?:(?P<bar>\\?\|)(?P<words>[^\[\]\n]{0,200}+))?\]\]"
)
_STAND_IN = "https://page.invalid/"  # The Markdown reader lets through only addresses on the web.


class Link(NamedTuple):
    title: str  # as it is now
    address: str
    is_missing: bool = False  # The address then leads to a form for a new page.


Find = Callable[[str], Link | None]


def names_in(text: str) -> list[str]:
    return [found["name"].strip() for found in _LINK.finditer(text) if found["name"]] if "[[" in text else []


def without_hidden_names(text: str, find: Find = lambda name: None) -> str:
    """A link that shows other words gives only those to a reader whom it leads nowhere."""
    return _LINK.sub(lambda one: one["words"] if one["words"] and not find(one["name"].strip()) else one[0], text)


def with_present_titles(text: str, find: Find) -> str:
    def renamed(found: re.Match[str]) -> str:
        link = find(found["name"].strip()) if found["name"] else None
        if link is None or link.is_missing or re.search(r"[\[\]|\\]", link.title):
            return found[0]
        title, _sign, heading = found["name"].strip().partition("#")
        is_as_typed = link.title.casefold() in (found["name"].strip().casefold(), title.strip().casefold())
        name = found["name"] if is_as_typed else "#".join(filter(None, (link.title, heading)))
        return f"[[{name}{found['bar'] or ''}{found['words'] or ''}]]"

    return _LINK.sub(renamed, text)


def html_with_links(text: str, find: Find) -> SafeString:
    """A name that leads nowhere is plain text."""
    links: dict[str, Link] = {}

    def as_markdown(found: re.Match[str]) -> str:
        if not found["name"]:
            return found[0]
        words = re.sub(r"[^\w\s]|_", lambda sign: f"&#{ord(sign[0])};", (found["words"] or found["name"]).strip())
        if (link := find(found["name"].strip())) is None:
            return words
        links[address := f"{_STAND_IN}{len(links)}"] = link
        return f"[{words}]({address})"

    def anchor(address: str, inside: str) -> str | None:
        if (link := links.get(address)) is None:
            return None
        return f'<a class="{"missing" if link.is_missing else "page"}" href="{escape(link.address)}">{inside}</a>'

    return html_with(_LINK.sub(as_markdown, with_present_titles(text, find)), picture_link, anchor)

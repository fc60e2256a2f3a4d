"""Foundry's HTML becomes Markdown, and its codes become the words that its pages would show."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from bs4 import BeautifulSoup, Tag
from django.utils.translation import gettext as _
from markdownify import MarkdownConverter

LONGEST_HTML = 50_000
_LINK = re.compile(r"[@&][A-Za-z]{2,20}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/[a-z]{1,12} )?((?:[^\[\]]|\[[^\[\]]{0,60}\]){1,300})\]\](?:\{([^{}]{0,300})\})?")
_RANDOM_ID = re.compile(r"[A-Za-z0-9]{16}")
Tell = Callable[[str], None]  # It names what is left out.


def plain(value: Any, limit: int) -> str:
    """A label may be a number, or may be missing."""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    is_text = isinstance(value, str | int | float) and not isinstance(value, bool)
    return " ".join(_readable(str(value)).split())[:limit] if is_text else ""


def _readable(text: str) -> str:
    def link(found: re.Match[str]) -> str:
        last = found[1].rpartition(".")[2]
        return found[2] or (_("(a link)") if _RANDOM_ID.fullmatch(last) else last)

    def roll(found: re.Match[str]) -> str:
        formula = found[1].replace("#", "").strip()
        return f"{found[2]} ({formula})" if found[2] and found[2] != formula else formula

    return _INLINE_ROLL.sub(roll, _LINK.sub(link, text.replace("\0", "")))


def parsed(html: Any, tell: Tell) -> BeautifulSoup:
    """A secret section is for the GM alone in Foundry, and a row's text is for everyone who has the row."""
    text = html if isinstance(html, str) else plain(html, LONGEST_HTML)
    if len(text) > LONGEST_HTML:
        tell(_("the end of a very long text."))
    soup = BeautifulSoup(f"<div>{_readable(text[:LONGEST_HTML])}</div>", "html.parser")
    for secret in soup.select(".secret"):
        tell(_("a secret section: {text}").format(text=secret.get_text(" ", strip=True)[:300]))
        secret.decompose()
    for media in soup.select("img, video, audio, iframe"):
        tell(_("a picture or other media in its text."))
        media.decompose()
    return soup


def as_markdown(part: Tag) -> str:
    text = MarkdownConverter(heading_style="ATX", bullets="-", autolinks=False).convert_soup(part)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def fitted(text: str, limit: int, tell: Tell) -> str:
    if len(text) > limit:
        tell(_("the end of a very long text."))
    return text[:limit]


def in_its_language(stem: str, text: str) -> dict[str, str]:
    is_russian = re.search("[а-я]", text, re.I)
    return {f"{stem}_en": "" if is_russian else text, f"{stem}_ru": text if is_russian else ""}

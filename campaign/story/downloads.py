"""The whole chronicle is downloaded as Markdown, as BBCode, or as an HTML file with its pictures inside."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.conf import settings
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.core.dialects import plain_language
from campaign.pictures.store import pictures_of
from campaign.prose.forums import writer_for
from campaign.prose.html import html_with
from campaign.story.chronicle import ROLLS, Chronicle, Passage
from campaign.story.markup import Bold, Heading, Items, Paragraph, Post, Written, render

EXTENSIONS = {"markdown": "md", "bbcode": "txt", "html": "html"}


def _as_post(passage: Passage) -> Post:
    card, rolls = passage.card, passage.rolls
    if passage.role == ROLLS:
        return [Items([(Bold(f"{one.who}:"), f" {one.line}") for one in rolls])]
    happened = {_("edited"): passage.values.get("edited"), _("abandoned"): passage.entry.abandoned_by}
    marks = ", ".join(filter(None, (passage.secret, *(mark for mark in happened if happened[mark]))))
    title = passage.who if passage.role == "post" else passage.title
    title = f"{title} ({marks})" if marks else title
    levels = {"day": 2, "chapter": 3}
    return [
        Heading(title, levels[passage.role]) if passage.role in levels else Paragraph(Bold(title)),
        Paragraph(Written(f"![](picture:{card.picture})" if card.picture else "")),
        Paragraph(Written(card.prose)),
        Items([(line,) for line in passage.lines]),
        Items([(Bold(f"✝ {one['name']}"), f" {one.get('last_words', '')}") for one in card.fallen]),
        Items([(one.line,) for one in rolls]),
    ]


def as_text(chronicle: Chronicle, markup: str, dialect: str) -> Iterator[str]:
    writer = writer_for(markup, dialect)
    yield writer.heading(writer.words(chronicle.state.table.name), 1) + "\n"
    for passage in chronicle.whole():
        yield f"\n{render(_as_post(passage), markup, dialect)}\n"


class _Pictures:
    """A portrait stands beside many posts, so it is written into the file once, as a rule of its stylesheet."""

    def __init__(self, chronicle: Chronicle) -> None:
        self.kept = pictures_of(chronicle.state.table)
        self.portraits: set[int] = set()

    def _address(self, picture: int, column: str) -> str:
        data = self.kept.filter(number=picture).values_list(column, flat=True).first()
        return f"data:image/webp;base64,{base64.b64encode(data).decode()}" if data else ""

    def draw(self, picture: int, words: str = "") -> SafeString:
        address = self._address(picture, "image")
        return format_html('<img src="{}" alt="{}">', address, words or _("Picture")) if address else SafeString()

    def portrait_rules(self) -> Iterator[str]:
        for picture in sorted(self.portraits):
            if address := self._address(picture, "thumbnail"):
                yield f".portrait-{picture} {{ display: block; background-image: url({address}); }}\n"


def _unfolded(text: str, pictures: _Pictures) -> SafeString:
    """What is folded away would not be printed."""
    return SafeString(html_with(text, pictures.draw).replace("<details>", "<details open>"))


@cache
def _stylesheet() -> SafeString:
    return SafeString(Path(settings.ASSETS, "static/css/book_file.css").read_text(encoding="utf-8"))


def as_html_file(chronicle: Chronicle) -> Iterator[str]:
    pictures, template = _Pictures(chronicle), get_template("story/file_passage.html")
    frame = {"table": chronicle.state.table, "language": plain_language(), "stylesheet": _stylesheet()}
    start, end = get_template("story/file.html").render(frame).split("<!-- passages -->")
    yield start
    for passage in chronicle.whole():
        card = passage.card
        pictures.portraits |= {one for one in (passage.portrait, *(one.get("portrait") for one in card.fallen)) if one}
        picture = pictures.draw(card.picture) if card.picture else ""
        yield template.render({"passage": passage, "picture": picture, "prose": _unfolded(card.prose, pictures)})
    yield from ("<style>", *pictures.portrait_rules(), "</style>", end)


def in_format(chronicle: Chronicle, markup: str, dialect: str = "") -> Iterator[str]:
    if markup == "html":
        return as_html_file(chronicle)
    return as_text(chronicle, markup, dialect or chronicle.state.settings["forum"])

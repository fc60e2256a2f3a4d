"""The whole chronicle is downloaded as Markdown, as BBCode, or as an HTML file with its pictures inside."""

from __future__ import annotations

import base64
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import IO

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
    """A picture's bytes stand in the file where it first comes. Portraits and repeats are rules of the stylesheet."""

    def __init__(self, chronicle: Chronicle) -> None:
        self.kept = pictures_of(chronicle.state.table)
        self.numbers = set(self.kept.values_list("number", flat=True))
        self.portraits: set[int] = set()
        self.shown: Counter[int] = Counter()

    def _address(self, picture: int, column: str) -> str:
        data = self.kept.filter(number=picture).values_list(column, flat=True).first()
        return f"data:image/webp;base64,{base64.b64encode(data or b'').decode()}"

    def draw(self, picture: int, words: str = "") -> SafeString:
        if picture not in self.numbers:
            return SafeString()
        self.shown[picture] += 1
        if self.shown[picture] > 1:
            return format_html('<img class="again-{}" alt="{}">', picture, words or _("Picture"))
        return format_html('<img src="<picture {}>" alt="{}">', picture, words or _("Picture"))

    def filled_in(self, html: str) -> Iterator[str]:
        """The bytes come one picture at a time, since a passage may show fifty."""
        for place, part in enumerate(re.split(r"<picture ([0-9]+)>", html)):
            yield self._address(int(part), "image") if place % 2 else part

    def rules(self) -> Iterator[str]:
        for picture in sorted(self.portraits & self.numbers):
            address = self._address(picture, "thumbnail")
            yield f".portrait-{picture} {{ display: block; background-image: url({address}); }}\n"
        for picture in sorted(picture for picture, times in self.shown.items() if times > 1):
            yield f".again-{picture} {{ content: url({self._address(picture, 'image')}); }}\n"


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
        prose = html_with(card.prose, pictures.draw)
        yield from pictures.filled_in(template.render({"passage": passage, "picture": picture, "prose": prose}))
    yield from chain(["<style>"], pictures.rules(), ["</style>", end])


def as_file(chronicle: Chronicle, markup: str, dialect: str = "") -> IO[bytes]:
    """The file is a temporary one, which is gone once it is closed."""
    dialect = dialect or chronicle.state.settings["forum"]
    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.writelines(
        map(str.encode, as_html_file(chronicle) if markup == "html" else as_text(chronicle, markup, dialect))
    )
    return file

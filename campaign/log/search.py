"""Searching the log. A reader matches only words that their own card would show."""

from __future__ import annotations

from django.conf import settings
from django.db.models import Q

from campaign.core.dialects import in_dialect_of
from campaign.core.games import Game
from campaign.core.viewer import Viewer, readers
from campaign.log.cards import plain_text, values_for, write
from campaign.log.passages import view_of
from campaign.models import Entry
from campaign.prose.parser import pictures_in
from rules.text import loosely

MAX_WORDS = 10
MAY_SHOW_PICTURES = ("story.", "scene.")  # besides the chronicle's own entries
_ANYONE = Viewer(0, False, frozenset())
_GM = Viewer(0, True, frozenset())


def index(entry: Entry, game: Game) -> None:
    """Fills in the columns that are worked out from the rest."""
    entry.view = view_of(entry)
    entry.pictures = _pictures(entry, game)
    entry.search_public = _words(entry, _ANYONE, game)
    if entry.sheet and str(entry.sheet) in entry.personal:
        entry.search_personal = _words(entry, Viewer(0, False, frozenset({entry.sheet})), game)
    if entry.secret or entry.personal.keys() - {str(entry.sheet)}:
        entry.search_secret = _words(entry, _GM, game)


def matching(query: str, viewer: Viewer) -> Q:
    found = Q()
    for word in loosely(query.replace("\0", " ")).split()[:MAX_WORDS]:
        personal = Q(search_personal__contains=word)
        if viewer.is_gm:
            found &= Q(search_public__contains=word) | personal | Q(search_secret__contains=word)
        else:
            found &= Q(search_public__contains=word) | (personal & Q(sheet__in=viewer.sheets))
    return found


def _pictures(entry: Entry, game: Game) -> str:
    if not entry.view and not entry.message.startswith(MAY_SHOW_PICTURES):
        return ""
    written = write(entry.message, values_for(entry, _ANYONE), game)
    shown = {written.picture, *pictures_in(written.prose), *(one.get("portrait") for one in written.fallen)}
    numbers = sorted(number for number in shown if number is not None)
    return readers(numbers) if numbers else ""


def _words(entry: Entry, viewer: Viewer, game: Game) -> str:
    words: list[str] = []
    for language, _name in settings.LANGUAGES:
        with in_dialect_of(game, language):
            values = values_for(entry, viewer)
            words += loosely(plain_text(write(entry.message, values, game), values)).split()
    return " ".join(dict.fromkeys(words))

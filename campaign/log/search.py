"""Searching the log. A reader matches only words that their own card would show."""

from __future__ import annotations

from django.conf import settings
from django.db.models import Q

from campaign.core.dialects import in_dialect_of
from campaign.core.games import Game
from campaign.core.viewer import Viewer
from campaign.log.cards import plain_text, values_for, write
from campaign.models import Entry
from rules.text import loosely

MAX_WORDS = 10
_ANYONE = Viewer(0, False, frozenset())
_GM = Viewer(0, True, frozenset())


def index(entry: Entry, game: Game) -> None:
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


def _words(entry: Entry, viewer: Viewer, game: Game) -> str:
    words: list[str] = []
    for language, _name in settings.LANGUAGES:
        with in_dialect_of(game, language):
            values = values_for(entry, viewer)
            words += loosely(plain_text(write(entry.message, values, game), values)).split()
    return " ".join(dict.fromkeys(words))

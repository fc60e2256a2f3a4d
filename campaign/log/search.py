"""A search of the log matches only words that the reader's own card would show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.conf import settings
from django.db.models import Q

from campaign.core.dialects import in_dialect_of
from campaign.core.games import Game
from campaign.core.viewer import Viewer, readers
from campaign.log.cards import plain_text, values_for, write
from campaign.log.passages import view_of
from campaign.models import Entry
from campaign.prose.pictures import pictures_in
from rules.text import loosely

MAX_WORDS = 10
MAY_SHOW_PICTURES = ("story.", "scene.")  # besides the chronicle's own entries
LONGEST_USUAL_WORD = 40
_usual_word = lru_cache(5000)(loosely)  # cards use the same words again and again
_ANYONE = Viewer(0, False, frozenset())
_GM = Viewer(0, True, frozenset())


def index(entry: Entry, game: Game) -> None:
    """The entry gets the columns that are worked out from the rest of it."""
    index_all([entry], game)


def index_all(entries: Sequence[Entry], game: Game) -> None:
    """Entries are indexed one language at a time, since changing it costs as much as writing a card."""
    found: dict[tuple[int, str], list[str]] = defaultdict(list)
    for language, _name in settings.LANGUAGES:
        with in_dialect_of(game, language):
            for place, entry in enumerate(entries):
                for column, viewer in _kinds_of_reader(entry):
                    values = values_for(entry, viewer)
                    found[place, column] += plain_text(write(entry.message, values, game), values).split()
    for (place, column), words in found.items():
        setattr(entries[place], column, " ".join(dict.fromkeys(" ".join(map(_loosely, words)).split())))
    for entry in entries:
        entry.view = view_of(entry)
        entry.pictures = _pictures(entry, game)


def _kinds_of_reader(entry: Entry) -> Iterator[tuple[str, Viewer]]:
    yield "search_public", _ANYONE
    if entry.sheet and str(entry.sheet) in entry.personal:
        yield "search_personal", Viewer(0, False, frozenset({entry.sheet}))
    elif entry.sheet and str(entry.seat) in entry.personal:
        yield "search_personal", Viewer(entry.seat, False, frozenset())
    if entry.secret or entry.personal.keys() - {str(entry.sheet)}:
        yield "search_secret", _GM


def _loosely(word: str) -> str:
    return _usual_word(word) if len(word) < LONGEST_USUAL_WORD else loosely(word)


def matching(query: str, viewer: Viewer) -> Q:
    found, for_the_seat = Q(), Q(seat=viewer.seat, personal__has_key=str(viewer.seat))
    for_its_sheet = Q(sheet__in=viewer.sheets, personal__has_any_keys=[*map(str, viewer.sheets), "0"])
    for word in loosely(query.replace("\0", " ")).split()[:MAX_WORDS]:
        personal = Q(search_personal__contains=word)
        if viewer.is_gm:
            found &= Q(search_public__contains=word) | personal | Q(search_secret__contains=word)
        else:
            found &= Q(search_public__contains=word) | (personal & (for_its_sheet | for_the_seat))
    return found


def _pictures(entry: Entry, game: Game) -> str:
    if not entry.view and not entry.message.startswith(MAY_SHOW_PICTURES):
        return ""
    written = write(entry.message, values_for(entry, _ANYONE), game)
    shown = {written.picture, *pictures_in(written.prose), *(one.get("portrait") for one in written.fallen)}
    numbers = sorted(number for number in shown if number is not None)
    return readers(numbers) if numbers else ""

"""Each game's source has its own Russian word for the GM, so at its table Russian is spoken in that game's dialect.

A dialect is a locale such as `ru-road`: the whole translation with `Game.terms` swapped in by `make messages`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from django.utils import translation

from campaign.core.games import Game

# Every form of the word that the Russian translation uses.
GM_IN_RUSSIAN = ["мастер", "мастера", "мастеру", "мастером", "мастере", "мастеров", "мастерам", "мастерами"]


def plain_language() -> str:
    return (translation.get_language() or "en").partition("-")[0]


def in_dialect_of(game: Game, language: str = "") -> translation.override:
    language = language or plain_language()
    return translation.override(f"{language}-{game.id}" if language in game.terms else language)


def with_terms(text: str, terms: Mapping[str, str]) -> str:
    """Only whole words are replaced. Each replacement starts with a capital, so the old word's case does not matter."""
    if not terms:
        return text
    return re.sub(rf"\b(?:{'|'.join(terms)})\b", lambda word: terms[word[0].lower()], text, flags=re.IGNORECASE)

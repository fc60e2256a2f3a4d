"""Turns the rules' phrases into the reader's language."""

from __future__ import annotations

from django.utils.translation import gettext

from rules.refusal import Phrase, Refusal


def say(words: object) -> str:
    """A phrase is translated. Anything else, users' text above all, is left as it is."""
    return gettext(words) if isinstance(words, Phrase) else "" if words is None else str(words)


def explain(refusal: Refusal) -> str:
    return say(refusal.template).format(**{name: say(value) for name, value in refusal.values.items()})

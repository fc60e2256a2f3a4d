"""The rules' phrases are put in the reader's language."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.utils.translation import gettext, override

from rules.refusal import Phrase, Refusal


def say(words: object) -> str:
    """A phrase is translated. Anything else, users' text above all, is left as it is."""
    return gettext(words) if isinstance(words, Phrase) else "" if words is None else str(words)


def explain(refusal: Refusal) -> str:
    return say(refusal.template).format(**{name: say(value) for name, value in refusal.values.items()})


@contextmanager
def naming_the_file(name: str) -> Iterator[None]:
    """Of several files, a refusal says which one it is about."""
    try:
        yield
    except Refusal as refusal:
        if name:
            refusal.template, refusal.values = "{file}: {cause}", {"file": name[:200], "cause": explain(refusal)}
        raise


def each_language(write: Callable[[], str]) -> dict[str, str]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            texts[language] = write()
    return texts


def why_not(check: Callable[..., object], *arguments: Any) -> str:
    """A page runs an action's own check, to disable a control and say why. The text is empty if the check passes."""
    try:
        check(*arguments)
    except Refusal as refusal:
        return explain(refusal)
    return ""


def in_every_language(words: str) -> dict[str, str]:
    """A sheet keeps a name in this form. What a person typed has one form for all languages."""
    return each_language(lambda: gettext(words)) if isinstance(words, Phrase) else {"": words}

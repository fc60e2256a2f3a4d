"""These shortcuts serve templates on a roll's path, where drawing takes more time than everything else together."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language

LONGEST_REMEMBERED = 300  # characters in one value


def draw(template: str, context: dict[str, Any]) -> SafeString:
    """Numbers are written as they are. Localising one changes nothing in a whole number, and takes ten times longer."""
    return Engine.get_default().get_template(template).render(Context(context, use_l10n=False))


def draw_small_part(template: str, context: dict[str, Any]) -> SafeString:
    """Most inputs and buttons come again unchanged. A part sees nothing but its values, so any table may reuse it."""
    values = context.values()
    if any(
        isinstance(one, list | dict | tuple | set) or (isinstance(one, str) and len(one) > LONGEST_REMEMBERED)
        for one in values
    ):
        return draw(template, context)
    return _remembered(template, get_language(), **context)


@lru_cache(2000, typed=True)
def _remembered(template: str, language: str, /, **context: Any) -> SafeString:
    return draw(template, context)

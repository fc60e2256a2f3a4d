"""Tags and filters that every template may use."""

from __future__ import annotations

from typing import Any

from django import forms, template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from campaign.live.shared_panels import panels_of
from campaign.log.cards import Die
from rules import text
from sheets import words
from sheets.fields import Choice

register = template.Library()
register.filter("say", words.say)
register.filter("signed", text.signed)
register.filter("minus", text.minus)


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str) -> str:
    """A game that has no panel of this name leaves the place empty."""
    screen = context["screen"]
    return next((one.draw(screen) for one in panels_of(screen) if one.name == name), "")


@register.simple_tag
def die(rolled: Die) -> SafeString:
    return format_html('<b class="die d{0} f{1}" title="d{0}"><span>{1}</span></b>', rolled.sides, rolled.face)


@register.filter
def times(mark: str, count: int) -> str:
    """`●●●`, or `●×9` where a row of marks would be too long to count."""
    return mark * count if count <= 5 else f"{mark}×{count}"


@register.inclusion_tag("parts/field.html")
def field(spec: tuple[Any, ...], prefix: str, *, show_default: bool = False) -> dict[str, Any]:
    """A labelled input for (name, field, value), with a fourth item if it may be disabled."""
    name, described, value, *disabled = spec
    return {
        "id": f"{prefix}-{name}",
        "name": name,
        "field": described,
        "value": value,
        "disabled": any(disabled),
        "default": _default(described) if show_default else "",
    }


def _default(described: forms.Field) -> str:
    value = described.initial
    if isinstance(value, bool):
        return gettext("on") if value else gettext("off")
    if isinstance(described, Choice):
        return words.say(described.options.get(value))
    return text.minus(value) if isinstance(value, int) else words.say(value)

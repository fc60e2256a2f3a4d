from __future__ import annotations

from django.utils.translation import gettext_lazy

from sheets.fields import Choice, Fields
from sheets.own.settings import RULES, RulesField

ACCENTS = {
    "red": gettext_lazy("Red"),
    "blue": gettext_lazy("Blue"),
    "green": gettext_lazy("Green"),
    "violet": gettext_lazy("Violet"),
    "ochre": gettext_lazy("Ochre"),
    "black": gettext_lazy("Black"),
}
SETTINGS: Fields = {
    "accent": Choice(gettext_lazy("Accent colour"), ACCENTS, initial="red"),
    RULES: RulesField(gettext_lazy("The rules of the game"), initial={}, required=False),
}

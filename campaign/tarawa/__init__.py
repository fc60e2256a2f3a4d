"""Tarawa at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.games import Game, register
from campaign.tarawa import points, rolls
from campaign.tarawa.demo import play_demo
from campaign.tarawa.panels import PANELS
from campaign.tarawa.settings import SETTINGS
from sheets.tarawa.marine import MARINE

__all__ = ["points", "rolls"]

register(
    Game(
        id="tarawa",
        name=_("Tarawa"),
        blurb=_("d100. A squad of marines in a three-day battle, at a table or by forum post."),
        kinds=[MARINE],
        panels=PANELS,
        demo=play_demo,
        own_settings=SETTINGS,
        always_style=True,
        danger_hints={
            "unknown": _("Anything may happen: luck may matter"),
            "calm": _("Luck is hardly worth rolling"),
            "dangerous": _("Luck is worth rolling"),
            "very-dangerous": _("Roll luck: someone will be hit"),
        },
    )
)

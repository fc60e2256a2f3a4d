"""Tarawa at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.games import Game, register
from campaign.tarawa import body_and_mind, clock, gear, points, rolls, roster, squad
from campaign.tarawa.dashboard import GM_PANELS, PAGES
from campaign.tarawa.demo import play_demo
from campaign.tarawa.panels import PANELS
from campaign.tarawa.settings import SETTINGS
from sheets.tarawa.marine import MARINE

__all__ = ["body_and_mind", "clock", "gear", "points", "rolls", "roster", "squad"]

register(
    Game(
        id="tarawa",
        name=_("Tarawa"),
        blurb=_("d100. A squad of marines in a three-day battle, at a table or by forum post."),
        kinds=[MARINE],
        panels=[*PANELS, *GM_PANELS],
        pages=PAGES,
        clock=clock.time_of,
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

"""Fallout PnP at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.fallout import enemies, initiative, ledger, loading, rolls, saving
from campaign.fallout.dashboard import GM_PANELS
from campaign.fallout.demo import play_demo
from campaign.fallout.named_rolls import named_rolls
from campaign.fallout.panels import PAGES, PANELS
from campaign.fallout.settings import SETTINGS
from campaign.games import Game, register
from sheets.fallout.dweller import DWELLER, ENEMY

__all__ = ["enemies", "initiative", "ledger", "loading", "rolls", "saving"]

SECTIONS = {
    "fallout.test": "tests",
    **dict.fromkeys(("fallout.award", "fallout.level_up", "fallout.correct"), "fate"),
    "fallout.new_session": "limit",
    **dict.fromkeys(("fallout.save", "fallout.proposal", "fallout.away"), "saving"),
    "fallout.advance": "window",
    "fallout.load": "loading",
}

register(
    Game(
        id="fallout",
        name=_("Fallout PnP"),
        blurb=_("Fate points, and a party that can save and load."),
        kinds=[DWELLER, ENEMY],
        panels=[*PANELS, *GM_PANELS],
        pages=PAGES,
        named_rolls=named_rolls,
        commands=(_("luck vs 20"), _("agility +1 vs 15")),
        sections=SECTIONS,
        tab=_("Fate"),
        demo=play_demo,
        own_settings=SETTINGS,
    )
)

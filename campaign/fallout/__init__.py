"""Fallout PnP at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.fallout import fighting, ledger, loading, saving, testing
from campaign.fallout.demo import play_demo
from campaign.fallout.named_rolls import named_rolls
from campaign.fallout.panels import PAGES, PANELS
from campaign.games import Game, register
from sheets.fallout.dweller import DWELLER, ENEMY
from sheets.fields import Choice, Flag

__all__ = ["fighting", "ledger", "loading", "saving", "testing"]

SECTIONS = {
    **dict.fromkeys(("fallout.test", "fallout.ask"), "tests"),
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
        panels=PANELS,
        pages=PAGES,
        named_rolls=named_rolls,
        commands=(_("luck vs 20"), _("agility +1 vs 15")),
        sections=SECTIONS,
        tab=_("Fate"),
        demo=play_demo,
        own_settings={
            "skill_tests": Choice(
                _("Skill tests"),
                {"under": _("d100 at or under the skill"), "over": _("d100 + skill against a difficulty")},
                initial="under",
                help_text=_("A stat test is always d20 + the stat against a difficulty."),
            ),
            "bonus_on_failure": Flag(
                _("The bonus may save a failed roll"),
                initial=False,
                help_text=_("Otherwise a fate point's +1/+10 goes only on a roll that passed."),
            ),
            "load_again": Flag(
                _("A save loads again"),
                initial=False,
                help_text=_("After a load the save stays, and its count restarts."),
            ),
            "aftermath_lasts": Choice(
                _("The check after a load lasts"),
                {"scene": _("Until the scene ends"), "session": _("Until the game session ends")},
                initial="scene",
                help_text=_("How long its +1/+10 or −1/−10 stays on all tests."),
            ),
        },
    )
)

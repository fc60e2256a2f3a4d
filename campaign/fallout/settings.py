"""Fallout's part of the settings page."""

from django.utils.translation import gettext_lazy as _

from sheets.fields import Choice, Fields, Flag

SETTINGS: Fields = {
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
}

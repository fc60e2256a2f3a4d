from django.utils.translation import gettext_lazy

from sheets.fields import Choice, Fields, Flag

SETTINGS: Fields = {
    "base_game": Flag(
        gettext_lazy("The base game"),
        initial=False,
        help_text=gettext_lazy(
            "Sheets work out their skills and hit points, and fights have action points and armour. "
            "Switching it on or off loses nothing."
        ),
    ),
    "criticals": Flag(
        gettext_lazy("Critical hits"),
        initial=True,
        help_text=gettext_lazy("In the base game, a hit whose die is within the critical chance doubles its damage."),
    ),
    "skill_tests": Choice(
        gettext_lazy("Skill tests"),
        {
            "under": gettext_lazy("d100 at or under the skill"),
            "over": gettext_lazy("d100 + skill against a difficulty"),
        },
        initial="under",
        help_text=gettext_lazy("A stat test is always d20 + the stat against a difficulty."),
    ),
    "bonus_on_failure": Flag(
        gettext_lazy("The bonus may save a failed roll"),
        initial=False,
        help_text=gettext_lazy("Otherwise a fate point's +1/+10 goes only on a roll that passed."),
    ),
    "load_again": Flag(
        gettext_lazy("A save loads again"),
        initial=False,
        help_text=gettext_lazy("After a load the save stays, and its count restarts."),
    ),
    "aftermath_lasts": Choice(
        gettext_lazy("The check after a load lasts"),
        {"scene": gettext_lazy("Until the scene ends"), "session": gettext_lazy("Until the game session ends")},
        initial="scene",
        help_text=gettext_lazy("How long its +1/+10 or −1/−10 stays on all tests."),
    ),
}

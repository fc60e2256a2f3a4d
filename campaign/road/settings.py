from django.utils.translation import gettext_lazy

from sheets.fields import Fields, Flag, Whole

SETTINGS: Fields = {
    "harm_waits": Flag(
        gettext_lazy("Harm waits for the GM"),
        initial=True,
        help_text=gettext_lazy("What a player's move does to someone else's sheet is applied by the GM's click."),
    ),
    "sight_penalty": Whole(
        gettext_lazy("Driving blind"),
        -3,
        -1,
        initial=-2,
        help_text=gettext_lazy("The penalty to extreme driving with a blocked view, or at night with no headlights."),
    ),
    "suggest_stats": Flag(
        gettext_lazy("Suggest starting stats"),
        initial=True,
        help_text=gettext_lazy("Sheets suggest +2, +1, +1, 0, −1. Only the range, −1 to +2, is ever enforced."),
    ),
    "suggest_skills": Whole(
        gettext_lazy("Suggested skills"),
        0,
        100,
        initial=2,
        help_text=gettext_lazy("For a new character. A sheet with more gets a note, and is saved all the same."),
    ),
    "suggest_perks": Whole(
        gettext_lazy("Suggested perks"),
        0,
        100,
        initial=1,
        help_text=gettext_lazy("For a new character. A sheet with more gets a note, and is saved all the same."),
    ),
}

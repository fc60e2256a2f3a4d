"""Road Shooters at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.games import Game, register
from campaign.road import changing, confirming, foes, kept, moves, tracks, vehicles
from campaign.road.dashboard import GM_PANELS
from campaign.road.demo import play_demo
from campaign.road.move_form import MOVE_FORM
from campaign.road.named_rolls import named_rolls
from campaign.road.panels import PANELS, PRINT
from sheets.fields import Flag, Whole
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER

__all__ = ["changing", "confirming", "foes", "kept", "moves", "tracks", "vehicles"]

SECTIONS = {
    **dict.fromkeys(("road.confirm", "road.ask", "road.bonus", "road.downed"), "results"),
    **dict.fromkeys(("road.box", "road.damage", "road.treat"), "tracks"),
    "road.rest": "energy",
    **dict.fromkeys(("road.fire", "road.next_turn"), "fire"),
    **dict.fromkeys(("road.reload", "road.ammo"), "ammo"),
    "road.defect": "defects",
    "road.chase": "range",
}

register(
    Game(
        id="road",
        name=_("Road Shooters"),
        blurb=_("2d6 moves. Gunfights and car chases."),
        kinds=[SHOOTER, ENEMY, VEHICLE],
        panels=[*PANELS, *GM_PANELS],
        pages={"move": MOVE_FORM, "print": PRINT},
        named_rolls=named_rolls,
        commands=(_("assess +1"), _("stealth")),
        sections=SECTIONS,
        tab=_("Scene"),
        demo=play_demo,
        catalog=("moves", "skills", "perks", "gear", "enemies", "vehicles"),
        own_settings={
            "harm_waits": Flag(
                _("Harm waits for the GM"),
                initial=True,
                help_text=_("What a player's move does to someone else's sheet is applied by the GM's click."),
            ),
            "sight_penalty": Whole(
                _("Driving blind"),
                -3,
                -1,
                initial=-2,
                help_text=_("The penalty to extreme driving with a blocked view, or at night with no headlights."),
            ),
            "suggest_stats": Flag(
                _("Suggest starting stats"),
                initial=True,
                help_text=_("Sheets suggest +2, +1, +1, 0, −1. Only the range, −1 to +2, is ever enforced."),
            ),
        },
    )
)

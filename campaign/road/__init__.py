"""Road Shooters at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.games import Game, register
from campaign.road import changing, confirming, enemies, kept, moves, tracks, vehicles
from campaign.road.dashboard import GM_PANELS
from campaign.road.demo import play_demo
from campaign.road.named_rolls import named_rolls
from campaign.road.panels import PAGES, PANELS
from campaign.road.settings import SETTINGS
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER

__all__ = ["changing", "confirming", "enemies", "kept", "moves", "tracks", "vehicles"]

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
        pages=PAGES,
        named_rolls=named_rolls,
        commands=(_("assess +1"), _("stealth")),
        sections=SECTIONS,
        tab=_("Scene"),
        demo=play_demo,
        catalog=("moves", "skills", "perks", "gear", "enemies", "vehicles"),
        own_settings=SETTINGS,
    )
)

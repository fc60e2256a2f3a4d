"""Road Shooters at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.games import Game, register
from campaign.road import moves
from campaign.road.demo import play_demo
from campaign.road.panels import PANELS
from sheets.road.shooter import SHOOTER

__all__ = ["moves"]

register(
    Game(
        id="road",
        name=_("Road Shooters"),
        blurb=_("2d6 moves. Gunfights and car chases."),
        kinds=[SHOOTER],
        panels=PANELS,
        demo=play_demo,
    )
)

from importlib.resources import files

from django.utils.translation import gettext_lazy

from campaign.core.dialects import GM_IN_RUSSIAN
from campaign.core.games import Game, register
from campaign.road.actions import (
    ammo,
    bonuses,
    consequences,
    enemies,
    enemy_attacks,
    enemy_rams,
    holds,
    moves,
    places,
    positions,
    roll_changes,
    tracks,
    traps,
    vehicles,
)
from campaign.road.awaited import FOLLOWS, awaited
from campaign.road.demo import play_demo
from campaign.road.invariants import check_imported, invariants
from campaign.road.named_rolls import named_rolls
from campaign.road.panels.dashboard import GM_PAGES, GM_PANELS
from campaign.road.panels.player import PAGES, PANELS
from campaign.road.settings import SETTINGS
from campaign.road.staging import STAGING, end_scene
from campaign.road.unapplied_moves import UNAPPLIED_MOVES
from sheets.road.catalog import admin
from sheets.road.catalog.kinds import CATALOG
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER
from sheets.stash import StashKind

HIS_OWN_NAME = ["Ведущий", "Ведущего", "Ведущему", "Ведущим", "Ведущем", "Ведущих", "Ведущим", "Ведущими"]
SECTIONS = {
    **dict.fromkeys(("road.confirm", "road.ask", "road.bonus", "road.downed"), "results"),
    **dict.fromkeys(("road.box", "road.damage", "road.treat"), "tracks"),
    "road.rest": "energy",
    **dict.fromkeys(("road.fire", "road.next_turn"), "fire"),
    **dict.fromkeys(("road.reload", "road.ammo"), "ammo"),
    "road.defect": "defects",
    "road.chase": "range",
    **dict.fromkeys(("road.place", "road.steer", "road.layout"), "road"),
    **dict.fromkeys(("road.enemy.attack", "road.danger", "road.miss"), "attacks"),
}

register(
    Game(
        id="road",
        name=gettext_lazy("Road Shooters"),
        blurb=gettext_lazy("2d6 moves. Gunfights and car chases."),
        kinds=[SHOOTER, ENEMY, VEHICLE, StashKind(SHOOTER)],
        money=gettext_lazy("Money"),
        panels=[*PANELS, *GM_PANELS],
        pages=PAGES | GM_PAGES,
        named_rolls=named_rolls,
        commands=(gettext_lazy("assess +1"), gettext_lazy("stealth")),
        sections=SECTIONS,
        tab=gettext_lazy("Scene"),
        demo=play_demo,
        catalog=CATALOG,
        own_settings=SETTINGS,
        unfinished=UNAPPLIED_MOVES,
        awaited=awaited,
        awaited_follows=FOLLOWS,
        housekeeping=("road.box", "road.ammo", "road.show", "road.place", "road.steer", "road.danger", "road.miss"),
        fonts=("oswald-500",),
        terms={"ru": dict(zip(GM_IN_RUSSIAN, HIS_OWN_NAME, strict=True))},
        invariants=invariants,
        check_imported=check_imported,
        staging=STAGING,
        end_scene=end_scene,
        welcome=positions.join_the_party,
        see_off=positions.empty_out,
        adventure=files(__name__) / "adventure.toml",
    )
)

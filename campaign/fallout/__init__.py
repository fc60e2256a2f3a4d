from importlib.resources import files

from django.utils.translation import gettext_lazy

from campaign.core.dialects import GM_IN_RUSSIAN
from campaign.core.games import Game, register
from campaign.fallout.actions import (
    action_points,
    attacks,
    blasts,
    caps,
    damage,
    enemies,
    fate_points,
    healing,
    initiative,
    ledger,
    levels,
    loads,
    rolls,
    saves,
)
from campaign.fallout.actions.awards import AWARDS
from campaign.fallout.awaited import FOLLOWS, awaited
from campaign.fallout.demo import play_demo
from campaign.fallout.invariants import check_imported, invariants
from campaign.fallout.named_rolls import named_rolls
from campaign.fallout.panels.dashboard import GM_PAGES, GM_PANELS
from campaign.fallout.panels.player import PAGES, PANELS
from campaign.fallout.settings import SETTINGS
from campaign.fallout.staging import STAGING
from sheets.fallout.catalog import admin
from sheets.fallout.catalog.rows import CATALOG
from sheets.fallout.dweller import DWELLER, ENEMY
from sheets.fallout.gear import has_base_game
from sheets.stash import StashKind

SECTIONS = {
    "fallout.test": "tests",
    **dict.fromkeys(("fallout.award", "fallout.level_up", "fallout.correct"), "fate"),
    "fallout.new_session": "limit",
    **dict.fromkeys(("fallout.save", "fallout.proposal", "fallout.away"), "saving"),
    "fallout.advance": "window",
    "fallout.load": "loading",
    **dict.fromkeys(("fallout.damage", "fallout.hit", "fallout.blast"), "damage"),
    **dict.fromkeys(("fallout.step", "fallout.reload", "fallout.action_points"), "fight"),
    **dict.fromkeys(("fallout.heal", "fallout.rest"), "healing"),
    **dict.fromkeys(("fallout.xp", "fallout.train"), "levels"),
}
RUSSIAN_TERMS = {
    **dict.fromkeys(GM_IN_RUSSIAN, "ИМ"),  # The abbreviation is not declined.
    "сессия": "партия",
    "сессии": "партии",
    "сессию": "партию",
}

register(
    Game(
        id="fallout",
        name=gettext_lazy("Fallout PnP"),
        blurb=gettext_lazy("d100 skills, action points, fate points, and a party that can save and load."),
        kinds=[DWELLER, ENEMY, StashKind(DWELLER)],
        money=gettext_lazy("Caps"),
        panels=[*PANELS, *GM_PANELS],
        pages=PAGES | GM_PAGES,
        named_rolls=named_rolls,
        commands=(gettext_lazy("luck vs 20"), gettext_lazy("agility +1 vs 15")),
        sections=SECTIONS,
        tab=gettext_lazy("Fight"),
        demo=play_demo,
        own_settings=SETTINGS,
        unfinished=saves.OPEN_WINDOW,
        end_scene=initiative.end_with_the_scene,
        at_dawn=saves.run_the_window_out,
        free_roll_controls=fate_points.free_roll_controls,
        rerolled_with=fate_points.REROLLED_WITH,
        awaited=awaited,
        awaited_follows=FOLLOWS,
        housekeeping=(
            "fallout.count",
            "fallout.initiative",
            "fallout.correct",
            "fallout.step",
            "fallout.equip",
            "fallout.show",
        ),
        fonts=("ibm-plex-mono-400", "ibm-plex-mono-600"),
        terms={"ru": RUSSIAN_TERMS},
        invariants=invariants,
        check_imported=check_imported,
        catalog=CATALOG,
        uses_catalog=has_base_game,
        new_table_options=("base_game",),
        settings_changed=healing.fill_hit_points,
        welcome=ledger.welcome,
        awards=AWARDS,
        staging=STAGING,
        adventure=files(__name__) / "adventure.toml",
    )
)

"""Fallout PnP at the table."""

from django.utils.translation import gettext_lazy

from campaign.core.dialects import GM_IN_RUSSIAN
from campaign.core.games import Game, register
from campaign.fallout.actions import enemies, fate_points, initiative, ledger, loads, rolls, saves
from campaign.fallout.awaited import FOLLOWS, awaited
from campaign.fallout.demo import play_demo
from campaign.fallout.invariants import check_imported, invariants
from campaign.fallout.named_rolls import named_rolls
from campaign.fallout.panels.dashboard import GM_PANELS
from campaign.fallout.panels.player import PAGES, PANELS
from campaign.fallout.settings import SETTINGS
from sheets.fallout.dweller import DWELLER, ENEMY

# Actions register themselves as their modules are imported.
__all__ = ["enemies", "fate_points", "initiative", "ledger", "loads", "rolls", "saves"]

HIS_OWN_NAME = ["ИМ", "ИМа", "ИМу", "ИМом", "ИМе", "ИМов", "ИМам", "ИМами"]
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
        name=gettext_lazy("Fallout PnP"),
        blurb=gettext_lazy("Fate points, and a party that can save and load."),
        kinds=[DWELLER, ENEMY],
        panels=[*PANELS, *GM_PANELS],
        pages=PAGES,
        named_rolls=named_rolls,
        commands=(gettext_lazy("luck vs 20"), gettext_lazy("agility +1 vs 15")),
        sections=SECTIONS,
        tab=gettext_lazy("Fate"),
        demo=play_demo,
        own_settings=SETTINGS,
        unfinished=saves.OPEN_WINDOW,
        at_dawn=saves.run_the_window_out,
        free_roll_controls=fate_points.free_roll_controls,
        rerolled_with=fate_points.REROLLED_WITH,
        awaited=awaited,
        awaited_follows=FOLLOWS,
        housekeeping=("fallout.count", "fallout.initiative", "fallout.correct"),
        fonts=("ibm-plex-mono-400", "ibm-plex-mono-600"),
        terms={"ru": dict(zip(GM_IN_RUSSIAN, HIS_OWN_NAME, strict=True))},
        invariants=invariants,
        check_imported=check_imported,
    )
)

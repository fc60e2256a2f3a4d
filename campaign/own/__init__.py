from importlib.resources import files

from django.utils.translation import gettext_lazy

from campaign.actions.cast import SHOWN
from campaign.core.games import Game, Staging, register
from campaign.own.actions import moves, results, sheets
from campaign.own.actions.awards import AWARDS
from campaign.own.actions.rules import fit_the_sheets
from campaign.own.awaited import FOLLOWS, awaited
from campaign.own.demo import play_demo
from campaign.own.foundry.files import FOUNDRY
from campaign.own.invariants import check_imported, invariants
from campaign.own.named_rolls import named_rolls
from campaign.own.panels.dashboard import DASHBOARD_PANELS
from campaign.own.panels.play import PLAY_PAGES, PLAY_PANELS
from campaign.own.panels.rows import ROW_HOOKS
from campaign.own.panels.setup import SETUP_PAGES, reference
from campaign.own.panels.sheet import SHEET_PAGES, SHEET_PANELS
from campaign.own.settings import SETTINGS
from sheets.own.catalog import CATALOG
from sheets.own.kinds import HERO, NPC
from sheets.stash import StashKind

register(
    Game(
        id="own",
        name=gettext_lazy("Your own game"),
        blurb=gettext_lazy("Any 2d6 game. Set up its stats, moves and playbooks, or import them."),
        kinds=[HERO, NPC, StashKind(HERO)],
        money=gettext_lazy("Money"),
        panels=[*PLAY_PANELS, *SHEET_PANELS, *DASHBOARD_PANELS],
        pages=PLAY_PAGES | SHEET_PAGES | SETUP_PAGES,
        menu=[("setup", gettext_lazy("Set up the game"))],
        named_rolls=named_rolls,
        commands=(gettext_lazy("stat +1"), gettext_lazy("move")),
        has_turns=False,
        sections={"own": "roll", "own.spend": "hold", "own.keep": "hold", "own.rules": "sheet"},
        tab=gettext_lazy("Scene"),
        demo=play_demo,
        catalog=CATALOG,
        rows=ROW_HOOKS,
        reference=reference,
        foreign_files=FOUNDRY,
        own_settings=SETTINGS,
        settings_changed=fit_the_sheets,
        awaited=awaited,
        awaited_follows=FOLLOWS,
        housekeeping=("own.rules", "own.show", "own.miss"),
        fonts=("literata-400",),
        invariants=invariants,
        check_imported=check_imported,
        awards=AWARDS,
        staging=Staging(adding="own/new_npc.html", context=lambda state: {"shown": SHOWN}),
        adventure=files(__name__) / "adventure.toml",
    )
)

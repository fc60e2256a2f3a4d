from importlib.resources import files

from django.utils.translation import gettext_lazy

from campaign.core.games import Game, Unfinished, register
from campaign.tarawa.actions import (
    body_and_mind,
    clock,
    leadership,
    platoon,
    points,
    rolls,
    roster,
    squad,
    supplies,
    words,
)
from campaign.tarawa.actions.turns import answers, edits, opening, outcome, questions, referee, resolution, tasks
from campaign.tarawa.awaited import FOLLOWS, awaited, deadlines, news_for
from campaign.tarawa.demo import play_demo
from campaign.tarawa.invariants import check_imported, invariants
from campaign.tarawa.named_rolls import named_rolls
from campaign.tarawa.panels.dashboard import GM_PAGES, GM_PANELS
from campaign.tarawa.panels.player import PAGES, PANELS
from campaign.tarawa.panels.stage import STAGE
from campaign.tarawa.panels.turn_story import STORY_PANELS, pictures_on_the_turn_tab
from campaign.tarawa.panels.turn_tab import TURN_TAB
from campaign.tarawa.settings import SETTINGS
from campaign.tarawa.staging import STAGING
from sheets.tarawa.catalog import CATALOG
from sheets.tarawa.marine import MARINE, NPC

SECTIONS = {
    "tarawa.roll": "action",
    "tarawa.luck": "luck",
    "tarawa.modifier": "modifiers",
    **dict.fromkeys(("tarawa.spend", "tarawa.burn", "tarawa.give_luck", "day.next"), "points"),
    **dict.fromkeys(("tarawa.exert", "tarawa.push_on", "tarawa.state", "tarawa.consume", "tarawa.supply"), "condition"),
    "tarawa.pack": "load",
    **dict.fromkeys(("tarawa.rest", "tarawa.clock"), "rest"),
    **dict.fromkeys(("tarawa.suppress", "tarawa.adrenaline", "tarawa.withhold"), "stress"),
    **dict.fromkeys(("tarawa.steel", "tarawa.words"), "morale"),
    **dict.fromkeys(("tarawa.turn", "tarawa.order", "tarawa.pass", "tarawa.take_pass"), "turn"),
    "tarawa.question": "questions",
    **dict.fromkeys(("tarawa.turn.resolve", "tarawa.turn.apply"), "hits"),
    "tarawa.who_is_last": "groups",
    "tarawa.task": "tasks",
}

register(
    Game(
        id="tarawa",
        name=gettext_lazy("Tarawa"),
        blurb=gettext_lazy("d100. A squad of marines in a three-day battle, at a table or by forum post."),
        kinds=[MARINE, NPC],
        panels=[*PANELS, TURN_TAB, *STORY_PANELS, *GM_PANELS, STAGE],
        tab=gettext_lazy("Turn"),
        regroup=platoon.regroup,
        merge=clock.merge_clocks,
        unfinished=Unfinished(platoon.open_turns, platoon.open_turn_line),
        pages=PAGES | GM_PAGES,
        named_rolls=named_rolls,
        modifier_step=5,
        commands=(gettext_lazy("combat high +10"), gettext_lazy("luck cons")),
        sections=SECTIONS,
        catalog=CATALOG,
        clock=clock.time_of,
        days_ahead=clock.days_ahead,
        at_dawn=clock.wind_on_to_morning,
        pictures=pictures_on_the_turn_tab,
        demo=play_demo,
        own_settings=SETTINGS,
        new_table_settings={"lucky_points": True},
        invariants=invariants,
        check_imported=check_imported,
        staging=STAGING,
        adventure=files(__name__) / "adventure.toml",
        awaited=awaited,
        awaited_follows=FOLLOWS,
        deadlines=deadlines,
        news_for=news_for,
        announced=("tarawa.turn.open", "tarawa.turn.apply", "tarawa.turn.cancel"),
        housekeeping=(
            "tarawa.enlist",
            "tarawa.set_points",
            "tarawa.duty",
            "tarawa.turn.draft",
            "tarawa.turn.mark",
            "tarawa.turn.edit",
        ),
        fonts=("pt-mono-400",),
        always_style=True,
        danger_hints={
            "unknown": gettext_lazy("Anything may happen: luck may matter"),
            "calm": gettext_lazy("Luck is hardly worth rolling"),
            "dangerous": gettext_lazy("Luck is worth rolling"),
            "very-dangerous": gettext_lazy("Roll luck: someone will be hit"),
        },
    )
)

"""Tarawa at the table."""

from django.utils.translation import gettext_lazy as _

from campaign.games import Game, register
from campaign.tarawa import body_and_mind, clock, points, rolls, roster, squad
from campaign.tarawa.dashboard import GM_PANELS, PAGES
from campaign.tarawa.demo import play_demo
from campaign.tarawa.panels import PANELS
from campaign.tarawa.settings import SETTINGS
from campaign.tarawa.turns import answering, opening, platoon, questions, refereeing, resolving, tasks
from campaign.tarawa.turns.panels import TURN_TAB
from sheets.tarawa.marine import MARINE, NPC

__all__ = [
    "answering",
    "body_and_mind",
    "clock",
    "opening",
    "points",
    "questions",
    "refereeing",
    "resolving",
    "rolls",
    "roster",
    "squad",
    "tasks",
]

register(
    Game(
        id="tarawa",
        name=_("Tarawa"),
        blurb=_("d100. A squad of marines in a three-day battle, at a table or by forum post."),
        kinds=[MARINE, NPC],
        panels=[*PANELS, TURN_TAB, *GM_PANELS],
        tab=_("Turn"),
        regroup=platoon.regroup,
        unfinished=(platoon.open_turns, platoon.open_turn_line),
        pages=PAGES,
        catalog=("gear",),
        clock=clock.time_of,
        demo=play_demo,
        own_settings=SETTINGS,
        always_style=True,
        danger_hints={
            "unknown": _("Anything may happen: luck may matter"),
            "calm": _("Luck is hardly worth rolling"),
            "dangerous": _("Luck is worth rolling"),
            "very-dangerous": _("Roll luck: someone will be hit"),
        },
    )
)

"""Traps are skills that are set ahead, and rolled when it matters."""

from __future__ import annotations

from typing import NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.road.actions.declaration import skills_for
from campaign.road.actions.sheet_facts import shooter_of
from rules import lists
from rules.refusal import Phrase, Refusal
from rules.road.shooter import Trap
from sheets.fields import MAX_NAME, Id, Text, slug
from sheets.models import Sheet
from sheets.road.shooter import SHOOTER


class TrapValues(CommonValues):
    text: str
    gone: NotRequired[bool]


TRAP = Message[TrapValues]("road.trap.set")


@action(
    "road.trap.set",
    {"skill": Text(gettext_lazy("Skill"), MAX_NAME), "text": Text(gettext_lazy("What and where"), 200)},
    sheet="played",
    audience=True,
)
def set_trap(play: Play, sheet: Sheet, skill: str, text: str) -> Report:
    shooter = shooter_of(sheet)
    if not any(row.set_ahead and row.id == slug(skill) for row in skills_for(play, shooter)):
        raise Refusal("not_set_ahead", Phrase("This skill is not one that is set ahead."))
    SHOOTER.write(
        sheet, replace(shooter, traps=lists.put(shooter.traps, Trap(lists.next_id(shooter.traps), slug(skill), text)))
    )
    return TRAP.report({"text": text})


@action("road.trap.remove", {"trap": Id(gettext_lazy("Trap"))}, sheet="played")
def remove_trap(play: Play, sheet: Sheet, trap: int) -> Report:
    shooter = shooter_of(sheet)
    SHOOTER.write(sheet, replace(shooter, traps=lists.without(shooter.traps, trap)))
    return TRAP.report({"text": lists.item_at(shooter.traps, trap).text, "gone": True}, audience=PRIVATE)


@TRAP.card
def trap_card(values: TrapValues, game: Game) -> Card:
    return Card((_("Gives up on: {trap}") if "gone" in values else _("Sets: {trap}")).format(trap=values["text"]))

"""The GM ends a session with its awards and its recap, sets the next date, and begins the next one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.absences import in_the_future
from campaign.actions.posts import pin_recap
from campaign.actions.style import award_die
from campaign.core.games import Game
from campaign.core.viewer import ALL
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.breaks import BREAKS, Break, break_record
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.play import Play, check_character
from campaign.log.cards import Card
from campaign.log.passages import PASSAGES, PassageKind
from rules.refusal import Phrase, Refusal
from sheets.fields import Flag, Markdown, Moment
from sheets.words import explain

NEXT = Moment(gettext_lazy("The next session"), required=False)


class EndValues(CommonValues):
    text: str
    next: str | None
    last: bool
    each: NotRequired[list[Stored]]


END = Message[EndValues, Stored]("session.end")
PASSAGES.add(END.id, PassageKind("event", "text", with_lines=False))


def _award_style(play: Play, numbers: Sequence[int]) -> dict[int, Stored]:
    sheets = play.sheets_at(numbers) if numbers else []
    for sheet in sheets:
        try:
            award_die(play, check_character(sheet))
        except Refusal as refusal:
            raise Refusal(refusal.code, "{name}: {cause}", name=sheet.name, cause=explain(refusal)) from None
    return {sheet.number: {"style": True} for sheet in sheets}


@action(
    END.id,
    {
        "text": Markdown(gettext_lazy("Recap"), required=False),
        "next": NEXT,
        "style": SHEETS,
        "last": Flag(gettext_lazy("This was the last session: ask the players for epilogues")),
    },
    roles=GM,
    dice=True,
    writes=lambda game, sheet: game.awards.fields,
)
def end(
    play: Play,
    values: dict[str, Any],
    text: str = "",
    next: str | None = None,
    style: Sequence[int] = (),
    last: bool = False,
) -> Report:
    """The recap is for the whole table. Each award is told only to its player."""
    styled, awarded = _award_style(play, style), play.game.awards.give(play, values)
    personal = {
        sheet.number: {"name": sheet.name, **styled.get(sheet.number, {}), **awarded.get(sheet.number, {})}
        for sheet in play.sheets
        if sheet.number in styled or sheet.number in awarded
    }
    if earlier := break_record(play):
        earlier.open = False
    next = None if last else next
    BREAKS.add(play, Break(play.seq, in_the_future(next) if next else None, last))
    if text:
        pin_recap(play, play.seq)
    return END.report({"text": text, "next": next, "last": last}, personal, audience=ALL, for_every_group=True)


@END.card
def end_card(values: EndValues, game: Game) -> Card:
    title = _("The last session is over") if values["last"] else _("The session is over")
    written = Card(title, banner=True, prose=values["text"])
    for one in values.get("each", ()):
        awards = [*(["◆ " + _("a style die")] if "style" in one else []), *game.awards.tell(one)]
        written.add(f"{one['name']}: {'; '.join(awards)}")
    return written


class PlanValues(CommonValues):
    next: str | None


PLAN = Message[PlanValues]("session.plan")


@action(PLAN.id, {"next": NEXT}, roles=GM)
def plan(play: Play, next: str | None = None) -> Report:
    """With no time, the date is called off."""
    BREAKS.update(break_record(play) or BREAKS.add(play, Break()), next=in_the_future(next) if next else None)
    return PLAN.report({"next": next}, audience=ALL, for_every_group=True)


@PLAN.card
def plan_card(values: PlanValues, game: Game) -> Card:
    if values["next"] is None:
        return Card(_("The next session has no date yet"), banner=True)
    return Card(_("The next session"), banner=True, moment=values["next"])


BEGINNING = Message[CommonValues]("session.begin")


@action(BEGINNING.id, roles=GM)
def begin(play: Play) -> Report:
    if (record := break_record(play)) is None:
        raise Refusal("no_break", Phrase("A session is under way already."))
    record.open = False
    return BEGINNING.report({}, audience=ALL, for_every_group=True)


@BEGINNING.card
def beginning_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The session begins"), banner=True)

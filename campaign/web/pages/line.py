"""The line under the log is sent here, and a hint says beforehand what Enter will do with it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.actions.log import SAY
from campaign.core.state import TableState
from campaign.core.viewer import ALL, GROUP
from campaign.engine.actions import SEATED
from campaign.engine.perform import permitted, run
from campaign.engine.play import Play
from campaign.engine.rolls import ROLL_KINDS
from campaign.log.cards import group_name, values_for, write
from campaign.models import Entry, Group, Roll, Seat
from campaign.web.access import seated
from campaign.web.errors import json_answer, json_refusal
from campaign.web.line.intents import Intent, Line
from campaign.web.pages.actions import perform_for_a_page
from rules.refusal import Refusal
from rules.text import isolated
from sheets.fields import number_in
from sheets.models import Sheet
from sheets.words import explain

COMMAND = "command"  # in place of an action's id


def _intent(state: TableState, seat: Seat, form: Mapping[str, Any]) -> Intent:
    viewer = state.viewer(seat)
    shown = state.get(Sheet, number_in(form.get("shown")))
    if shown not in state.sheets or not (shown and viewer.controls(shown)):
        shown = state.main_sheet(viewer)
    group = state.get(Group, number_in(form.get("group"))) or state.group_of(shown)
    line = Line(state, viewer, shown, group, form.get("audience", ""))
    if "text" in form:
        return line.say(form.get("text", ""))
    return (line.either if "enter" in form else line.roll)(form.get("formula", ""))


def typed_intent(state: TableState, seat: Seat, form: Mapping[str, Any]) -> Intent:
    action, arguments = _intent(state, seat, form)
    if "dice" in form and action != SAY.id:
        arguments["dice"] = form["dice"]
    if "dropping" in form:
        arguments["dropping"] = form["dropping"]
    return Intent(action, arguments)


@require_POST
@seated(*SEATED)
def command(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        action, arguments = typed_intent(TableState(seat.table), seat, request.POST)
    except Refusal as refusal:
        return json_refusal(refusal)
    return perform_for_a_page(request, seat, action, arguments)


@require_safe
@seated(*SEATED)
def hint(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The hint rehearses the line, so that it names the audience that the entry would really have. No die is shown."""
    play = Play(seat.table, seat)
    try:
        action, arguments = _intent(play, seat, request.GET)
        entry = run(play, permitted(seat, seat.table, action), arguments)
    except Refusal as refusal:
        return json_answer({"text": isolated(explain(refusal)), "refused": True})
    roll, who = play.get(Roll, entry.roll), _who_gets(play, entry)
    if roll is None:
        return json_answer({"text": isolated(_("Enter says this. Seen by: {who}.").format(who=who))})
    kind, title = ROLL_KINDS[roll.kind], write(entry.message, values_for(entry, play.actor), play.game).title
    text = _("Enter rolls {roll}. Seen by: {who}.").format(roll=title, who=who)
    text = " ".join([text, *([_("It counts for the open turn.")] if roll.parent else []), *play.dropped])
    return json_answer({"text": isolated(text), "dice": kind.dice(kind.read(roll))})


def _who_gets(play: Play, entry: Entry) -> str:
    if entry.audience == ALL:
        return _("everyone")
    sheets = [sheet for sheet in play.sheets if f" {sheet.number} " in entry.readers and play.actor.knows(sheet)]
    if entry.audience == GROUP:
        names = [_("the group “{group}”").format(group=group_name(play.group_of(one).name)) for one in sheets[:1]]
    else:
        told = [
            sheet
            for sheet in play.sheets
            if sheet.name in entry.public.get("to", ()) and f" {sheet.seat} " in entry.readers
        ]
        names = list(dict.fromkeys(one.name for one in (*sheets, *told) if one.seat not in (None, play.seat.number)))
    return ", ".join([*names, _("the GM")]) if names else _("only the GM")

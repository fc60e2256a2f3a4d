"""The GM puts a status on any number of sheets, and lifts it."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.several_sheets import Named, about, with_names
from campaign.core.games import CHARACTER, Game
from campaign.core.viewer import ALL
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Refusal
from rules.statuses import ENDS, MAX_MODIFIER, SCENE, Status
from sheets.fields import MAX_NAME, Choice, Id, Text, Whole
from sheets.models import Sheet
from sheets.words import explain, say

MODIFIER = Whole(gettext_lazy("Modifier"), -MAX_MODIFIER, MAX_MODIFIER, required=False)
UNTIL = Choice(gettext_lazy("It lasts"), ENDS, required=False)


class StatusValues(CommonValues, Named):
    status: Words
    modifier: int
    until: str


ADDED = Message[StatusValues]("status.add")


def put_on(play: Play, sheets: list[Sheet], status: Status) -> Report:
    for sheet in sheets:
        try:
            sheet.add_status(status)
        except Refusal as refusal:
            raise Refusal(refusal.code, "{name}: {cause}", name=sheet.shown_name, cause=explain(refusal)) from None
    public: StatusValues = {"status": status.name, "modifier": status.modifier, "until": status.until}
    return about(play, ADDED.report(public, audience=ALL), sheets)


@action(
    "status.add",
    {"sheets": SHEETS, "name": Text(gettext_lazy("Status"), MAX_NAME), "modifier": MODIFIER, "until": UNTIL},
    roles=GM,
)
def add(play: Play, name: str, sheets: list[int] | None = None, modifier: int = 0, until: str = SCENE) -> Report:
    return put_on(play, play.sheets_at(sheets or ()), Status(0, {"": name}, modifier, until))


@ADDED.card
def added_card(values: StatusValues, game: Game) -> Card:
    label = game.kind(CHARACTER).status_view(Status(0, dict(values["status"]), values["modifier"]))["label"]
    return with_names(Card(f"{label}, {say(ENDS[values['until']])}"), values)


class LiftedValues(CommonValues):
    status: Words


LIFTED = Message[LiftedValues]("status.remove")


@action("status.remove", {"status": Id(gettext_lazy("Status"))}, roles=GM, sheet="any")
def remove(play: Play, sheet: Sheet, status: int) -> Report:
    gone = lists.item_at(sheet.statuses, status)
    refuse_if_stale(play, in_readers_language(gone.name))
    sheet.end_statuses(lambda one: one == gone)
    return LIFTED.report({"status": gone.name})


@LIFTED.card
def lifted_card(values: LiftedValues, game: Game) -> Card:
    return Card(_("Gone: {state}").format(state=in_readers_language(values["status"])))

"""A running campaign moves in with many marines at once, and their points as they stand."""

from __future__ import annotations

from typing import Any, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.seats import seat_player
from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Edits, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.log.edits import edit_lines
from campaign.models import Group
from rules import style
from rules.refusal import Phrase, Refusal
from rules.tarawa import pools
from rules.tarawa.marine import ATTRIBUTES, COUNTERS, MAX_ATTRIBUTE
from sheets.fields import Fields, Many, Row, Whole, optional
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE
from sheets.words import explain

COLUMNS: Fields = {
    "name": COMMON_FIELDS["name"],
    **{name: optional(MARINE.fields[name]) for name in ("rank", "role", *ATTRIBUTES, *COUNTERS)},
}
MARINES = Many(gettext_lazy("Marines"), Row(COLUMNS), 50)
POINTS: Fields = {
    **{f"burned_{name}": Whole(label, 0, MAX_ATTRIBUTE) for name, label in ATTRIBUTES.items()},
    **{f"left_{name}": Whole(label, 0, 99) for name, label in ATTRIBUTES.items()},
    "style_dice": Whole(gettext_lazy("Style dice"), 0, style.MAX_DICE),
}


class EnlistmentValues(CommonValues):
    sheets: list[int]
    names: list[str]


ENLISTMENT = Message[EnlistmentValues]("tarawa.enlist")


@action("tarawa.enlist", {"marines": MARINES}, roles=GM, group=True)
def enlist(play: Play, group: Group, marines: list[dict[str, Any]] | None = None) -> Report:
    """Each marine gets a seat of his own, whose link the GM then hands out."""
    if not marines:
        raise Refusal("nobody_chosen", Phrase("Fill in at least one row."))
    sheets = []
    for row in marines:
        sheet = seat_player(play, row.pop("name"), group)
        try:
            MARINE.write(sheet, MARINE.correct(MARINE.read(sheet), row, play.settings))
        except Refusal as refusal:
            raise Refusal(refusal.code, "{name}: {cause}", name=sheet.name, cause=explain(refusal)) from None
        sheets.append(sheet)
    return ENLISTMENT.report({"sheets": [one.number for one in sheets], "names": [one.name for one in sheets]})


@ENLISTMENT.card
def enlist_card(values: EnlistmentValues, game: Game) -> Card:
    written = Card(_("New marines"))
    written.add(", ".join(values["names"]))
    return written


def points_of(sheet: Sheet) -> dict[str, int]:
    marine = MARINE.read(sheet)
    burned = {f"burned_{name}": pool.burned + pool.burned_today for name, pool in marine.pools.items()}
    return (
        burned
        | {f"left_{name}": pools.points_left(marine, name) for name in ATTRIBUTES}
        | {"style_dice": sheet.style.dice}
    )


class PointEdits(TypedDict, total=False):
    edits: Edits


class CorrectionValues(CommonValues, PointEdits):
    pass


CORRECTION = Message[CorrectionValues, PointEdits]("tarawa.set_points")


@action("tarawa.set_points", roles=GM, sheet="any", writes=lambda game, sheet: POINTS)
def set_points(play: Play, sheet: Sheet, values: dict[str, int]) -> Report:
    before, marine = points_of(sheet), MARINE.read(sheet)
    for name in ATTRIBUTES:
        if values.get(f"burned_{name}", before[f"burned_{name}"]) != before[f"burned_{name}"]:
            marine = pools.set_burned(marine, name, values[f"burned_{name}"])
        if f"left_{name}" in values:
            marine = pools.set_left(marine, name, values[f"left_{name}"])
    MARINE.write(sheet, marine)
    sheet.style = replace(sheet.style, dice=values.get("style_dice", sheet.style.dice))
    edits = {name: (before[name], value) for name, value in points_of(sheet).items() if value != before[name]}
    return CORRECTION.report({}, personal={sheet.number: {"edits": edits}}, audience=PRIVATE)


@CORRECTION.card
def points_card(values: CorrectionValues, game: Game) -> Card:
    written, edits = Card(_("Points corrected")), values.get("edits", {})
    names = [name for name in POINTS if name in edits]  # in the order of the lines
    for name, line in zip(names, edit_lines(edits, POINTS), strict=True):
        note = {"burned": _("burned"), "left": _("left today")}.get(name.partition("_")[0])
        written.add(f"{line.text} ({note})" if note else line.text)
    return written

"""Sheets are made, edited and handed over."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.viewer import ALL, PRIVATE
from campaign.core.withheld import show_fields
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Edits, Message
from campaign.engine.play import Play
from campaign.log.cards import Card, Line
from campaign.log.edits import edit_lines
from campaign.models import Group, Seat
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import signed
from sheets.changes import CHANGES, with_changes
from sheets.fields import MAX_NAME, Fields, Flag, Id, SomeById, Text, Whole, slug
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet, stored
from sheets.words import say

MAX_STEP = 1_000_000
HOLDER = Id(gettext_lazy("Seat"), required=False)


def sheet_fields(game: Game, sheet: Sheet | None) -> Fields:
    return {**COMMON_FIELDS, **(game.kind(sheet.kind) if sheet else game.kinds[0]).fields}


class OwnEdits(TypedDict):
    edits: Edits
    fired: NotRequired[Mapping[str, Any]]  # the rules that it set off, which the kind of sheet tells


class EditValues(CommonValues, OwnEdits):
    kind: str


EDIT = Message[EditValues, OwnEdits]("sheet.set")


@action("sheet.set", {"changes": CHANGES}, sheet="any", stashes=True, is_edit=True, audience=True, writes=sheet_fields)
def set_sheet(play: Play, sheet: Sheet, values: dict[str, Any], changes: dict[str, Any] | None = None) -> Report:
    kind, before = play.kind_of(sheet), logged_view(play, sheet)
    if play.audience in (None, ALL):
        show_fields(sheet, _set_outright(kind.fields, values))
    if changes:
        # Items and values that go by ids have actions of their own, such as `gear.edit`.
        fields = {name: one for name, one in kind.fields.items() if name != "gear" and not isinstance(one, SomeById)}
        values |= with_changes(fields, stored(kind.in_full(kind.read(sheet), play.settings)) | values, changes)
    for name in COMMON_FIELDS.keys() & values.keys():
        setattr(sheet, name, values.pop(name))
    kind.write(sheet, kind.correct(kind.read(sheet), values, play.settings))
    return edit_report(play, sheet, before)


def _set_outright(fields: Fields, values: Mapping[str, Any]) -> list[list[str]]:
    by_id = {name for name in values if isinstance(fields.get(name), SomeById)}
    return [*([name] for name in values.keys() - by_id), *([name, key] for name in by_id for key in values[name])]


def edit_report(play: Play, sheet: Sheet, before: dict[str, Any]) -> Report:
    """`before` is the sheet's `logged_view` from before the edit."""
    kind, (edits, shown) = play.kind_of(sheet), _edits(play, sheet, before)
    own: OwnEdits = {"edits": edits}
    if kind.build & edits.keys() and (excess := kind.excess(kind.read(sheet), play.settings)):
        own["fired"] = excess
    public: EditValues = {"kind": sheet.kind, "edits": shown}
    return EDIT.report(public, {sheet.number: own}, audience=ALL if shown else PRIVATE)


class AdjustmentValues(EditValues):
    field: str
    step: int


ADJUSTMENT = Message[AdjustmentValues, OwnEdits]("sheet.adjust")


@action(
    "sheet.adjust",
    {"field": Text(gettext_lazy("Field"), MAX_NAME), "by": Whole(gettext_lazy("By how much"), -MAX_STEP, MAX_STEP)},
    sheet="played",
    is_edit=True,
    audience=True,
)
def adjust(play: Play, sheet: Sheet, field: str, by: int) -> Report:
    kind, before = play.kind_of(sheet), logged_view(play, sheet)
    numbers = {slug(name): name for name, one in kind.fields.items() if isinstance(one, Whole)}
    if slug(field) not in numbers:
        cause = Phrase("“{name}” is not a number on this sheet. These are: {known}.")
        raise Refusal("bad_argument", cause, name=field, known=", ".join(numbers.values()))
    field = numbers[slug(field)]
    body, notes = kind.adjust(kind.read(sheet), field, by, play.settings)
    kind.write(sheet, body)
    edits, shown = _edits(play, sheet, before)
    public: AdjustmentValues = {"kind": sheet.kind, "edits": shown, "field": field, "step": by}
    own: OwnEdits = {"edits": edits}
    if notes:
        own["fired"] = notes
    return ADJUSTMENT.report(public, {sheet.number: own}, audience=ALL if shown else PRIVATE)


def logged_view(play: Play, sheet: Sheet, *, trusted: bool = True) -> dict[str, Any]:
    kind = play.kind_of(sheet)
    view: dict[str, Any] = stored(kind.for_log(kind.view(sheet, play.settings, trusted=trusted), play.settings))
    return view


def _edits(play: Play, sheet: Sheet, before: dict[str, Any]) -> tuple[Edits, Edits]:
    """The first result has all that changed. The second is for others, and has only what the sheet would show them."""
    after, fields = logged_view(play, sheet), sheet_fields(play.game, sheet)
    edits = {name: (before[name], after[name]) for name in fields if before[name] != after[name]}
    if sheet.locked and not play.seat.is_gm and (locked := sorted(play.kind_of(sheet).build & edits.keys())):
        cause = Phrase("The GM has locked this sheet's build, so {field} cannot be changed.")
        raise Forbidden("build_locked", cause, field=fields[locked[0]].label)
    before, after = (logged_view(play, play.as_others_know(one), trusted=False) for one in (play.earlier(sheet), sheet))
    # Others get the bio and the portrait as they are now, and not what they were.
    shown = fields.keys() & before.keys() & after.keys() - {"bio", "portrait"}
    return edits, {
        name: (before[name], after[name]) for name in fields if name in shown and before[name] != after[name]
    }


@EDIT.card
def set_card(values: EditValues, game: Game) -> Card:
    kind = game.kind(values["kind"])
    fired = [Line(text, flagged=True) for text in kind.tell(values.get("fired", {}))]
    return Card(_("Sheet edited"), lines=[*edit_lines(values["edits"], {**COMMON_FIELDS, **kind.fields}), *fired])


@ADJUSTMENT.card
def adjust_card(values: AdjustmentValues, game: Game) -> Card:
    kind = game.kind(values["kind"])
    title = f"{say(kind.fields[values['field']].label)} {signed(values['step'])}"
    fired = [Line(text, flagged=True) for text in kind.tell(values.get("fired", {}))]
    return Card(title, lines=[*edit_lines(values["edits"], kind.fields), *fired])


def holder_at(play: Play, number: int | None) -> Seat | None:
    seat = play.get(Seat, number)
    if number is not None and (seat is None or seat.role != Seat.PLAYER):
        raise Refusal("no_such_seat", Phrase("No player has seat {number} at this table."), number=number)
    return seat


class HolderValues(CommonValues):
    holder: str | None  # the player's name


NEW_SHEET = Message[HolderValues]("sheet.add")


@action("sheet.add", {"name": COMMON_FIELDS["name"], "seat": HOLDER}, roles=GM, group=True)
def add(play: Play, group: Group, name: str, seat: int | None = None) -> Report:
    holder = holder_at(play, seat)
    sheet = play.add_sheet(name, seat=holder, group=group)
    return NEW_SHEET.report({"holder": holder.name if holder else None}, sheet=sheet)


@NEW_SHEET.card
def add_card(values: HolderValues, game: Game) -> Card:
    return Card(_("New character"), lines=[Line(_holder_line(values))])


class ArrivalValues(CommonValues):
    names: list[str]
    sheets: NotRequired[list[int]]


ARRIVAL = Message[ArrivalValues]("sheet.arrive")


@ARRIVAL.card
def arrive_card(values: ArrivalValues, game: Game) -> Card:
    return Card(_("On the scene: {names}").format(names=", ".join(values["names"])))


@action("sheet.take_new", {"name": COMMON_FIELDS["name"]}, roles=(Seat.PLAYER,))
def take_new(play: Play, name: str) -> Report:
    last = play.main_sheet(play.actor)
    if last is None or not last.retired:
        raise Forbidden("still_playing", Phrase("You can take a new character only when yours is out of the game."))
    sheet = play.add_sheet(name, seat=play.seat, group=play.group_of(last))
    return NEW_SHEET.report({"holder": play.seat.name}, sheet=sheet)


ASSIGNMENT = Message[HolderValues]("sheet.assign")


@action("sheet.assign", {"seat": HOLDER}, roles=GM, sheet="any")
def assign(play: Play, sheet: Sheet, seat: int | None = None) -> Report:
    holder = holder_at(play, seat)
    if holder and not play.kind_of(sheet).is_ally:
        raise Refusal("not_playable", Phrase("{name} is not a character."), name=sheet.name)
    sheet.seat = seat
    return ASSIGNMENT.report({"holder": holder.name if holder else None})


@ASSIGNMENT.card
def assign_card(values: HolderValues, game: Game) -> Card:
    return Card(_holder_line(values))


def _holder_line(values: HolderValues) -> str:
    return _("Played by {name}").format(name=values["holder"]) if values["holder"] else _("Played by the GM")


class LockValues(CommonValues):
    locked: bool


LOCK = Message[LockValues]("sheet.lock")


@action("sheet.lock", {"locked": Flag(gettext_lazy("Locked"))}, roles=GM, sheet="any")
def lock(play: Play, sheet: Sheet, locked: bool = True) -> Report:
    sheet.locked = locked
    return LOCK.report({"locked": locked}, audience=PRIVATE)


@LOCK.card
def lock_card(values: LockValues, game: Game) -> Card:
    return Card(_("Build locked") if values["locked"] else _("Build unlocked"))


class RetirementValues(CommonValues):
    retired: bool


RETIREMENT = Message[RetirementValues]("sheet.retire")


@action(
    "sheet.retire",
    {"retired": Flag(gettext_lazy("Out of the game")), "dead": Flag(gettext_lazy("Dead"))},
    roles=GM,
    sheet="any",
)
def retire(play: Play, sheet: Sheet, retired: bool = True, dead: bool = True) -> Report:
    if retired:
        play.take_out(sheet, dead=dead)
    sheet.retired = retired
    return RETIREMENT.report({"retired": retired})


@RETIREMENT.card
def retire_card(values: RetirementValues, game: Game) -> Card:
    return Card(_("Out of the game") if values["retired"] else _("Back in the game"))


REMOVAL = Message[CommonValues]("sheet.remove")


@action("sheet.remove", roles=GM, sheet="any", stashes=True)
def remove(play: Play, sheet: Sheet) -> Report:
    play.remove(sheet)
    return REMOVAL.report({})


@REMOVAL.card
def remove_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Sheet removed"))

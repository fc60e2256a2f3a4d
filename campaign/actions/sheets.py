"""Making, editing and handing over sheets."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.viewer import ALL, PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.play import Play
from campaign.log.cards import Card, Line, Values, card
from campaign.log.edits import edit_lines
from campaign.models import Group, Seat
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import signed
from sheets.fields import MAX_NAME, Fields, Flag, Id, Text, Whole, slug
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet, stored
from sheets.words import say

MAX_STEP = 1_000_000
HOLDER = Id(gettext_lazy("Seat"), required=False)


def sheet_fields(game: Game, sheet: Sheet | None) -> Fields:
    return {**COMMON_FIELDS, **(game.kind(sheet.kind) if sheet else game.kinds[0]).fields}


@action("sheet.set", sheet="any", is_edit=True, audience=True, writes=sheet_fields)
def set_sheet(play: Play, sheet: Sheet, values: dict[str, Any]) -> Report:
    kind, before = play.kind_of(sheet), logged_view(play, sheet)
    for name in COMMON_FIELDS.keys() & values.keys():
        setattr(sheet, name, values.pop(name))
    kind.write(sheet, kind.correct(kind.read(sheet), values, play.settings))
    return _edited(play, sheet, "sheet.set", before)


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
    report = _edited(play, sheet, "sheet.adjust", before)
    report.public |= {"field": field, "step": by}
    if notes:
        report.personal[sheet.number]["fired"] = notes
    return report


def logged_view(play: Play, sheet: Sheet) -> dict[str, Any]:
    kind = play.kind_of(sheet)
    view: dict[str, Any] = stored(kind.for_log(kind.view(sheet, play.settings, trusted=True), play.settings))
    return view


def _edited(play: Play, sheet: Sheet, message: str, before: dict[str, Any]) -> Report:
    """The entry for an edit. Others learn no more from it than the sheet itself would show them."""
    after, fields = logged_view(play, sheet), sheet_fields(play.game, sheet)
    edits = {name: [before[name], after[name]] for name in fields if before[name] != after[name]}
    if sheet.locked and not play.seat.is_gm and (locked := sorted(play.kind_of(sheet).build & edits.keys())):
        cause = Phrase("The GM has locked this sheet's build, so {field} cannot be changed.")
        raise Forbidden("build_locked", cause, field=fields[locked[0]].label)
    seen = play.kind_of(sheet).view(sheet, play.settings, trusted=False)
    shown = {name: edit for name, edit in edits.items() if name in seen}
    audience = ALL if shown else PRIVATE
    return Report(message, {"kind": sheet.kind, "edits": shown}, {sheet.number: {"edits": edits}}, audience=audience)


@card("sheet.set")
def set_card(values: Values, game: Game) -> Card:
    fields = {**COMMON_FIELDS, **game.kind(values["kind"]).fields}
    return Card(_("Sheet edited"), lines=edit_lines(values["edits"], fields))


@card("sheet.adjust")
def adjust_card(values: Values, game: Game) -> Card:
    kind = game.kind(values["kind"])
    title = f"{say(kind.fields[values['field']].label)} {signed(values['step'])}"
    fired = [Line(text, flagged=True) for text in kind.tell(values.get("fired", {}))]
    return Card(title, lines=[*edit_lines(values["edits"], kind.fields), *fired])


def holder_at(play: Play, number: int | None) -> Seat | None:
    seat = play.get(Seat, number)
    if number is not None and (seat is None or seat.role != Seat.PLAYER):
        raise Refusal("no_such_seat", Phrase("No player has seat {number} at this table."), number=number)
    return seat


@action("sheet.add", {"name": COMMON_FIELDS["name"], "seat": HOLDER}, roles=GM, group=True)
def add(play: Play, group: Group, name: str, seat: int | None = None) -> Report:
    holder = holder_at(play, seat)
    sheet = play.add_sheet(name, seat=holder, group=group)
    return Report("sheet.add", {"holder": holder.name if holder else None}, sheet=sheet)


@card("sheet.add")
def add_card(values: Values, game: Game) -> Card:
    return Card(_("New character"), lines=[Line(_holder_line(values))])


@card("sheet.arrive")
def arrive_card(values: Values, game: Game) -> Card:
    return Card(_("On the scene: {names}").format(names=", ".join(values["names"])))


@action("sheet.take_new", {"name": COMMON_FIELDS["name"]}, roles=(Seat.PLAYER,))
def take_new(play: Play, name: str) -> Report:
    last = play.main_sheet(play.actor)
    if last is None or not last.retired:
        raise Forbidden("still_playing", Phrase("You can take a new character only when yours is out of the game."))
    sheet = play.add_sheet(name, seat=play.seat, group=play.group_of(last))
    return Report("sheet.add", {"holder": play.seat.name}, sheet=sheet)


@action("sheet.assign", {"seat": HOLDER}, roles=GM, sheet="any")
def assign(play: Play, sheet: Sheet, seat: int | None = None) -> Report:
    holder = holder_at(play, seat)
    if holder and not play.kind_of(sheet).is_ally:
        raise Refusal("not_playable", Phrase("{name} is not a character."), name=sheet.name)
    sheet.seat = seat
    return Report("sheet.assign", {"holder": holder.name if holder else None})


@card("sheet.assign")
def assign_card(values: Values, game: Game) -> Card:
    return Card(_holder_line(values))


def _holder_line(values: Values) -> str:
    return _("Played by {name}").format(name=values["holder"]) if values["holder"] else _("Played by the GM")


@action("sheet.lock", {"locked": Flag(gettext_lazy("Locked"))}, roles=GM, sheet="any")
def lock(play: Play, sheet: Sheet, locked: bool = True) -> Report:
    sheet.locked = locked
    return Report("sheet.lock", {"locked": locked}, audience=PRIVATE)


@card("sheet.lock")
def lock_card(values: Values, game: Game) -> Card:
    return Card(_("Build locked") if values["locked"] else _("Build unlocked"))


@action("sheet.retire", {"retired": Flag(gettext_lazy("Out of the game"))}, roles=GM, sheet="any")
def retire(play: Play, sheet: Sheet, retired: bool = True) -> Report:
    sheet.retired = retired
    return Report("sheet.retire", {"retired": retired})


@card("sheet.retire")
def retire_card(values: Values, game: Game) -> Card:
    return Card(_("Out of the game") if values["retired"] else _("Back in the game"))


@action("sheet.remove", roles=GM, sheet="any")
def remove(play: Play, sheet: Sheet) -> Report:
    sheet.removed = True
    return Report("sheet.remove")


@card("sheet.remove")
def remove_card(values: Values, game: Game) -> Card:
    return Card(_("Sheet removed"))

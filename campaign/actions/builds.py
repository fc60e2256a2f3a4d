"""A character can be built in guided steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaign.actions.gear import gear_rows
from campaign.actions.sheets import edit_report, logged_view, sheet_fields
from campaign.core.state import TableState
from campaign.engine.actions import Report, action
from campaign.engine.play import Play
from sheets.builds import KIT, with_kit
from sheets.kinds import COMMON_FIELDS, Step, Tally
from sheets.models import Sheet

MAX_KIT_SHOWN = 40  # The Sheet tab has the whole catalog.


def steps_for(state: TableState, sheet: Sheet) -> list[Step]:
    kind = state.kind_of(sheet)
    steps = [Step(_("Who are you?"), "", ("name",)), *kind.steps(state.settings)]

    def load(body: Any) -> Tally:
        return Tally(_("Load"), kind.load(body), kind.load_limit(body, state.settings))

    if rows := gear_rows(state)[:MAX_KIT_SHOWN]:
        kit = [(row["id"], row["name"], kind.describe_row(row)) for row in rows]
        advice = _("Tick what you start with. The Sheet tab has the rest.")
        steps.append(Step(_("Gear"), advice, picks=("kit", kit), tally=load))
    return steps


def running_totals(state: TableState, sheet: Sheet, body: Any) -> dict[str, Any]:
    """Each step has its own total, and the last one also has the remarks on the whole build."""
    tallies = [step.tally and step.tally(body) for step in steps_for(state, sheet)]
    left = [None if not one or one.allowed is None else one.allowed - one.used for one in tallies]
    return {"tallies": list(zip(tallies, left, strict=True)), "in_builder": True, **remarks(state, sheet, body)}


def remarks(state: TableState, sheet: Sheet, body: Any = None) -> dict[str, list[str]]:
    """The remarks say what the build lacks, and how it goes past the table's suggestions."""
    kind = state.kind_of(sheet)
    body = body or kind.read(sheet)
    return {"missing": kind.missing(body, state.settings), "excess": kind.tell(kind.excess(body, state.settings))}


def _body(play: Play, sheet: Sheet, values: dict[str, Any], kit: Sequence[str]) -> Any:
    kind, offered = play.kind_of(sheet), gear_rows(play)
    own = {name: value for name, value in values.items() if name not in COMMON_FIELDS}
    rows = [play.settings.row("gear", row, offered)["id"] for row in kit]
    return with_kit(kind, kind.correct(kind.read(sheet), own, play.settings), rows, play.settings, play.game.id)


def _preview(play: Play, given: dict[str, Any]) -> str:
    body = _body(play, given["sheet"], given["values"], given.get("kit", ()))
    return render_to_string("parts/tallies.html", running_totals(play, given["sheet"], body))


@action("sheet.build", {"kit": KIT}, sheet="played", is_edit=True, writes=sheet_fields, preview=_preview)
def build(play: Play, sheet: Sheet, values: dict[str, Any], kit: Sequence[str] = ()) -> Report:
    """A build sets fields as `sheet.set` does, and adds the `kit` to the gear."""
    before = logged_view(play, sheet)
    play.kind_of(sheet).write(sheet, _body(play, sheet, values, kit))
    for name in COMMON_FIELDS.keys() & values.keys():
        setattr(sheet, name, values[name])
    return edit_report(play, sheet, before)

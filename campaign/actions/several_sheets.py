"""One action may be about several sheets, of which some are hidden or in other groups."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from django.utils.translation import gettext as _

from campaign.actions.groups import kept_apart
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report
from campaign.engine.play import Play, check_in_play
from campaign.log.cards import Card
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet


class Named(TypedDict, total=False):
    names: list[str]
    hidden_names: list[str]


def one_or_several(play: Play, sheet: Sheet | None, sheets: list[int] | None) -> list[Sheet]:
    """An action that takes both `sheet` and `sheets` is about whichever was given."""
    if sheet and sheets:
        raise Refusal("bad_argument", Phrase("Name either one sheet or a list of them."))
    return [check_in_play(sheet)] if sheet else play.sheets_at(sheets or ())


def about(play: Play, report: Report, sheets: Sequence[Sheet]) -> Report:
    """The entry names these sheets and reaches their players, as if the hidden ones were not among them."""
    report.readers = [sheet for sheet in sheets if not sheet.hidden]
    report.public["names"] = [sheet.name for sheet in report.readers]
    if hidden := [sheet.name for sheet in sheets if sheet.hidden]:
        report.secret["hidden_names"] = hidden
    if not report.readers:
        play.audience = BLIND
    return kept_apart(play, report)


def with_names(written: Card, values: Named) -> Card:
    written.add(", ".join(values.get("names", ())))
    if "hidden_names" in values:
        written.add(_("Hidden: {names}").format(names=", ".join(values["hidden_names"])), flagged=True)
    return written

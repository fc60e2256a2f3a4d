"""A sheet's view is arranged here for templates."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context
from campaign.road.actions.harm_lines import MARKS
from campaign.road.actions.sheet_facts import marks
from rules.road.boxes import Boxes
from rules.road.shooter import STATS, TRACKS
from rules.road.vehicle import DEFECTS
from sheets.models import Sheet
from sheets.road.others import VEHICLE
from sheets.words import say


def _warnings(view: dict[str, Any], tracks: dict[str, Boxes]) -> list[str]:
    if view.get("retired") and view["kind"] != VEHICLE.id:
        return [pgettext("a mark on a sheet", "Out of the game")]
    warnings = [say(MARKS[mark]) for mark in marks(tracks)]
    if not tracks:  # what anyone can see of a sheet whose boxes are secret
        if view.get("destroyed"):
            warnings.append(say(MARKS["destroyed"]))
        elif view.get("down"):
            warnings.append(_("Down"))
        if view.get("broken"):
            warnings.append(say(MARKS["broken"]))
    if view.get("fire"):
        warnings.append(_("On fire: stage {stage}").format(stage=view["fire"]))
    if view.get("burden") == "slowed":
        warnings.append(_("Overloaded: slowed"))
    elif view.get("burden") == "stuck":
        warnings.append(_("Overloaded: cannot move"))
    if "damage" in tracks and tracks["damage"].lost and not view["destroyed"]:
        warnings.append(_("Needs a workshop"))
    if view.get("fuel") == 0:
        warnings.append(_("Out of fuel"))
    return warnings


def figures(view: dict[str, Any]) -> Context:
    """Tracks, stats and warnings become lists, as far as this viewer may see them."""
    tracks = {name: Boxes(**view[name]) for name in TRACKS if name in view}
    return {
        "sheet": view,
        "tracks": [
            {"name": name, "label": TRACKS[name], "marks": str(boxes), "boxes": boxes}
            for name, boxes in tracks.items()
            if str(boxes)
        ],
        "stats": [(name, label, view[name]) for name, label in STATS.items() if name in view],
        "warnings": _warnings(view, tracks),
        "defects": [(defect["id"], DEFECTS[defect["kind"]]) for defect in view.get("defects", ())],
    }


def crew(page: OpenPage, vehicle: Sheet) -> Context:
    """The crew are the living aboard whom this viewer knows of."""
    body = VEHICLE.read(vehicle)
    aboard = [page.state.get(Sheet, number) for number in body.aboard]
    names = [one.shown_name if one and not one.retired and page.viewer.knows(one) else None for one in aboard]
    own = page.sheet.number if page.sheet else 0
    place = None
    if body.driver == own:
        place = "driver"
    elif own in body.passengers:
        place = "passenger"
    return {"driver": names[0], "passengers": [name for name in names[1:] if name], "own_place": place}

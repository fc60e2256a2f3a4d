"""The road is drawn as one viewer may see it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context
from campaign.road.actions.positions import carrier_of, layout_of, place_of
from campaign.road.panels.sheet_context import figures
from rules.road.places import LAST_PLACE, OURS, SIDES
from sheets.models import Sheet
from sheets.road.others import VEHICLE

FIRST_PLACE = 5  # for the first thing on an empty road, which leaves room to drop back
FEWEST_SHOWN = 5


def _token(page: OpenPage, sheet: Sheet, riders: list[Sheet]) -> Context:
    figured = figures(page.view(sheet))
    view, driver = figured["sheet"], sheet.body.get("driver")
    return figured | {
        "side": SIDES[view["side"]],
        "is_bike": sheet.kind == VEHICLE.id and view.get("wheels") == 2,
        "is_own": sheet is page.sheet or page.sheet in riders,
        "riders": [
            {"sheet": page.view(one), "drives": one.number == driver}
            for one in sorted(riders, key=lambda one: one.number != driver)
        ],
    }


def _places_shown(taken: Collection[int]) -> list[int]:
    """Each taken place is shown with its neighbours. A long empty stretch is left out."""
    shown = {near for place in taken or [FIRST_PLACE] for near in (place - 1, place, place + 1)}
    shown |= {place + 1 for place in shown if place + 2 in shown}
    shown = {place for place in shown if 0 <= place <= LAST_PLACE}
    while len(shown) < FEWEST_SHOWN:
        grows_back = min(shown) > 0 and (len(shown) % 2 == 0 or max(shown) == LAST_PLACE)
        shown.add(min(shown) - 1 if grows_back else max(shown) + 1)
    return sorted(shown)


def road(page: OpenPage) -> Context:
    state = page.state
    known = [sheet for sheet in state.in_play() if page.viewer.knows(sheet) and page.viewer.sees(sheet)]
    riders: dict[Sheet | None, list[Sheet]] = defaultdict(list)
    for sheet in known:
        carrier = carrier_of(state, sheet)
        riders[carrier if carrier in known else None].append(sheet)

    by_place: dict[int | None, list[Context]] = defaultdict(list)
    for sheet in sorted(riders[None], key=lambda one: one.kind != VEHICLE.id):
        by_place[place_of(state, sheet)].append(_token(page, sheet, riders[sheet]))
    taken = [place for place in by_place if place is not None]
    layout = layout_of(state)
    names = layout.names
    shown = sorted({*names, *taken}) if layout.site and names else _places_shown([*taken, *names])
    ours = [place for place in taken if any(one["sheet"]["side"] == OURS for one in by_place[place])]
    return {
        "places": [
            {
                "number": place,
                "name": names.get(place, ""),
                "tokens": by_place[place],
                "after_a_gap": place != shown[0] and place - 1 not in shown,
            }
            for place in shown
        ],
        "has_traffic": bool(taken),
        "off_the_road": by_place[None],
        "joins_at": max(ours or taken or [min(names, default=FIRST_PLACE)]),
        "heading": _("The site") if layout.site else _("The road"),
        "layout": layout,
        "site": layout.site,
        "first_place": layout.first_place if names else min(taken, default=layout.first_place),
    }

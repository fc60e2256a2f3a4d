"""The sheet works itself out, and has dialogs that explain a number and take a level."""

from __future__ import annotations

from django.http import Http404, QueryDict
from django.utils.safestring import mark_safe

from campaign.engine.actions import SEATED
from campaign.engine.play import Play
from campaign.fallout.actions.caps import caps_counter
from campaign.fallout.actions.levels import may_level_up, training_preview
from campaign.panels import common
from campaign.panels.catalog_search import Offer, search_page
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from rules.catalog.models import in_readers_language
from rules.catalog.rows import Values
from rules.fallout import derived, fight
from rules.fallout.derived import DERIVED, SKILL_NAMES, Part
from rules.fallout.dweller import STATS, Dweller
from sheets.fallout.dweller import DWELLER
from sheets.fallout.fields import CORRECTED, PERK
from sheets.fallout.gear import has_base_game
from sheets.fallout.traits import corrections_line, describe_trait, traits_for
from sheets.models import Sheet
from sheets.words import say


def figures(page: OpenPage) -> Context:
    """An enemy has no such figures, nor has anyone without the base game."""
    view = page.context()["sheet"]
    if "derived" not in view:
        return {}
    assert page.sheet
    dweller = DWELLER.read(page.sheet)
    return {
        "derived": [(name, label, view["derived"][name]) for name, label in DERIVED.items()],
        "standard": [
            (name, label, view["base_skills"][name], name in dweller.tags) for name, label in SKILL_NAMES.items()
        ],
        "stat_points": derived.stat_points(dweller),
        "next_xp": derived.xp_for(dweller.level + 1),
        "points_left": max(0, derived.points_left(dweller)),
        "level_is_due": may_level_up(dweller),
        "traits": [(one.row, one.name, corrections_line(one.corrections)) for one in dweller.traits],
        "perks": [(perk, {**STATS, **CORRECTED}.get(perk.corrects or "")) for perk in dweller.perks],
    }


def sheet_page(page: OpenPage) -> Context:
    assert page.sheet
    context = common.sheet_form(page) | common.gear(page) | figures(page)
    context["caps_counter"] = page.sheet and page.sheet.kind == DWELLER.id and caps_counter(DWELLER.read(page.sheet))
    if has_base_game(page.state.settings):
        gear = page.state.kind_of(page.sheet).read(page.sheet).gear
        used = (fight.in_hand(gear), derived.worn(gear))
        # A second tap takes armour off, while a weapon stays in hand until another is picked.
        context["equipment"] = [
            (item, item in used, bool(item.damage) or item not in used)
            for item in gear
            if item.damage or item.is_armour
        ]
    return context | {"stat_fields": [context["fields"][name] for name in STATS if name in context["fields"]]}


def dweller_on(page: OpenPage) -> Dweller:
    if page.sheet is None or page.sheet.kind != DWELLER.id or not has_base_game(page.state.settings):
        raise Http404
    return DWELLER.read(page.sheet)


def _told(dweller: Dweller, part: Part) -> tuple[str, str, int]:
    source = in_readers_language(part.source) if isinstance(part.source, dict) else say(part.source)
    stats = (f"{say(STATS[name])} {derived.stat(dweller, name)}" for name in part.stats)
    return source, part.working.format(*stats), part.value


def _working(page: OpenPage, query: QueryDict) -> Context:
    dweller, name = dweller_on(page), query.get("of", "")
    if name not in CORRECTED:
        raise Http404
    return {
        "number": name,
        "label": CORRECTED[name],
        "parts": [_told(dweller, part) for part in derived.parts_of(dweller, name)],
        "total": derived.value_of(dweller, name),
        "correction": dweller.corrections.get(name, 0),
        "points": dweller.skill_points.get(name, 0) if name in SKILL_NAMES else None,
    }


def _level(page: OpenPage, query: QueryDict) -> Context:
    dweller = dweller_on(page)
    level: Context = {"level": dweller.level + 1} if may_level_up(dweller) else {}
    growth = training_preview(Play.looking_at(page.state, page.seat), {"sheet": page.sheet, **level})
    skills = sorted(figures(page)["standard"], key=lambda skill: not skill[3])
    perks = [row for row in traits_for(dweller, dweller.level + 1, page.state.settings) if not row["innate"]]
    level |= {"offered": [(row, describe_trait(row)) for row in perks]}
    return {"level": ""} | level | {"skills": skills, "growth": mark_safe(growth), "corrected": PERK["corrects"]}


def _offer_trait(page: OpenPage, sheet: Sheet, row: Values) -> Offer:
    return Offer("sheet.set", {"changes.traits.0.value": row["id"]}, describe_trait(row))


def _traits_to_take(page: OpenPage, sheet: Sheet) -> list[Values]:
    dweller = dweller_on(page)
    return traits_for(dweller, dweller.level, page.state.settings)


SHEET_PAGES = {
    "find-traits": search_page(_traits_to_take, _offer_trait),
    "working": GamePage("fallout/working.html", _working, roles=SEATED),
    "level": GamePage("fallout/level.html", _level, roles=SEATED),
}

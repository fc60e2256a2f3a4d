"""The buttons for a marine's rules, each with its price, or with the reason why not."""

from __future__ import annotations

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.engine.rolls import Control
from rules.tarawa import body, mind, pools
from rules.tarawa.marine import ATTRIBUTES, Marine
from rules.tarawa.settings import Settings
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE

AT_HAND = 3


def deeds(sheet: Sheet, settings: Settings) -> dict[str, Control]:
    marine, own = MARINE.read(sheet), {"sheet": sheet.number}
    cost = min(body.exertion_cost(marine), marine.condition)
    rested = _("Condition is full") if marine.condition >= body.max_condition(marine, settings) else ""
    found = {
        "exert": Control(_("Exert"), "tarawa.exert", own, f"−{cost} Condition", "" if cost else "Condition 0"),
        **_for_a_point(sheet, "physics", Control(_("Push on"), "tarawa.push_on", own, "+2 Cond", rested), "push_on"),
        **_for_a_point(sheet, "grit", Control(_("Steel yourself"), "tarawa.steel", own, "+2 Morale"), "steel"),
        "suppress": _suppress(marine, own),
    }
    if packs := [item.load for item in marine.gear if item.pack]:
        dropped = marine.pack_dropped
        label, note = (_("Pick up pack"), "+") if dropped else (_("Drop pack"), "−")
        found["pack"] = Control(label, "tarawa.pack", own | {"dropped": not dropped}, f"{note}{sum(packs)} ▼")
    return found


def at_hand(all_deeds: dict[str, Control], warnings: list[str]) -> list[Control]:
    """The few that stay on the Play tab: the everyday ones, and whatever would cure a penalty."""
    cures = {
        "exert": True,
        "pack": True,
        "push_on": {"winded", "spent"}.intersection(warnings),
        "steel": {"low-morale", "fatigue", "shaken"}.intersection(warnings),
        "suppress": "shaken" in warnings,
    }
    usable = {name: deed for name, deed in all_deeds.items() if not deed.why_not}
    wanted = (usable.get(name) or usable.get(f"{name}_style") for name, needed in cures.items() if needed)
    return [deed for deed in wanted if deed][:AT_HAND]


def _for_a_point(sheet: Sheet, attribute: str, deed: Control, name: str) -> dict[str, Control]:
    label, left = ATTRIBUTES[attribute], pools.points_left(MARINE.read(sheet), attribute)
    why_not = deed.why_not or ("" if left else _("no {attribute} points").format(attribute=label))
    found = {name: replace(deed, note=f"● {label}: {deed.note}", why_not=why_not)}
    if sheet.style.dice:
        found[f"{name}_style"] = replace(deed, note=f"◆: {deed.note}", arguments=deed.arguments | {"pay": "style"})
    return found


def _suppress(marine: Marine, own: dict[str, int]) -> Control:
    if not marine.stress:
        return Control(_("Suppress"), "tarawa.suppress", own, why_not="Stress 0")
    after, _steps = mind.suppress(marine)
    note = f"Stress {after.stress}, Morale {after.morale}"
    return Control(_("Suppress"), "tarawa.suppress", own, note, confirm=_("Force the fear down?"))

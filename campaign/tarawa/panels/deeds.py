"""Each of a marine's rules has a button with its price, or with the reason why not."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _
from msgspec import structs

from campaign.core.state import TableState
from campaign.engine.rolls import Control
from campaign.engine.stale_previews import preview_digest
from campaign.tarawa.actions.supplies import after_taking, supplies_of
from campaign.tarawa.settings import named
from rules.refusal import Refusal
from rules.tarawa import body, counters, mind, pools
from rules.tarawa.marine import ATTRIBUTES, COUNTERS, Marine
from rules.tarawa.settings import Settings
from rules.text import signed
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE
from sheets.words import explain, say

AT_HAND = 2
SHORT_COUNTERS = COUNTERS | {"condition": "Cond"}


def steps_text(steps: dict[str, int], labels: dict[str, str] = COUNTERS) -> str:
    return ", ".join(f"{signed(step)} {labels[name]}" for name, step in steps.items()) or _("no change")


def _captioned(deed: Control, marine: Marine, rule: Callable[[], Marine], why_not: str = "") -> Control:
    """The caption is what the action's own rule does to this marine."""
    try:
        steps = counters.steps(marine, rule())
    except Refusal as refusal:
        return replace(deed, why_not=why_not or explain(refusal))
    note = steps_text(steps, SHORT_COUNTERS if deed.action == "tarawa.push_on" else COUNTERS)
    return replace(deed, note=note, arguments=deed.arguments | {"promise": preview_digest(steps)})


def deeds(sheet: Sheet, settings: Settings) -> dict[str, Control]:
    marine, own = MARINE.read(sheet), {"sheet": sheet.number}
    why_not = _("out of action") if body.is_out_of_action(marine) else "Condition 0"
    exert = _captioned(Control(_("Exert"), "tarawa.exert", own), marine, lambda: body.exert(marine), why_not)
    push_on = _captioned(
        Control(_("Push on"), "tarawa.push_on", own),
        marine,
        lambda: body.push_on(marine, settings),
        _("Condition is full"),
    )
    steel = _captioned(
        Control(_("Steel yourself"), "tarawa.steel", own), marine, lambda: counters.steel(marine, settings)[0]
    )
    found = {
        "exert": exert,
        **_for_a_point(sheet, "physics", push_on, "push_on"),
        **_for_a_point(sheet, "grit", steel, "steel"),
        "suppress": _suppress(marine, own),
    }
    if any(item.pack for item in marine.gear):
        found["pack"] = _pack(marine, own)
    return found


def _pack(marine: Marine, own: dict[str, int]) -> Control:
    drops = not marine.pack_dropped
    step = MARINE.load(structs.replace(marine, pack_dropped=drops)) - MARINE.load(marine)
    arguments = own | {"dropped": drops, "promise": preview_digest(step)}
    return Control(_("Drop pack") if drops else _("Pick up pack"), "tarawa.pack", arguments, f"{signed(step)} ▼")


def at_hand(all_deeds: dict[str, Control], warnings: list[str]) -> list[Control]:
    """A deed is on the Play tab only while it would cure a penalty."""
    cures = {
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


def supply_buttons(state: TableState, sheet: Sheet) -> list[Control]:
    marine, buttons = MARINE.read(sheet), []
    for supply in supplies_of(state, marine):
        label = f"{say(named(supply.row['name']))} ×{sum(item.count for item in supply.items)}"
        steps = counters.steps(marine, after_taking(state, marine, supply)[0])
        arguments = {"sheet": sheet.number, "name": supply.row["name"], "promise": preview_digest(steps)}
        buttons.append(Control(label, "tarawa.supply.take", arguments, steps_text(steps, SHORT_COUNTERS)))
    return buttons

"""A marine's view, arranged for templates."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy

from campaign.panels.panel import Context
from rules.tarawa.marine import ATTRIBUTES, COUNTERS
from rules.tarawa.modifiers import BY_SITUATION
from sheets.tarawa.marine import HINTS

SHORT_ATTRIBUTES = ATTRIBUTES | {"intellectual": "Intel", "leadership": "Lead"}
WARNINGS = {
    **BY_SITUATION,
    "out-of-action": gettext_lazy("Out of action"),
    "spent": gettext_lazy("Spent"),
    "fatigue": "Combat Fatigue",
}
WARNS_OF = {"condition": {"winded", "spent"}, "morale": {"low-morale", "fatigue"}, "stress": {"shaken"}}


def figures(view: dict[str, Any]) -> Context:
    """Counters, pools and warnings as lists, if this viewer may see them."""
    if "rerolls" not in view:
        return {"sheet": view}
    counters = [
        {
            "name": name,
            "label": label,
            "value": view[name],
            "most": view["condition_max"] if name == "condition" and view["states"] else None,
            "bad": bool(view["shock"] if name == "shock" else WARNS_OF[name].intersection(view["warnings"])),
        }
        for name, label in COUNTERS.items()
    ]
    pools = [
        {
            "name": name,
            "label": label,
            "short": SHORT_ATTRIBUTES[name],
            "tiny": label if len(label) == 4 else label[:3],
            "hint": HINTS[name],
            "points": view[name],
            "left": view["rerolls"][name],
            "burned": view["burned"][name],
            "used": max(0, view[name] - view["burned"][name] - view["rerolls"][name]),
        }
        for name, label in ATTRIBUTES.items()
    ]
    return {
        "sheet": view,
        "counters": counters,
        "pools": pools,
        "warnings": [WARNINGS[one] for one in view["warnings"]],
    }

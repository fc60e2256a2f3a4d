"""A marine's view is arranged here for templates."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy

from campaign.panels.panel import Context
from campaign.panels.tallies import MOST_MARKS, times
from rules.tarawa.marine import ATTRIBUTES, COUNTERS
from rules.tarawa.mind import is_breaking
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
    """Counters, pools and warnings become lists, if this viewer may see them."""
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
    return {
        "sheet": view,
        "counters": counters,
        "pools": [_pool(view, name, label) for name, label in ATTRIBUTES.items()],
        "warnings": [WARNINGS[one] for one in view["warnings"]],
        # Only typed numbers can stand so: in play, suppression follows at once.
        "breaking": is_breaking(view["stress"], view["morale"]),
        "load_marks": load_marks(view),
    }


def _pool(view: dict[str, Any], name: str, label: str) -> Context:
    left = view["rerolls"][name]
    used = max(0, view[name] - view["burned"][name] - left)
    return {
        "name": name,
        "label": label,
        "short": SHORT_ATTRIBUTES[name],
        "tiny": label if len(label) == 4 else label[:3],
        "hint": HINTS[name],
        "points": view[name],
        "left": left,
        "burned": view["burned"][name],
        "used": used,
        "dots": _dots(left, used),
    }


def _dots(left: int, used: int) -> str:
    """● is a point that is left, and ○ one that is used."""
    if left + used > MOST_MARKS:
        return f"●×{left}"
    if not left and not used:
        return "–"
    return times("●", left) + times("○", used)


def load_marks(view: dict[str, Any]) -> str:
    """▽ is load that is carried free, and ▼ is load that is felt."""
    return times("▽", view["carried_free"]) + times("▼", view["load"])

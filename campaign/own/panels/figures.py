"""A sheet's view becomes what its templates draw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context
from rules.catalog.models import in_readers_language
from rules.own.values import COUNTED, Value
from rules.text import signed
from sheets.own.catalog import PLAYBOOKS
from sheets.own.kinds import HERO, in_words, name_of
from sheets.own.settings import rules_of


def _ticks(declared: Value, value: Any) -> list[tuple[str, str, bool]]:
    """Each is an option's id, its name, and whether it is ticked. A lone tick has no id."""
    if declared.kind == "tick":
        return [("", name_of(declared), value)]
    return [(one.id, name_of(one), one.id in value) for one in declared.options if declared.kind == "many"]


def figure(declared: Value, value: Any, limit: int = 0) -> Context:
    most = limit or declared.most
    return {
        "id": declared.id,
        "declared": declared,
        "name": name_of(declared),
        "value": value,
        "most": most,
        "is_counted": declared.kind in COUNTED,
        "boxes": "☒" * value + "☐" * (most - value) if declared.kind == "boxes" else "",
        "ticks": _ticks(declared, value),
        "words": "" if declared.kind == "tick" else in_words(declared, value, most),
    }


def figures(page: OpenPage, view: dict[str, Any]) -> Context:
    """Only what the view holds is drawn, so a value that this seat may not see cannot be."""
    settings, held = page.state.settings, view.get("values", {})
    rules = rules_of(settings)
    declared: Sequence[Value] = rules.values if view["kind"] == HERO.id else rules.npc_values
    values = [figure(one, held[one.id], view["limits"].get(one.id, 0)) for one in declared if one.id in held]
    playbook = settings.catalog.rows[PLAYBOOKS.name].get(view["playbook"]) if view.get("playbook") else None
    return {
        "sheet": view,
        "figures": values,
        "at_hand": [one for one in values if one["declared"].at_hand],
        "worded": [one for one in values if one["declared"].at_hand and not one["is_counted"]],
        "stats": [(name_of(one), signed(view["stats"][one.id])) for one in rules.stats if "stats" in view],
        "playbook_name": in_readers_language(playbook["name"]) if playbook else "",
    }

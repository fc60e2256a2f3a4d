"""A row is drawn from the table's catalog, since the database has only the server's rows."""

from __future__ import annotations

from typing import Any

from campaign.catalog.rows import origins, rows_at
from campaign.core.state import TableState
from rules.catalog.rows import KINDS, Kind, Values, facts, links
from rules.catalog.snapshot import SECRET, by_language


def _with_links(state: TableState, made: Any, values: Values) -> Any:
    """A link to a row that the reader may not know of is left empty."""
    for field, kind in links(type(made)):
        linked = rows_at(state, kind.name).get(values.get(field.name) or "")
        setattr(made, field.name, kind.build(linked) if linked else None)
    return made


def shown_row(state: TableState, kind: Kind, values: Values) -> dict[str, Any]:
    row, sheet = _with_links(state, kind.build(values), values), state.game.kinds[0]
    shown = {
        "row": row,
        "details": [],
        "facts": [],
        "note": "",
        "html": state.game.rows.drawn(state, kind.name, values),
    }
    if shown["html"]:
        return shown
    if kind.name in sheet.gear_kinds:
        return shown | {"note": sheet.describe_row(by_language(values))}
    if not kind.details:
        return shown | {"facts": facts(row)}
    lines = zip(kind.build_details(values), values[kind.details], strict=True)
    details = [_with_links(state, detail, line) for detail, line in lines]
    return shown | {"details": details, "facts": facts(row, kind.numbers) if kind.numbers else []}


def listed_for_a_gm(state: TableState, kind: str) -> list[Values]:
    settings, origin = state.settings, origins(state, kind)
    return [
        {
            "values": row,
            "origin": origin[row_id],
            "secret": bool(settings.catalog.rows[kind][row_id].get(SECRET)),
            "on": not settings.is_off(kind, row_id),
        }
        for row_id, row in rows_at(state, kind).items()
    ]


def listed_for_a_player(state: TableState, name: str) -> list[Values]:
    """A link to a secret row is left empty."""
    kind, known = KINDS[name], rows_at(state, name)

    def without_secrets(model: Any, values: Values) -> Values:
        hidden = (field.name for field, linked in links(model) if values[field.name] not in rows_at(state, linked.name))
        return values | dict.fromkeys(hidden)

    found = []
    for row in (known[one["id"]] for one in state.settings.offered(name) if one["id"] in known):
        lines = (
            {kind.details: [without_secrets(kind.detail_model, one) for one in row[kind.details]]}
            if kind.details
            else {}
        )
        found.append({"values": without_secrets(kind.model, row) | lines})
    return found

"""Some catalog rows travel with a table or a character."""

from __future__ import annotations

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.files import format as shapes
from rules.catalog.batches import Batch
from rules.catalog.files import importer
from rules.catalog.files.columns import row_id
from rules.catalog.rows import KINDS, Kind, Values, links
from rules.files import damaged_at
from rules.lists import MAX_ITEMS
from rules.refusal import Refusal
from sheets.words import explain


def used_by(body: Values, catalog: shapes.Catalog) -> shapes.Catalog:
    """A sheet uses the rows that its lists name, and those that they name in turn, such as a move that a perk gives."""
    rows = {(name, row_id(row.get("id"))): row for name, some in catalog.items() if name in KINDS for row in some}
    for name in catalog:
        if len(_listed(body, name)) > 2 * MAX_ITEMS:
            raise damaged_at(f"body.{name}", _("this value is out of range."))
    wanted = [(name, row_id(one)) for name in catalog for one in _listed(body, name) if isinstance(one, str)]
    used = set()
    while wanted:
        if (one := wanted.pop()) in rows and one not in used:
            used.add(one)
            wanted += _named_in(KINDS[one[0]], rows[one])
    kept = {name: [row for row in some if (name, row_id(row.get("id"))) in used] for name, some in catalog.items()}
    return {name: some for name, some in kept.items() if some}


def _listed(values: Values, name: str) -> list[object]:
    found = values.get(name)
    return found if isinstance(found, list) else []


def _named_in(kind: Kind, row: Values) -> Iterator[tuple[str, str]]:
    details = [(kind.detail_model, line) for line in _listed(row, kind.details) if isinstance(line, dict)]
    for model, values in [(kind.model, row), *details]:
        yield from ((linked.name, row_id(values.get(field.name))) for field, linked in links(model))


def missing_rows(catalog: shapes.Catalog, *, in_use: bool) -> Batch:
    """The rows are checked and ready to save. Unless `in_use`, they come retired, and so work on these sheets alone."""
    if unknown := catalog.keys() - KINDS.keys():
        raise damaged_at(f"catalog.{min(unknown)}", _("there is no such field."))
    batch = Batch()
    for name, kind in KINDS.items():
        present = set(kind.model._default_manager.values_list("id", flat=True)) if name in catalog else set()
        missing = [
            (place, row if in_use else row | {"retired": True})
            for place, row in enumerate(catalog.get(name, ()), 1)
            if row_id(row.get("id")) not in present
        ]
        try:
            if missing:
                importer.plan(kind, missing, batch)
        except Refusal as refusal:
            raise damaged_at(f"catalog.{name}", explain(refusal)) from None
    return batch

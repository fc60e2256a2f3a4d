"""Some catalog rows travel with a table or a character. They never reach the server's catalog."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.catalog.rows import Checked, checked, rows_at
from campaign.core.state import TableState
from campaign.files import format as shapes
from rules.catalog.files.checks import well_formed
from rules.catalog.files.columns import Located, row_id
from rules.catalog.released import fingerprint, is_as_shipped
from rules.catalog.rows import KINDS, Kind, Values, links
from rules.catalog.snapshot import SECRET
from rules.files import damaged_at
from rules.refusal import Refusal
from sheets.words import explain


def as_a_catalog(rows: Iterable[Checked]) -> shapes.Catalog:
    catalog: shapes.Catalog = {}
    for row in rows:
        catalog.setdefault(row.kind, []).append(row.in_a_file)
    return catalog


def without_secrets(rows: Sequence[Checked], held: Collection[tuple[str, str]]) -> Iterator[Checked]:
    """A player's file has no secret row that the sheet does not hold, and no line or link that names one."""
    hidden = {row.key for row in rows if row.secret and row.key not in held}

    def hidden_links(model: Any, values: Values) -> list[str]:
        return [field.name for field, linked in links(model) if (linked.name, values[field.name]) in hidden]

    for row in (row for row in rows if row.key not in hidden):
        kind = KINDS[row.kind]
        values: Values = row.values | dict.fromkeys(hidden_links(kind.model, row.values))
        if kind.details:
            values[kind.details] = [one for one in values[kind.details] if not hidden_links(kind.detail_model, one)]
        yield row._replace(values=values)


def only_those_used(catalog: shapes.Catalog, used: Iterable[tuple[str, str]]) -> shapes.Catalog:
    """A row also uses those that it names, such as the move that a perk gives."""
    rows = {(name, row_id(row.get("id"))): row for name, some in catalog.items() if name in KINDS for row in some}
    wanted, found = [(name, row_id(one)) for name, one in used], set()
    while wanted:
        if (one := wanted.pop()) in rows and one not in found:
            found.add(one)
            wanted += [(name, row_id(linked)) for name, linked in KINDS[one[0]].named_in(rows[one])]
    kept = {name: [row for row in some if (name, row_id(row.get("id"))) in found] for name, some in catalog.items()}
    return {name: some for name, some in kept.items() if some}


def check_kinds(catalog: shapes.Catalog) -> None:
    if unknown := catalog.keys() - KINDS.keys():
        raise damaged_at(f"catalog.{min(unknown)}", _("there is no such field."))


def own_rows_among(state: TableState, kind: Kind, rows: list[Values]) -> list[Checked]:
    """These are the rows that the server lacks, or has differently. A version that the table has already stays."""
    here, own = rows_at(state, kind.name), state.settings.catalog.own
    new: list[Located] = []
    different = []
    try:
        for place, row in enumerate(rows, 1):
            found = here.get(row_id(row.get("id")))
            if found is None and state.game.owns(row):
                new.append((place, row))
            elif found and (kind.name, found["id"]) not in own:
                values = {name: value for name, value in row.items() if name != SECRET}
                if not is_as_shipped(kind, values) and fingerprint(kind, values) != fingerprint(kind, found):
                    different.append(Checked(kind.name, well_formed(kind, values, place), False))
        return [*different, *(checked(state, kind, new) if new else ())]
    except Refusal as refusal:
        raise damaged_at(f"catalog.{kind.name}", explain(refusal)) from None

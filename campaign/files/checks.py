"""Whether what a file holds can be played. A file may have been edited by hand, so nothing in it is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from campaign.core.games import Game
from campaign.files import format as shapes
from rules.catalog.files import importer
from rules.catalog.files.columns import row_id
from rules.catalog.rows import KINDS
from rules.files import damaged
from rules.refusal import Refusal
from sheets.fields import clean
from sheets.models import Sheet, stored
from sheets.settings import Settings
from sheets.words import explain


@contextmanager
def checking(what: str) -> Iterator[None]:
    """Bad data can fail anywhere in the code that reads it, and every such failure is the file's."""
    try:
        yield
    except Refusal as refusal:
        raise (refusal if refusal.code == "damaged_file" else damaged(f"{what}: {explain(refusal)}")) from None
    except Exception as error:
        raise damaged(f"{what}: {error if isinstance(error, msgspec.ValidationError) else repr(error)}") from None


def check_sheet(sheet: Sheet, game: Game, settings: Settings) -> None:
    with checking(f"sheet “{sheet.name}”"):
        kind = game.kind(sheet.kind)
        kind.write(sheet, kind.read(sheet))
        view: dict[str, Any] = stored(kind.view(sheet, settings, trusted=True))
        clean(kind.fields, {name: view[name] for name in kind.fields})


def add_missing_rows(catalog: shapes.Catalog, *, in_use: bool) -> None:
    """Never overwrites one. Unless `in_use`, they come retired, and so work on these sheets alone."""
    if unknown := catalog.keys() - KINDS.keys():
        raise damaged(f"catalog: {min(unknown)}")
    for name, kind in KINDS.items():
        present = set(kind.model._default_manager.values_list("id", flat=True))
        with checking(f"catalog “{name}”"):
            rows = [
                (place, row) for place, row in enumerate(catalog.get(name, ()), 1) if row_id(row["id"]) not in present
            ]
            importer.load(kind, [(place, row | ({} if in_use else {"retired": True})) for place, row in rows])

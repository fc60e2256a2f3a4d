"""The rows that come with Shirma. Each is installed once, so an admin's edit is never overwritten."""

from __future__ import annotations

import tomllib
from importlib.resources import files
from typing import Any

from rules.catalog.models import CatalogRow, Gear, Move

FILES: dict[type[CatalogRow], str] = {Move: "moves.toml", Gear: "gear.toml"}


def shipped(model: type[CatalogRow]) -> dict[str, dict[str, Any]]:
    rows = tomllib.loads(files(__name__).joinpath(FILES[model]).read_text(encoding="utf-8"))
    return {row_id: {"order": 10 * place, **row} for place, (row_id, row) in enumerate(rows.items(), 1)}


def install() -> None:
    for model in FILES:
        present = set(model._default_manager.values_list("id", flat=True))
        for row_id, row in shipped(model).items():
            if row_id not in present:
                model(id=row_id, **row).save()

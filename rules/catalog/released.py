"""A row as any release shipped it is the server's, so a table from an old file gets later corrections."""

from __future__ import annotations

import hashlib
import json
from functools import cache
from importlib.resources import files
from typing import Any

from rules.catalog.rows import KINDS, Kind, Values, defaults_of
from rules.catalog.shipped import shipped


def _own_values(model: Any, row: Values) -> Values:
    """Columns that later releases add hold their defaults, and so do not count. Nor does the place in a list."""
    defaults = defaults_of(model)
    values = {
        name: value.replace("\r\n", "\n").strip() if isinstance(value, str) else value for name, value in row.items()
    }
    return {name: value for name, value in values.items() if name != "order" and value != defaults.get(name)}


def fingerprint(kind: Kind, row: Values) -> str:
    values = _own_values(kind.model, row)
    if isinstance(lines := values.pop(kind.details, None), list) and lines:
        values[kind.details] = [_own_values(kind.detail_model, one) if isinstance(one, dict) else one for one in lines]
    return hashlib.sha256(json.dumps([kind.name, values], sort_keys=True).encode()).hexdigest()[:16]


def shipped_now() -> set[str]:
    return {fingerprint(kind, row) for kind in KINDS.values() for row in shipped(kind.name).values()}


def shipped_before() -> set[str]:
    return set((files(__package__) / "released.txt").read_text(encoding="utf-8").split())


@cache
def _ever_shipped() -> set[str]:
    return shipped_now() | shipped_before()


def is_as_shipped(kind: Kind, row: Values) -> bool:
    return fingerprint(kind, row) in _ever_shipped()

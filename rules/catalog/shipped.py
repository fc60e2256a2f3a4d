"""Each row that comes with Shirma is installed once, so an admin's edit is never overwritten."""

from __future__ import annotations

import tomllib

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from rules.catalog.rows import KINDS, Values

EDITORS = "Catalog editors"


def shipped(kind: str) -> dict[str, Values]:
    rows: dict[str, Values] = {}
    for file in KINDS[kind].shipped:
        rows |= tomllib.loads(file.read_text(encoding="utf-8"))
    return {
        row_id: {"id": row_id, "order": 10 * place, **{name: _trimmed(value) for name, value in row.items()}}
        for place, (row_id, row) in enumerate(rows.items(), 1)
    }


def _trimmed(value: object) -> object:
    """A text of several lines ends in a line break, which a form or an import would drop and call a change."""
    return value.strip() if isinstance(value, str) else value


def install() -> None:
    missing = []
    for kind in KINDS.values():
        present = set(kind.model._default_manager.values_list("id", flat=True))
        missing += [(kind, row) for row_id, row in shipped(kind.name).items() if row_id not in present]
    if not missing and Group.objects.filter(name=EDITORS).exists():
        return
    with transaction.atomic():
        for kind, row in missing:
            kind.save(row)
        create_permissions(apps.get_app_config("catalog"), verbosity=0)
        editors, _created = Group.objects.get_or_create(name=EDITORS)
        editors.permissions.add(*Permission.objects.filter(content_type__app_label="catalog"))

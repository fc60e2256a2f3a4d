"""The admin's page for a kind of rows, which each game's own pages extend."""

from __future__ import annotations

from itertools import count
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_lazy

from rules.catalog.files.admin import FilesAdmin
from rules.catalog.forms import RowForm
from rules.catalog.models import CatalogRow, Gear
from rules.catalog.models.gear import GAMES_WITH_GEAR, GEAR_COLUMNS
from rules.catalog.rows import facts, kind_of
from rules.catalog.shipped import shipped
from rules.text import loosely

NAMES: Any = ["id", ("name_en", "name_ru"), ("text_en", "text_ru")]
LISTING: Any = (gettext_lazy("In lists"), {"fields": [("order", "retired")]})
PREVIEW: Any = (gettext_lazy("As players see it"), {"fields": ["preview"]})


class RowAdmin(FilesAdmin):
    form = RowForm
    search_fields = ["search"]
    actions = ["duplicate", "retire", "bring_back", "restore"]
    save_on_top = True
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 3, "cols": 44})}}

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, loosely(search_term))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["preview", "id"] if obj else ["preview"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=gettext_lazy("in use"), boolean=True, ordering="retired")
    def in_use(self, row: CatalogRow) -> bool:
        return not row.retired

    @admin.display(description=gettext_lazy("preview"))
    def preview(self, row: CatalogRow) -> str:
        if row._state.adding:
            return gettext("Save the row to see it.")
        details = kind_of(type(row)).details
        shown = {"details": getattr(row, details).all()} if details else {"facts": facts(row)}
        return render_to_string("admin/preview.html", {"row": row, **shown})

    @admin.action(description=gettext_lazy("Duplicate"), permissions=["add"])
    def duplicate(self, request: HttpRequest, rows: Any) -> None:
        kind = kind_of(self.model)
        for row in rows:
            values = kind.values(row)
            ids = (f"{row.id[:54]}-{number}" for number in count(2))
            values["id"] = next(one for one in ids if not self.model.objects.filter(id=one).exists())
            for name, suffix in (("name_en", "copy"), ("name_ru", "копия")):
                values[name] = values[name] and f"{values[name][:70]} ({suffix})"
            self.log_addition(request, kind.save(values), gettext("Duplicated from {id}.").format(id=row.id))
        self._done(request, len(rows))

    @admin.action(description=gettext_lazy("Retire"), permissions=["change"])
    def retire(self, request: HttpRequest, rows: Any, retired: bool = True) -> None:
        for row in rows:
            row.retired = retired
            row.save()
            self.log_change(request, row, [{"changed": {"fields": ["retired"]}}])
        self._done(request, len(rows))

    @admin.action(description=gettext_lazy("Bring back from retirement"), permissions=["change"])
    def bring_back(self, request: HttpRequest, rows: Any) -> None:
        self.retire(request, rows, retired=False)

    @admin.action(description=gettext_lazy("Restore the shipped text and rules"), permissions=["change"])
    def restore(self, request: HttpRequest, rows: Any) -> None:
        kind = kind_of(self.model)
        originals = shipped(kind.name)
        known = [row for row in rows if row.id in originals]
        for row in known:
            restored = kind.save(originals[row.id] | {"retired": row.retired})
            self.log_change(request, restored, gettext("Restored as shipped."))
        self._done(request, len(known))
        if others := [row.id for row in rows if row not in known]:
            told = gettext("These did not come with Shirma, and are unchanged: {ids}.").format(ids=", ".join(others))
            self.message_user(request, told, messages.WARNING)

    def _done(self, request: HttpRequest, rows: int) -> None:
        self.message_user(request, gettext("Rows changed: {count}.").format(count=rows))


@admin.register(Gear)
class GearAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "game", "load", "in_use"]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return ["game", *(name for columns in GEAR_COLUMNS for name in columns.filters), "example", "retired"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        by_game = [(GAMES_WITH_GEAR[columns.game], {"fields": columns.layout}) for columns in GEAR_COLUMNS]
        return [(None, {"fields": [*NAMES, "game", "load", "example"]}), *by_game, LISTING, PREVIEW]

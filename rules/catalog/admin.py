"""Each game's admin pages extend this page for a kind of rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, CHANGE
from django.db import models
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_lazy

from rules.catalog.batches import Batch, CatalogChanged
from rules.catalog.files.admin import FilesAdmin, in_words
from rules.catalog.forms import RowForm
from rules.catalog.models import CatalogRow, Gear, ReadyCharacter
from rules.catalog.models.gear import GAMES_WITH_GEAR, GEAR_COLUMNS
from rules.catalog.rows import Values, facts, kind_of
from rules.catalog.shipped import shipped
from rules.text import loosely

NAMES: Any = ["id", ("name_en", "name_ru"), ("text_en", "text_ru")]
LISTING: Any = (gettext_lazy("In lists"), {"fields": [("order", "retired")]})
PREVIEW: Any = (gettext_lazy("As players see it"), {"fields": ["preview"]})
HELD_ITEMS = gettext_lazy(
    "An edit applies to items that are taken from now on. Items that are already held keep their numbers."
)
Rewriting = Callable[[list[Values], dict[str, Values]], Iterator[Values]]  # given the chosen rows, and all by id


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

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *more: Any, **named: Any) -> Any:
        """Django draws no error for a hidden field, such as the id of a line that has been replaced since."""
        lines = (form for inline in context["inline_admin_formsets"] for form in inline.formset.forms)
        if any(field.errors for form in lines for field in form.hidden_fields()):
            cause = gettext("This row was changed after you opened it. Copy what you typed, and open the row again.")
            self.message_user(request, cause, messages.ERROR)
        return super().render_change_form(request, context, *more, **named)

    @admin.display(description=gettext_lazy("in use"), boolean=True, ordering="retired")
    def in_use(self, row: CatalogRow) -> bool:
        return not row.retired

    @admin.display(description=gettext_lazy("preview"))
    def preview(self, row: CatalogRow) -> str:
        if row._state.adding:
            return gettext("Save the row to see it.")
        details = kind_of(type(row)).details
        shown = {"details": getattr(row, details).all()} if details else {"facts": facts(row)}
        return render_to_string("reference/preview.html", {"row": row, **shown})

    @admin.action(description=gettext_lazy("Duplicate"), permissions=["add"])
    def duplicate(self, request: HttpRequest, rows: Any) -> None:
        def copies(chosen: list[Values], current: dict[str, Values]) -> Iterator[Values]:
            taken = set(current)
            for row in chosen:
                ids = (f"{row['id'][:54]}-{number}" for number in count(2))
                copy = row | {"id": next(one for one in ids if one not in taken)}
                taken.add(copy["id"])
                for name, suffix in (("name_en", "copy"), ("name_ru", "копия")):
                    copy[name] = row[name] and f"{row[name][:70]} ({suffix})"
                yield copy

        self._rewrite(request, rows, copies, gettext("Duplicate"), ADDITION)

    @admin.action(description=gettext_lazy("Retire"), permissions=["change"])
    def retire(self, request: HttpRequest, rows: Any, retired: bool = True) -> None:
        history = [{"changed": {"fields": ["retired"]}}]
        self._rewrite(request, rows, lambda chosen, _all: (row | {"retired": retired} for row in chosen), history)

    @admin.action(description=gettext_lazy("Bring back from retirement"), permissions=["change"])
    def bring_back(self, request: HttpRequest, rows: Any) -> None:
        self.retire(request, rows, retired=False)

    @admin.action(description=gettext_lazy("Restore the shipped text and rules"), permissions=["change"])
    def restore(self, request: HttpRequest, rows: Any) -> None:
        originals = shipped(kind_of(self.model).name)

        def restored(chosen: list[Values], current: dict[str, Values]) -> Iterator[Values]:
            return (originals[row["id"]] | {"retired": row["retired"]} for row in chosen if row["id"] in originals)

        self._rewrite(request, rows, restored, gettext("Restored as shipped."))
        if others := [row.id for row in rows if row.id not in originals]:
            told = gettext("These did not come with Shirma, and are unchanged: {ids}.").format(ids=", ".join(others))
            self.message_user(request, told, messages.WARNING)

    def _rewrite(self, request: HttpRequest, rows: Any, change: Rewriting, history: Any, flag: int = CHANGE) -> None:
        """The change is one short write, however many rows are chosen."""
        kind, batch = kind_of(self.model), Batch()
        current = kind.by_id()
        chosen = [current[one] for one in dict.fromkeys(row.id for row in rows)]
        batch.add(kind, list(change(chosen, current)), current)
        try:
            self.save_batch(request, batch, history, flag)
        except CatalogChanged as refusal:
            self.message_user(request, in_words(refusal), messages.ERROR)


@admin.register(Gear)
class GearAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "game", "load", "in_use"]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return ["game", *(name for columns in GEAR_COLUMNS for name in columns.filters), "example", "retired"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        by_game = [(GAMES_WITH_GEAR[columns.game], {"fields": columns.layout}) for columns in GEAR_COLUMNS]
        common = {"description": HELD_ITEMS, "fields": [*NAMES, "game", "load", "price", "example"]}
        return [(None, common), *by_game, LISTING, PREVIEW]


class ReadyCharacterForm(RowForm):
    def clean(self) -> dict[str, Any]:
        values = super().clean() or {}
        typed = ReadyCharacter(game=values.get("game", ""), build=values.get("build", ""))
        if not typed.problems() and (problems := typed.problems(with_catalog=True)):
            raise forms.ValidationError(problems)
        return values


@admin.register(ReadyCharacter)
class ReadyCharacterAdmin(RowAdmin):
    form = ReadyCharacterForm
    list_display = ["id", "name_en", "name_ru", "game", "in_use"]
    list_filter = ["game", "example", "retired"]
    fieldsets = [(None, {"fields": [*NAMES, "game", "portrait", "build", "example"]}), LISTING, PREVIEW]

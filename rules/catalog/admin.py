from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from rules.catalog.models import Gear, Move
from rules.text import fold


class RowAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    search_fields = ["search"]
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 3, "cols": 48})}}

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["id"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Move)
class MoveAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "stat", "retired"]
    list_filter = ["stat", "retired"]
    fieldsets = [
        (None, {"fields": ["id", ("name_en", "name_ru"), ("text_en", "text_ru"), "stat", "order", "retired"]}),
        (_("Outcomes"), {"fields": [("full_en", "full_ru"), ("partial_en", "partial_ru"), ("miss_en", "miss_ru")]}),
    ]


@admin.register(Gear)
class GearAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "game", "load", "example", "retired"]
    list_filter = ["game", "example", "retired"]
    fields = [
        "id",
        ("name_en", "name_ru"),
        ("text_en", "text_ru"),
        "game",
        "load",
        "pack",
        "example",
        "order",
        "retired",
    ]

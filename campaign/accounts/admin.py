from __future__ import annotations

from typing import Any

from axes.models import AccessFailureLog, AccessLog
from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminSplitDateTime
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django.db import models
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.accounts.models import Invitation


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "shown_link", "makes_admin", "expires", "used"]
    fields = ["note", "makes_admin", "expires", "shown_link"]
    readonly_fields = ["shown_link"]
    # The stock widget is two inputs, and its label names neither.
    formfield_overrides = {
        models.DateTimeField: {"widget": AdminSplitDateTime({"aria-label": gettext_lazy("expires")})}
    }

    @admin.display(description=gettext_lazy("link"))
    def shown_link(self, invitation: Invitation) -> str:
        is_good = invitation.pk and invitation.is_good()
        return format_html('<code class="link">{}</code>', invitation.link()) if is_good else "—"

    # Whoever can see an invitation can become an admin by it.
    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


admin.site.unregister([User, Group, AccessLog, AccessFailureLog])  # those two logs are switched off


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    """Shirma sends no mail, and rights come only by a group, so the rest of the stock form is left out."""

    fieldsets = [
        (None, {"fields": ["username", "password"]}),
        (gettext_lazy("Permissions"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]
    list_display = ["username", "is_active", "is_staff", "is_superuser", "last_login"]
    filter_horizontal = []
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}


@admin.register(Group)
class RightsAdmin(GroupAdmin):
    filter_horizontal = []


# Django's Russian puts a model's name into these without declining it. Listed here, they get our own wording.
REWORDED = (
    gettext_noop("Add %s"),
    gettext_noop("Add %(name)s"),
    gettext_noop("Change %s"),
    gettext_noop("Select %s to change"),
    gettext_noop("Add another %(verbose_name)s"),
    gettext_noop("The {name} “{obj}” was added successfully."),
    gettext_noop("The {name} “{obj}” was changed successfully."),
)

from __future__ import annotations

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import Invitation


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "shown_link", "makes_admin", "expires", "used"]
    fields = ["note", "makes_admin", "expires", "shown_link"]
    readonly_fields = ["shown_link"]

    @admin.display(description=_("link"))
    def shown_link(self, invitation: Invitation) -> str:
        return invitation.link() if invitation.pk and invitation.is_good() else "—"

    # Whoever can see an invitation can become an admin by it.
    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

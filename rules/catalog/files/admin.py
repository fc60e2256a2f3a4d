"""Export and import on a catalog's page in the admin."""

from __future__ import annotations

import base64
import binascii
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from rules.catalog.files import importer
from rules.catalog.rows import kind_of
from rules.files import check_size
from rules.refusal import Phrase, Refusal


class FilesAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    change_list_template = "admin/catalog_list.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("file/export.<slug:file_format>", view(self.export)),
            path("file/import", view(self.bring_in)),
            *super().get_urls(),
        ]

    def export(self, request: HttpRequest, file_format: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if file_format not in importer.FORMATS:
            raise Http404
        kind = kind_of(self.model)
        headers = {"Content-Disposition": f'attachment; filename="{kind.name}.{file_format}"'}
        return HttpResponse(
            importer.export(kind, file_format), content_type="application/octet-stream", headers=headers
        )

    def bring_in(self, request: HttpRequest) -> HttpResponse:
        """The upload is previewed, and travels back in the form to be confirmed."""
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        context: dict[str, Any] = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": _("Import from a file"),
        }
        try:
            if upload := request.FILES.get("file"):
                check_size(upload.size or 0, importer.MAX_MEGABYTES)
                name, data = upload.name or "", upload.read()
                context |= {
                    "planned": self._load(name, data, dry_run=True),
                    "name": name,
                    "data": base64.b64encode(data).decode(),
                }
            elif request.method == "POST":
                planned = self._load(
                    request.POST.get("name", ""), base64.b64decode(request.POST.get("data", "")), dry_run=False
                )
                for row in self.model.objects.filter(id__in=[one.id for one in planned]):
                    self.log_change(request, row, _("Import from a file"))
                self.message_user(request, _("Rows changed: {count}.").format(count=len(planned)))
                return redirect(f"admin:catalog_{self.opts.model_name}_changelist")
        except binascii.Error:
            context["cause"] = _("This request could not be read.")
        except Refusal as refusal:
            values = {name: _(value) if isinstance(value, Phrase) else value for name, value in refusal.values.items()}
            context["cause"] = _(refusal.template).format(**values)
        return render(request, "admin/catalog_import.html", context)

    def _load(self, name: str, data: bytes, *, dry_run: bool) -> list[importer.Planned]:
        kind = kind_of(self.model)
        return importer.load(kind, importer.read(kind, name, data), dry_run=dry_run)

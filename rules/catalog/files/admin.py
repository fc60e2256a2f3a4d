"""A catalog's page in the admin exports and imports it."""

from __future__ import annotations

import base64
import binascii
from typing import Any, NamedTuple

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.catalog.batches import Batch, CatalogChanged
from rules.catalog.files import importer
from rules.catalog.models import Revision
from rules.catalog.rows import kind_of
from rules.encodings import TwoReadings
from rules.files import check_size
from rules.refusal import Phrase, Refusal

LOGGED_AT_ONCE = 200
ENCODINGS = {
    "windows-1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "windows-1252": gettext_lazy("Western European (Windows-1252)"),
    "windows-1250": gettext_lazy("Central European (Windows-1250)"),
    "mac-roman": gettext_lazy("Western European (Mac)"),
    "mac-cyrillic": gettext_lazy("Cyrillic (Mac)"),
    "cp866": gettext_lazy("Cyrillic (DOS)"),
    "koi8-r": gettext_lazy("Cyrillic (KOI8-R)"),
}


class Upload(NamedTuple):
    name: str
    data: bytes
    encoding: str  # if a person has named one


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
            if request.method == "POST":
                upload = _upload(request)
                context |= {"name": upload.name, "data": base64.b64encode(upload.data).decode()}
                is_text = not upload.name.lower().endswith(".xlsx")
                context |= {"encoding": upload.encoding, "encodings": ENCODINGS if is_text else {}}
                kind, batch = kind_of(self.model), Batch()
                rows = importer.read(kind, *upload)
                planned = importer.plan(kind, rows, batch)
                if "file" not in request.FILES and "preview" not in request.POST:
                    try:
                        return self._apply(request, planned, batch)
                    except CatalogChanged:
                        context["is_outdated"] = True
                        if batch.stamp != Revision.current():
                            planned = importer.load(kind, rows, dry_run=True)
                context |= {"planned": planned, "promise": importer.digest(planned)}
        except binascii.Error:
            context["cause"] = _("This request could not be read.")
        except TwoReadings as question:
            samples = [(name, ENCODINGS[name], line) for name, line in question.samples.items()]
            context |= {"question": in_words(question), "samples": samples}
        except Refusal as refusal:
            context["cause"] = in_words(refusal)
        return render(request, "admin/catalog_import.html", context)

    def _apply(self, request: HttpRequest, planned: list[importer.Planned], batch: Batch) -> HttpResponse:
        promise = request.POST.get("promise")
        if planned and promise and promise != importer.digest(planned):
            raise CatalogChanged
        self.save_batch(request, batch, _("Import from a file"))
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def save_batch(self, request: HttpRequest, batch: Batch, history: Any, flag: int = CHANGE) -> None:
        """The rows are saved with `history` in the history of each, and a message says how many there were."""
        batch.save()
        kind = kind_of(self.model)
        rows = list(batch.rows.get(kind.name, {}).values())
        for start in range(0, len(rows), LOGGED_AT_ONCE):
            some: Any = [kind.build(row) for row in rows[start : start + LOGGED_AT_ONCE]]
            LogEntry.objects.log_actions(request.user.pk or 0, some, flag, history)
        self.message_user(request, _("Rows changed: {count}.").format(count=len(rows)))


def in_words(refusal: Refusal) -> str:
    values = {name: _(value) if isinstance(value, Phrase) else value for name, value in refusal.values.items()}
    return _(refusal.template).format(**values)


def _upload(request: HttpRequest) -> Upload:
    encoding = request.POST.get("encoding", "")
    if file := request.FILES.get("file"):
        check_size(file.size or 0, importer.MAX_MEGABYTES)
        return Upload(file.name or "", file.read(), encoding)
    return Upload(request.POST.get("name", ""), base64.b64decode(request.POST.get("data", "")), encoding)

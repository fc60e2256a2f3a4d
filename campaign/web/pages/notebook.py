"""The notebook's pages are downloaded, and a text is previewed with its links."""

from __future__ import annotations

import tempfile

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.actions.note_links import Links
from campaign.core.state import TableState
from campaign.engine.actions import SEATED
from campaign.models import Seat
from campaign.packs.markdown_files import as_markdown, as_zip, file_name
from campaign.web.access import seated
from campaign.web.pages.files import as_download, as_file
from sheets.fields import MAX_POST, number_in


def _links(seat: Seat) -> Links:
    state = TableState(seat.table)
    return Links(state, state.viewer(seat))


@require_safe
@seated(*SEATED)
def download(request: HttpRequest, seat: Seat, extension: str) -> HttpResponse:
    links = _links(seat)
    if extension == "md" and (page := links.notebook.get(number_in(request.GET.get("page")), links.viewer)):
        name = file_name(page, links)
        return HttpResponse(as_markdown(page, links, name), headers=as_file(f"{name}.md"))
    if extension != "zip":
        raise Http404
    file = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    as_zip(list(links.notebook.read_by(links.viewer)), links, file)
    return as_download(file, f"{seat.table.name}.zip")


@require_POST
@seated(*SEATED)
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    return HttpResponse(_links(seat).html(request.POST.get("text", "")[: 2 * MAX_POST]))

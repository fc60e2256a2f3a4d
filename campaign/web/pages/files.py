"""These pages download and upload files, and end a table."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from campaign.core.links import seat_page
from campaign.core.state import TableState
from campaign.engine.actions import GM, SEATED
from campaign.engine.perform import perform
from campaign.files import exports
from campaign.files import format as shapes
from campaign.files.scenes import export_scenes
from campaign.files.table_import import import_table
from campaign.models import Seat
from campaign.web.access import seated
from campaign.web.errors import json_answer, refuse
from rules.files import check_size, json_bytes
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fields import number_in


def as_file(name: str) -> dict[str, str]:
    safe = "".join(letter if letter.isalnum() or letter in " .-" else "_" for letter in name)
    return {
        "Content-Disposition": content_disposition_header(True, safe) or "",
        "Content-Type": "application/octet-stream",
    }


def uploaded(request: HttpRequest, megabytes: int) -> bytes:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refusal("empty_file", Phrase("This file is empty."))
    check_size(upload.size or 0, megabytes)
    return bytes(upload.read())


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(256 * 1024):
            yield chunk


def streamed(file: IO[bytes], headers: dict[str, str]) -> HttpResponse:
    """`file` is a temporary file that has just been written."""
    headers = headers | {"Content-Length": str(file.tell())}
    return StreamingHttpResponse(_chunks(file), headers=headers)  # type: ignore[return-value]


def as_download(file: IO[bytes], name: str) -> HttpResponse:
    return streamed(file, as_file(name))


@contextmanager
def _progress(key: str) -> Iterator[exports.Progress]:
    """Progress is kept in the cache, since another worker may be the one that is asked for the bar."""
    try:
        yield lambda done, total: cache.set(key, {"done": done, "total": total})
    finally:
        cache.delete(key)


def _bar(key: str) -> HttpResponse:
    return json_answer(cache.get(key, {}))


@require_safe
@seated(*GM)
def export_table(request: HttpRequest, seat: Seat) -> HttpResponse:
    key = f"export-{seat.table_id}"
    if "progress" in request.GET:
        return _bar(key)
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with _progress(key) as progress:
        exports.export_table(seat.table_id, file, progress)
    return as_download(file, f"{seat.table.name}.shirma.json")


@login_required(redirect_field_name=None)
def bring_table(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    key = f"import-{user.pk}"
    if request.method != "POST":
        return _bar(key)
    try:
        with _progress(key) as progress:
            return redirect(seat_page(import_table(uploaded(request, shapes.MAX_TABLE_MEGABYTES), user, progress)))
    except Refusal as refusal:
        return refuse(request, refusal)


@require_safe
@seated(*SEATED)
def export_log(request: HttpRequest, seat: Seat, extension: str) -> HttpResponse:
    write = {"md": exports.log_as_markdown, "csv": exports.log_as_csv}.get(extension)
    if write is None:
        raise Http404
    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.writelines(write(seat.table, TableState(seat.table).viewer(seat)))
    return as_download(file, f"{seat.table.name}.{extension}")


@require_safe
@seated(*SEATED)
def export_character(request: HttpRequest, seat: Seat, sheet: int) -> HttpResponse:
    state = TableState(seat.table)
    found = next((one for one in state.sheets if one.number == sheet and state.viewer(seat).controls(one)), None)
    if found is None:
        raise Http404
    return HttpResponse(
        exports.export_character(state, found, for_a_gm=seat.is_gm), headers=as_file(f"{found.name}.character.json")
    )


@require_POST
@seated(*GM)
def bring_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        file = json_bytes(uploaded(request, shapes.MAX_CHARACTER_MEGABYTES)).decode()
        done = perform(seat, "sheet.import", {"file": file})
    except Refusal as refusal:
        return refuse(request, refusal)
    return redirect(f"{seat_page(seat)}?sheet={done.entry.sheet}&tab=play")


def give_scenes(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_gm:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))
    only = number_in(request.GET["scene"]) or 0 if "scene" in request.GET else None
    return HttpResponse(export_scenes(TableState(seat.table), only), headers=as_file(f"{seat.table.name}.scenes.json"))

"""Refusals and failures are answered with a page for people, and with JSON for scripts."""

from __future__ import annotations

import sys
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language

from campaign.core.failures import DAMAGE_FOUND, Damaged, DiskFull, refusal_for
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.words import explain


class TooLarge(Refusal):
    status = 413

    def __init__(self, limit: int | None) -> None:
        super().__init__("too_large", Phrase("This request is larger than {limit} MB."), limit=(limit or 0) // 2**20)


def json_answer(answer: dict[str, Any], status: int = 200) -> HttpResponse:
    body = msgspec.json.encode(answer, enc_hook=str.__str__)  # drawn HTML is a subclass of str
    return HttpResponse(body, content_type="application/json", status=status)


class Failure(Refusal):
    """The action may have happened all the same."""

    status = 500


class NoDatabase(Failure):
    status = 503


def as_json(refusal: Refusal) -> dict[str, Any]:
    return {"error": {"code": refusal.code, "message": explain(refusal), **refusal.for_the_page}}


def json_refusal(refusal: Refusal, status: int | None = None) -> HttpResponse:
    response = json_answer(as_json(refusal), status or refusal.status)
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def refuse(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    if _wants_json(request):
        return json_refusal(refusal, status)
    template = "parts/refusal.html" if getattr(request, "htmx", False) else "error.html"
    context = {"cause": explain(refusal), **_way_back(request, refusal)}
    return render(request, template, context, status=status or refusal.status)


def _way_back(request: HttpRequest, refusal: Refusal) -> dict[str, Any]:
    table_id = request.resolver_match.kwargs.get("table_id") if request.resolver_match else None
    if table_id is None or refusal.status != 401:
        return {"table_id": table_id}
    if request.user.is_authenticated:
        return {}
    return {"come_back_to": request.get_full_path() if request.method == "GET" else f"/t/{table_id}/"}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return refuse(request, TooLarge(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
    if isinstance(exception, TooManyFilesSent):
        cause = Phrase("Send {limit} files at most. Put more into one zip.")
        return refuse(request, Refusal("too_many", cause, limit=settings.DATA_UPLOAD_MAX_NUMBER_FILES), 413)
    return refuse(request, Refusal("bad_request", Phrase("This request could not be read.")), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Forbidden("not_allowed", Phrase("This is not yours to see or change.")))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = Phrase("This page is out of date, or cookies are blocked. Reload it and try again.")
    return refuse(request, Forbidden("stale_page", cause))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("not_found", Phrase("There is nothing at this address.")), 404)


def failure_as_refusal(error: BaseException | None) -> Refusal:
    refusal = refusal_for(error)
    if isinstance(refusal, Damaged):
        DAMAGE_FOUND.set()
    if isinstance(refusal, Damaged | DiskFull):
        return refusal
    if isinstance(error, OperationalError):
        return NoDatabase("no_database", Phrase("The database does not answer. Try again in a moment."))
    return Failure("server_error", Phrase("Something broke on the server. Try again in a moment."))


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse_unread(request, failure_as_refusal(sys.exception()))


def refuse_unread(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The answer uses neither the request's account nor its session, which would need the database."""
    if _wants_json(request):
        return json_refusal(refusal)
    context = {"cause": explain(refusal), "LANGUAGE_CODE": get_language()}
    template = "parts/refusal.html" if request.headers.get("HX-Request") else "error.html"
    return HttpResponse(render_to_string(template, context), status=refusal.status)

from __future__ import annotations

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from campaign.core.failures import DAMAGE_FOUND, refusal_for
from campaign.live.change_signals import layer_answers
from campaign.models import Table


def _trouble() -> str:
    if DAMAGE_FOUND.is_set():
        return "The database is damaged. `shirma doctor` names the backup to restore."
    try:
        Table.objects.exists()
    except DatabaseError as error:
        return str(refusal_for(error) or "The database does not answer.")
    return "" if layer_answers() else "The channel layer does not answer."


def healthz(request: HttpRequest) -> HttpResponse:
    trouble = _trouble()
    return HttpResponse(trouble or "ok", content_type="text/plain", status=503 if trouble else 200)

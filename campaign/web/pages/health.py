from __future__ import annotations

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from campaign.live.hints import layer_answers
from campaign.models import Table


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", content_type="text/plain", status=503)
    if not layer_answers():
        return HttpResponse("The channel layer does not answer.", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")

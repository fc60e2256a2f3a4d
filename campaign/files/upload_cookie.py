"""A signed cookie lets an account's browser send a table's large file.

A body arrives before Django can look up its sender. Without the cookie, a stranger could fill the disk with uploads.
"""

from __future__ import annotations

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "may-import"
PATH = "/tables/import"


def give_permit(response: HttpResponse) -> None:
    response.set_signed_cookie(
        COOKIE,
        "yes",
        max_age=settings.COOKIE_AGE,
        path=PATH,
        secure=settings.SHIRMA_HTTPS,
        httponly=True,
        samesite="Lax",
    )


def has_permit(request: HttpRequest) -> bool:
    return request.path == PATH and bool(request.get_signed_cookie(COOKIE, default=None))

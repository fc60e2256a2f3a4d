"""An account signs in under its name in any letter case."""

from __future__ import annotations

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from campaign.core.account_names import account_named
from rules.text import fold


class AnyCaseBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **rest: Any
    ) -> User | None:
        account = account_named(username or "")
        return super().authenticate(request, account.username if account else username, password, **rest)


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling of a name shares one count of failures."""
    return fold(str((credentials or request.POST).get("username", "")))[:150]

"""Account names match in any letter case, since phones capitalise them."""

from __future__ import annotations

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from rules.text import fold


def account_named(name: str) -> User | None:
    # Compared here because SQLite knows letter case for ASCII only.
    names = [one for one in User.objects.values_list("username", flat=True) if fold(one) == fold(name)]
    return User.objects.get(username=name if name in names else names[0]) if names else None


class AnyCaseBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **rest: Any
    ) -> User | None:
        account = account_named(username or "")
        return super().authenticate(request, account.username if account else username, password, **rest)


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling of a name shares one count of failures."""
    return fold(str((credentials or request.POST).get("username", "")))[:150]

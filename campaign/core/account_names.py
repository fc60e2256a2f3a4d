"""Account names match in any letter case, since phones capitalise them."""

from __future__ import annotations

from django.contrib.auth.models import User

from rules.text import fold


def account_named(name: str) -> User | None:
    # Compared here because SQLite knows letter case for ASCII only.
    names = [one for one in User.objects.values_list("username", flat=True) if fold(one) == fold(name)]
    return User.objects.get(username=name if name in names else names[0]) if names else None

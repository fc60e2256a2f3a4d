"""A table's feed may go to a Discord webhook."""

from __future__ import annotations

import re

from campaign.notices.channels import http
from campaign.notices.channels.outgoing import GoneError, Parcel, cut, without_pings
from campaign.prose.forums import escape_markdown

HOSTS = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
LONGEST = 2000
NO_PREVIEWS = 4  # one of a message's flags


def is_a_webhook(address: str) -> bool:
    has_the_path = re.fullmatch(
        r"https?://[^/]+/api/(?:v[0-9]+/)?webhooks/[0-9]+/[\w-]+(?:\?thread_id=[0-9]+)?", address
    )
    return bool(has_the_path) and http.is_allowed(address, HOSTS)


def as_posted(text: str) -> str:
    return without_pings(escape_markdown(text))


def send(parcel: Parcel) -> None:
    if not is_a_webhook(parcel.address):
        raise GoneError("The webhook's host is not among those allowed")
    text = cut(as_posted("\n".join(filter(None, (parcel.subject, parcel.text)))), LONGEST)
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": NO_PREVIEWS}
    # Without `wait`, Discord says yes before it knows.
    response = http.post(f"{parcel.address}{'&' if '?' in parcel.address else '?'}wait=true", json=message)
    if response.status_code in (401, 404):
        raise GoneError(f"HTTP {response.status_code}")
    # Only Discord's own refusals have a code. One such is 220001, for a forum's channel with no thread.
    if response.status_code in (400, 403) and isinstance(code := http.json_of(response).get("code"), int):
        raise GoneError(f"HTTP {response.status_code}, code {code}")
    if not response.is_success:
        raise http.failure_of(response, http.json_of(response).get("retry_after"))

"""Shirma makes its own keys for Web Push the first time that a browser asks for them."""

from __future__ import annotations

import base64
import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from campaign.engine.perform import writing
from campaign.notices.channels import http
from campaign.notices.channels.outgoing import GoneError, Parcel, cut
from campaign.notices.host_values import host_value
from campaign.notices.models import HostValue

SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    ".push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
)
KEPT_FOR = 3 * 24 * 3600  # by the push service, while the phone is off
LONGEST = 900  # a message holds under 4,000 bytes, and a character may take three
KEYS = "push keys"


def server_keys() -> dict[str, str]:
    if (keys := host_value(KEYS)) is None:
        from webpush.vapid import VAPID

        private, public, for_browsers = VAPID.generate_keys()
        made = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
        with writing():
            keys = HostValue.objects.get_or_create(name=KEYS, defaults={"value": made})[0].value
    return dict(keys)


def is_a_service(endpoint: str) -> bool:
    return http.is_allowed(endpoint, SERVICES)


def are_a_browsers(keys: Mapping[str, str]) -> bool:
    from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey

    try:
        point, secret = (base64.urlsafe_b64decode(keys[name] + "==") for name in ("p256dh", "auth"))
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
    except ValueError:
        return False
    return len(secret) == 16


class _Origin(NamedTuple):
    """The library would leave the port out of the token's audience."""

    scheme: str
    host: str


def _request(parcel: Parcel) -> dict[str, Any]:
    from webpush import WebPush, WebPushSubscription

    keys, endpoint = server_keys(), urlsplit(parcel.address)
    sender = WebPush(keys["private"].encode(), keys["public"].encode(), settings.SHIRMA_CONTACT, ttl=KEPT_FOR)
    shown = {
        "title": cut(parcel.subject, 120),
        "body": cut(parcel.text, LONGEST),
        "url": parcel.link,
        "tag": parcel.tag,
    }
    browser = WebPushSubscription.model_validate({"endpoint": parcel.address, "keys": dict(parcel.keys)})
    browser.endpoint = _Origin(endpoint.scheme, endpoint.netloc.removesuffix(":443"))
    message = sender.get(json.dumps(shown, ensure_ascii=False), browser)
    # A dozing phone holds back a message of lesser urgency.
    headers = {**message.headers, "content-type": "application/octet-stream", "urgency": "high"}
    return {"content": message.encrypted, "headers": headers}


def send(parcel: Parcel) -> None:
    if not is_a_service(parcel.address):
        raise GoneError("The push service is not among those allowed")
    response = http.post(parcel.address, **_request(parcel))
    if response.status_code in (403, 404, 410):  # 403 is for a key that the service will never accept.
        raise GoneError(f"HTTP {response.status_code}")
    if not response.is_success:
        raise http.failure_of(response)

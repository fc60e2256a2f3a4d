import os

import pytest

from campaign.notices.channels import discord, http
from campaign.notices.channels import push as channel
from campaign.notices.channels.outgoing import NotSentError
from campaign.notices.models import Subscription
from tests import dom
from tests.running import free_port


def test_a_turn_is_pushed_and_opens_the_page_at_it(gm, ann, push, send):
    key = ann.post("notices/key").json()["key"]
    push.link(ann)
    push.link(ann)
    gm.do("tarawa.turn.open", text="Рампа падает. " * 400)
    send()
    (notice,) = push.notices
    assert (notice["title"], notice["url"]) == ("Red Beach", f"{ann.base}?tab=game&sheet={ann.sheet}")
    assert "Рампа падает." in notice["body"] and push.senders_key.rstrip("=") == key.rstrip("=")


def test_the_longest_burst_fits_one_message(gm, ann, push, send):
    push.link(ann)
    for letter in '語😀\\"ы漢字':
        gm.do("log.say", text=letter * 400, to=[ann.sheet])
    send()
    assert len(push.notices) == 1


def test_a_test_can_be_sent_but_not_for_ever_nor_to_another(ann, bob, push, send):
    push.link(ann)
    (subscription,) = dom.values(ann.page("notices"), "[name=subscription]", "value")
    for deed in ("test", "unlink"):
        bob.post("notices", do=deed, subscription=subscription)
    statuses = [ann.post("notices", do="test", subscription=subscription).status_code for _ in range(11)]
    send()
    assert (statuses[-2:], len(push.notices), push.notices[0]["body"]) == (
        [302, 429],
        10,
        "This is a test. Notices work.",
    )


@pytest.mark.parametrize("status", [403, 404, 410])
def test_a_dead_subscription_is_dropped_and_its_owner_told(gm, ann, push, send, status):
    push.link(ann)
    push.failures.append((status, {}))
    gm.do("tarawa.turn.open")
    send()
    send(hours=1)
    assert (push.requests, "no longer reach" in ann.page()) == (1, True)


def test_a_renewed_subscription_takes_the_old_ones_place(gm, ann, push, send, stranger):
    push.link(ann)
    old = {"old_endpoint": push.endpoint, "old_auth": push.keys["auth"]}
    push.failures.append((410, {}))
    gm.do("log.say", text="Lost", to=[ann.sheet])
    send()
    new = {"endpoint": f"{push.url}/push/renewed", **push.keys}
    attempts = (new | old | {"old_auth": "a guess"}, new | old | {"endpoint": "https://example.org/x"}, new | old)
    assert [stranger.post("/notices/renew", form).status_code for form in attempts] == [403, 422, 204]
    gm.do("log.say", text="Found", to=[ann.sheet])
    send()
    assert (Subscription.objects.get().address, "Found" in push.notices[-1]["body"]) == (new["endpoint"], True)


@pytest.mark.parametrize("proxy", ["socks://127.0.0.1:{port}", "gopher://127.0.0.1:{port}"])
def test_a_proxy_that_does_not_work_is_a_plain_failure(push, monkeypatch, proxy):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ALL_PROXY", proxy.format(port=free_port()))
    monkeypatch.setattr(http, "_client", http._client.__wrapped__)
    with pytest.raises(NotSentError, match="No answer" if proxy.startswith("socks") else "ALL_PROXY"):
        http.post(push.endpoint)


def test_retry_after_is_obeyed_and_no_redirect_is_followed(gm, ann, push, send):
    push.link(ann)
    push.failures += [(429, {}, {"Retry-After": "120"}), (307, {}, {"Location": f"{push.url}/elsewhere"})]
    gm.do("tarawa.turn.open")
    send()
    send(seconds=100)
    assert push.requests == 1
    send(seconds=20)
    assert (push.requests, push.notices) == (2, [])
    send(seconds=20)
    assert len(push.notices) == 1


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://jmt17.google.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_browsers_own_services_are_allowed(address, is_allowed):
    assert channel.is_a_service(address) is is_allowed


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("https://discord.com/api/webhooks/1/a-b_c", True),
        ("https://discord.com/api/v10/webhooks/1/a?thread_id=2", True),
        ("https://discord.com/api/users/1/a", False),
        ("https://discord.com.example.org/api/webhooks/1/a", False),
    ],
)
def test_only_discords_own_webhooks_are_allowed(address, is_allowed):
    assert discord.is_a_webhook(address) is is_allowed


def test_an_unlisted_service_and_bad_keys_are_refused(gm, ann, push, send, settings):
    assert ann.post("notices", do="push", endpoint=push.endpoint, p256dh="ы", auth="b").status_code == 422
    push.link(ann)
    settings.SHIRMA_PUSH_HOSTS = []
    assert ann.post("notices", do="push", endpoint=push.endpoint, **push.keys).status_code == 422
    gm.do("tarawa.turn.open")
    send()
    assert push.requests == 0

"""Every route is tried by a stranger, a player of another table and a player of this one."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from campaign.models import Seat
from tests.cast import browser, new_gm, snapshot

PLAYER_ROUTES = {
    "",
    "update",
    "log",
    *("rules", "propose", "catalog-form"),
    "dice",
    "leave",
    *("notices", "notices/key", "my-link"),
    *("chronicle", "chronicle.<slug:markup>", "chronicle/contents", "chronicle/post", "chronicle/edit"),
    *("chronicle/people", "chronicle/read", "chronicle/preview", "pictures", "pictures/<int:picture>"),
    *("log.<slug:extension>", "notebook.<slug:extension>", "notebook-preview", "session.ics"),
    "character/<int:sheet>",
    "do/command",
    "preview/command",
    "do/<str:action>",
    "preview/<str:action>",
}
SEAT = "t/<int:table_id>/<int:number>/"
FOR_ANYONE = {
    "",
    "login",
    "logout",
    "language",
    "healthz",
    "paste",
    "notices.js",
    "notices/renew",
    "manual/<path:name>",
    "reset",
    "reset/<slug:uidb64>/<slug:token>",
}
BY_TOKEN = (
    {f"{start}/<slug:token>" for start in ("j", "s", "r", "welcome", "back", "confirm", "stop")}
    | {f"c/<slug:token>/{rest}" for rest in ("", "chronicle.<slug:markup>", "pictures/<int:picture>")}
    | {"j/<slug:token>/portraits/<int:ready>"}
)


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver) and pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def address(route, seat):
    values = {
        "table_id": seat.table_id,
        "number": seat.number,
        "action": "day.next",
        "name": "roster",
        "token": "x" * 24,
    }
    return "/" + re.sub(r"<\w+:(\w+)>", lambda found: str(values.get(found[1], seat.number)), route)


def statuses(client, path):
    return {client.get(path).status_code, client.post(path).status_code} - {405}


@pytest.fixture
def outsider(db):
    """Sits at another table under the same seat number, and has renamed his cookie for this one."""
    return new_gm().add_player("Zed")


@pytest.mark.parametrize("route", [route for route in routes() if route.startswith(SEAT)])
def test_routes_under_a_seat(route, gm, ann, bob, outsider, stranger):
    for seat in (gm.seat, ann.seat):
        outsider.client.cookies[f"seat-{seat.table_id}-{seat.number}"] = outsider.seat.token
        bob.client.cookies[f"seat-{seat.table_id}-{seat.number}"] = bob.seat.token
    before = snapshot(gm.seat.table_id)
    for client in (stranger, outsider.client, bob.client):
        assert statuses(client, address(route, gm.seat)) == statuses(client, address(route, ann.seat)) == {403}
    if route.removeprefix(SEAT) not in PLAYER_ROUTES or "action" in route:
        assert statuses(ann.client, address(route, ann.seat)) == {403}
    assert snapshot(gm.seat.table_id) == before


@pytest.mark.parametrize("route", [route for route in routes() if not route.startswith(SEAT)])
def test_other_routes(route, gm, ann, outsider, stranger):
    for client in (stranger, outsider.client, ann.client):
        path = address(route, gm.seat)
        if route in FOR_ANYONE:
            assert (b"Red Beach" in client.get(path).content) == (route == "" and client is not stranger)
        elif route in BY_TOKEN:
            assert statuses(client, path) == {404}
        elif route.startswith("api/"):
            assert statuses(client, path) == {401}
        elif route == "t/<int:table_id>/":
            assert client.get(path).get("Location") == (ann.base if client is ann.client else None)
        elif route == "t/<int:table_id>/post/<int:seq>":
            assert client.get(path).status_code == (302 if client is ann.client else 403)
        else:
            assert "login" in client.post(path)["Location"]


@pytest.mark.parametrize("action", ["tarawa.reroll", "tarawa.lift", "style.reroll"])
def test_nobody_changes_anothers_roll(gm, ann, action):
    bob = gm.add_player("Bob", luck=3)
    for one in (ann, bob):
        gm.do("style.award", sheet=one.sheet)
    luck = bob.do("tarawa.luck", purpose="effect", dice=[10])
    assert "not your character" in ann.refused(action, 403, entry=luck["seq"])


@pytest.mark.parametrize("action", ["seat.revoke", "seat.remove"])
@pytest.mark.parametrize("tap", ["dice.roll", "command"])
def test_a_socket_that_is_still_open_cannot_act_for_a_seat_that_is_gone(gm, ann, action, tap):
    assert "seq" in ann.send_frame(tap, {"formula": "d6"})
    gm.do(action, seat=ann.seat.number)
    assert ann.send_frame(tap, {"formula": "d6"})["error"]["code"] == "bad_token"


def test_a_page_cannot_be_made_to_act_from_another_site(ann):
    victim = browser(enforce_csrf_checks=True)
    victim.cookies = ann.client.cookies
    assert victim.post(f"{ann.base}do/dice.roll", {"formula": "d6"}).status_code == 403


def test_a_newcomer_who_waits_sees_nothing(gm, ann, stranger):
    gm.do("table.set", joining="admit")
    ann.do("log.say", text="zebra")
    page = stranger.post(f"/j/{gm.seat.table.join_token}", {"name": "Cy"}, follow=True)
    seat = Seat.objects.get(name="Cy")
    assert b"zebra" not in page.content
    assert stranger.get(f"/t/{seat.table_id}/{seat.number}/update").status_code == 403
    assert browser().get("/api/v1/log", headers={"authorization": f"Bearer {seat.token}"}).status_code == 403
    assert "Cy" not in str(ann.log())


@pytest.mark.parametrize(("host", "status"), [("evil.example", 400), ("192.168.1.20:8000", 200), ("[::1]:80", 200)])
def test_host_names(stranger, host, status):
    assert stranger.get("/", headers={"host": host}).status_code == status

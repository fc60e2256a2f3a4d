"""Every route and action against a stranger, a player of another table and a player of this one."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from campaign.core.games import GAMES
from campaign.engine.actions import ACTIONS
from campaign.models import Seat
from tests.cast import browser, new_gm, snapshot

# Named here, not read from the actions, so that a slip in one of them fails a test.
PLAYERS_MAY = {
    *("dice.roll", "log.say", "sheet.set", "sheet.adjust", "style.give", "style.reroll"),
    *("story.post", "story.edit", "sheet.last_words", "seat.rename"),
    *("tarawa.roll", "tarawa.luck", "tarawa.reroll", "tarawa.lift", "tarawa.spend", "tarawa.burn"),
    *("tarawa.exert", "tarawa.push_on", "tarawa.steel", "tarawa.suppress", "tarawa.adrenaline", "tarawa.give_luck"),
    *("gear.add", "gear.edit", "gear.pick", "gear.remove", "gear.give", "tarawa.pack"),
    *("tarawa.turn.answer", "tarawa.turn.post", "tarawa.turn.tank", "tarawa.take_pass", "tarawa.order"),
    *("tarawa.question.ask", "tarawa.question.agree", "tarawa.question.drop"),
    *("road.move", "road.help", "road.hinder", "road.reroll", "road.boost", "road.confirm", "road.box"),
    *("road.reload", "road.ammo", "road.ask", "road.trap.set", "road.trap.remove", "road.downed", "road.board"),
    *("road.patch_up", "road.steer", "gear.take", "log.take_back", "roll.drop"),
    *("fallout.test", "fallout.spend", "fallout.burn", "fallout.load_check", "fallout.count", "fallout.damage"),
    *("fallout.attack", "fallout.step", "fallout.reload", "fallout.equip", "fallout.heal", "fallout.end_turn"),
    *("fallout.train", "fallout.amend", "sheet.build", "sheet.take"),
    *("fallout.propose", "fallout.agree", "fallout.decline", "fallout.demand_reroll"),
}
PLAYER_ROUTES = {
    "",
    "update",
    "log",
    "rules",
    "dice",
    "leave",
    *("notices", "notices/key", "my-link"),
    *("chronicle", "chronicle.<slug:markup>", "chronicle/contents", "chronicle/post", "chronicle/edit"),
    *("chronicle/people", "chronicle/read", "chronicle/preview", "pictures", "pictures/<int:picture>"),
    "log.<slug:extension>",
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
    "manual/<path:name>",
    "reset",
    "reset/<slug:uidb64>/<slug:token>",
}
BY_TOKEN = (
    {f"{start}/<slug:token>" for start in ("j", "s", "welcome", "back", "confirm", "stop")}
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


def sample(field):
    """A well-formed value, so that a refusal is about who asks."""
    return (
        next(iter(field.options))
        if field.shape == "choice"
        else {"whole": 1, "text": "d6", "prose": "x", "number": 1, "flag": True}[field.shape]
    )


@pytest.mark.parametrize("action_id", ACTIONS)
def test_actions(action_id, db):
    action, prefix = ACTIONS[action_id], action_id.partition(".")[0]
    gm = new_gm(prefix if prefix in GAMES else "tarawa")
    ann, bob = gm.add_player("Ann"), gm.add_player("Bob")
    outsider = new_gm(gm.seat.table.game).add_player("Zed")
    arguments = {name: sample(field) for name, field in action.arguments.items() if field.required}
    if "entry" in arguments:
        arguments["entry"] = bob.do("dice.roll", formula="d6")["seq"]
    for_bob = arguments | ({"sheet": bob.sheet} if action.sheet else {})
    before = snapshot(gm.seat.table_id)

    assert browser().post(f"/api/v1/actions/{action_id}").status_code == 401
    for client in (browser(), outsider.client):
        assert client.post(f"{bob.base}do/{action_id}", for_bob).status_code == 403
    # A token names its table, so the most that it can reach is its own.
    outsider.api(f"actions/{action_id}", for_bob)

    if action_id not in PLAYERS_MAY:
        ann.refused(action_id, 403, **arguments)
    if action.sheet or action_id not in PLAYERS_MAY:
        ann.refused(action_id, 403, **for_bob)
        assert ann.client.post(f"{ann.base}do/{action_id}", for_bob).status_code == 403
        assert ann.send_frame(action_id, for_bob)["error"] == ann.api(f"actions/{action_id}", for_bob).json()["error"]
        assert ann.client.get(f"{ann.base}preview/{action_id}", for_bob).status_code == 403
    assert snapshot(gm.seat.table_id) == before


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

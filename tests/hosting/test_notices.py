"""The sender in real processes."""

import re

import pytest

from tests.outside import BOT_TOKEN, Telegram
from tests.running import Server, wait_for


@pytest.fixture
def telegram():
    with Telegram() as stand_in:
        stand_in.environment = {"SHIRMA_TELEGRAM_TOKEN": BOT_TOKEN, "SHIRMA_TELEGRAM_API": stand_in.url}
        yield stand_in
    assert stand_in.broken_limits == []


def link(telegram, *people):
    for person in people:
        telegram.open_link(person.number, person.api("notices/telegram", {})[1]["link"])
    for person in people:
        wait_for(lambda: telegram.read(person.number))  # noqa: B023


def test_an_outage_a_restart_and_a_kill_lose_nothing_and_repeat_nothing(telegram, tmp_path):
    with Server(tmp_path, **telegram.environment) as server:
        gm = server.new_table()
        ann = gm.add_player("Ann")
        link(telegram, ann)
        telegram.is_down = True
        gm.do("log.say", text="before the restart", to=[ann.sheet])
        server.stop()
        server.start()
        gm.do("log.say", text="before the kill", to=[ann.sheet])
        asked = telegram.requests
        wait_for(lambda: telegram.requests > asked)  # so it has the lease, and dies with it
        server.stop(kill=True)
        assert BOT_TOKEN not in server.output
        telegram.is_down = False
        server.start()
        (told,) = wait_for(lambda: telegram.read(ann.number), 60)
        assert re.findall("before the [a-z]+", told) == ["before the restart", "before the kill"]


def test_two_servers_send_once_and_poll_once_and_know_who_is_looking(telegram, club):
    first, second = club(), club()
    for server in (first, second):
        server.environment |= telegram.environment
        server.start()
    gm = first.new_table()
    ann, bob, cy, di = (gm.add_player(name) for name in ("Ann", "Bob", "Cy", "Di"))
    link(telegram, ann, bob, cy, di)
    with ann.socket(), bob.through(second).socket(), cy.through(second).socket() as hidden:
        hidden.send("away")
        gm.through(second).do("tarawa.turn.open")
        wait_for(lambda: sum("Turn 1" in one["text"] for one in telegram.messages) == 2)
        telegram.write(di.number, "/roll d6")
        wait_for(lambda: any("1d6" in one["text"] for one in telegram.messages))
    assert [len(telegram.read(one.number)) for one in (ann, bob, cy, di)] == [0, 0, 1, 2]
    assert ([one["action"] for one in gm.log()].count("dice.roll"), telegram.conflicts) == (1, 0)


def test_a_roll_does_not_wait_for_a_service_that_hangs(telegram, tmp_path):
    with Server(tmp_path, **telegram.environment) as server:
        gm = server.new_table()
        ann = gm.add_player("Ann")
        link(telegram, ann)
        telegram.may_answer.clear()
        gm.do("tarawa.turn.open")
        wait_for(lambda: telegram.is_holding)
        assert ann.do("dice.roll", formula="d6")["seq"] and telegram.read(ann.number) == []
        telegram.may_answer.set()
        assert "Turn 1" in wait_for(lambda: telegram.read(ann.number))[0]


def test_with_nothing_set_up_no_library_is_loaded_and_no_connection_made(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "sys.addaudithook(lambda event, words: event in ('import', 'socket.connect', 'socket.getaddrinfo')"
        " and print(event, words[event == 'socket.connect'], file=sys.stderr, flush=True))\n"
    )
    with Server(tmp_path, DATABASE_URL="", REDIS_URL="") as server:
        server.stop()
        server.environment["PYTHONPATH"] = f"{tmp_path}:{server.environment.get('PYTHONPATH', '')}"
        gm = server.new_table()
        server.start()
        ann = gm.add_player("Ann")
        gm.do("tarawa.turn.open")
        assert server.request(f"/t/{ann.table}/{ann.number}/notices", headers={"Cookie": ann.cookie})[0] == 200
    loaded = set(re.findall(r"^import (\w+)", server.output, re.M))
    assert "django" in loaded and not loaded & {"httpx", "webpush", "pydantic", "smtplib", "dj_email_url"}
    assert [line for line in server.output.splitlines() if line.startswith("socket.") and "127.0.0.1" not in line] == []

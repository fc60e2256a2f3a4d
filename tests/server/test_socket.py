import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.running import updates_until


def test_who_may_not_connect(server, gm, ann):
    outsider = server.new_table().add_player("Zed")
    renamed = f"seat-{ann.table}-{ann.number}={outsider.token}"
    attempts = [
        lambda: ann.socket(cookie=""),
        lambda: outsider.socket(table=ann.table),
        lambda: ann.socket(f"seat={ann.number}", cookie=renamed),
        lambda: ann.socket(f"seat={gm.number}"),
        lambda: ann.socket(origin="http://elsewhere.test"),
        lambda: ann.socket(origin="http://127.0.0.1:1"),
        lambda: ann.socket(origin=""),
        lambda: ann.socket(table="9" * 30),
    ]
    for attempt in attempts:
        with pytest.raises(InvalidStatus, match="403"):
            attempt()


def test_each_socket_gets_what_it_may_see_in_its_language(gm, ann, bob):
    with ann.socket("language=ru") as hers, bob.socket(f"sheet={ann.sheet}") as his:
        his.send(f"sheet {ann.sheet}")
        ann.do("sheet.set", notes="zebra")
        ann.do("tarawa.roll", attribute="grit", stake="high", audience="private", comment="zebra")
        seq = gm.do("scene.start", title="Pier")["seq"]
        mine, theirs = (json.dumps(updates_until(socket, seq), ensure_ascii=False) for socket in (hers, his))
    assert "zebra" in mine
    assert "Сцена «Pier»" in mine
    assert "zebra" not in theirs
    assert "Scene: Pier" in theirs


def test_a_socket_starts_from_where_its_page_was(gm, ann):
    seq = gm.do("log.say", text="while the page loaded")["seq"]
    with ann.socket(f"after={seq - 1}") as socket:
        assert "while the page loaded" in updates_until(socket, seq)[0]["cards"][0]


def test_a_write_by_another_process_is_noticed(server, gm, ann):
    script = (
        "from campaign.engine.perform import perform; from campaign.models import Seat;"
        f"perform(Seat.objects.get(token='{gm.token}'), 'log.say', dict(text='from outside'))"
    )
    with ann.socket() as socket:
        assert server.command("manage", "shell", "-c", script).returncode == 0
        assert "from outside" in updates_until(socket, 2)[-1]["cards"][0]


@pytest.mark.parametrize("action", ["seat.revoke", "seat.remove"])
def test_a_socket_closes_when_its_seat_goes(gm, ann, action):
    with ann.socket() as socket:
        updates_until(socket, 1)
        gm.do(action, seat=ann.number)
        gm.do("log.say", text="after")
        with pytest.raises(ConnectionClosed, match="4403"):
            updates_until(socket, 2)


def test_the_gm_sees_who_is_connected(gm, ann):
    def wait_until_online(socket, seats):
        while json.loads(socket.recv(30)).get("online") != seats:
            pass
        return seats

    with gm.socket() as socket:
        with ann.socket():
            assert wait_until_online(socket, [gm.number, ann.number])
        assert wait_until_online(socket, [gm.number])

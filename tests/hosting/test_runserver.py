"""`manage.py runserver` is stock daphne, where the hub reaches a socket through the plain wire."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.hosting.pages import Page
from tests.running import Server, wait_for

MANAGE = Path(__file__).parents[2] / "manage.py"


class Runserver(Server):
    def start(self):
        migrated = self.command("manage", "migrate")
        assert migrated.returncode == 0, migrated.stderr
        command = [sys.executable, MANAGE, "runserver", f"127.0.0.1:{self.port}"]
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=output, stderr=output, start_new_session=True
            )
        wait_for(self.is_up, 90)
        return self

    def stop(self):
        os.killpg(self.process.pid, signal.SIGKILL)  # the reloader, and the server that is its child
        self.process.wait(30)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Runserver(tmp_path_factory.mktemp("runserver")) as running:
        yield running


@pytest.fixture(scope="module")
def gm(server):
    return server.new_table()


def test_a_socket_gets_the_card_of_each_roll_in_order(gm):
    with Page(gm.add_player("Ann")) as page:
        seqs = [gm.do("dice.roll", formula="3d6")["seq"] for _ in range(5)]
        while page.seq < seqs[-1]:
            page.hear()
        assert page.cards == seqs


def test_a_revoked_seat_is_closed_with_4403(gm):
    bob = gm.add_player("Bob")
    with Page(bob) as page:
        page.hear()
        gm.do("seat.revoke", seat=bob.number)
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                assert "cards" not in page.hear()
    assert closed.value.rcvd.code == 4403


def test_sockets_that_close_in_mid_play_log_no_error(server, gm):
    def come_and_go():
        for _ in range(30):
            with gm.socket(max_queue=None) as socket:
                socket.recv(30)

    with ThreadPoolExecutor(4) as pool:
        visitors = [pool.submit(come_and_go) for _ in range(4)]
        while not all(visitor.done() for visitor in visitors):
            gm.do("dice.roll", formula="3d6")
        for visitor in visitors:
            visitor.result()
    assert "Traceback" not in server.output

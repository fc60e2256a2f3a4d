import http.client
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import pytest

from tests.hosting.pages import Page, roll
from tests.running import Server, wait_for

MEGABYTE = 2**20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faults")) as running:
        yield running


def test_redis_goes_down_and_comes_back(club, redis):
    first, second = club().start(), club().start()
    gm = first.new_table()
    ann = gm.add_player("Ann")
    with Page(gm.through(second)) as page:
        redis.stop()
        try:
            seqs = [gm.do("dice.roll", formula="d6")["seq"] for _ in range(5)]
            assert page.reach(seqs[-1]) == seqs
            assert first.request("/healthz") == (503, "The channel layer does not answer.")
        finally:
            redis.start()
        with Page(ann):
            wait_for(lambda: ann.number in page.hear().get("online", ()), 60)  # which only Redis carries
        seqs.append(roll(gm))
        assert page.reach(seqs[-1]) == seqs


def test_postgresql_restarts_in_mid_play(club, postgres):
    gm = club().start().new_table()
    with Page(gm) as early, ThreadPoolExecutor(4) as pool:
        rolls = [pool.submit(roll, gm) for _ in range(150)]
        rolls[20].result()
        postgres.stop()
        try:
            status, answer = gm.api("state")
        finally:
            postgres.start()
        assert (status, answer["error"]["code"]) == (503, "no_database")
        seqs = sorted(one.result() for one in rolls)
        assert early.reach(seqs[-1]) == seqs == [entry["seq"] for entry in gm.log()]


def test_a_socket_that_stops_reading_holds_up_nobody_and_later_catches_up(server):
    gm, narrow = server.new_table(), socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    for number in range(40):
        gm.do("sheet.add", name=f"Marine {number}")
    with Page(gm, sock=narrow, max_queue=1) as stalled, Page(gm.add_player("Ann")) as reading:
        # Each redraws the whole dashboard, and together they are more than the system's buffers hold.
        seqs = []
        for number in range(70):
            stalled.socket.send("sheet ")  # The server then sends whole panels.
            seqs.append(gm.do("scene.start", title=f"Scene {number}")["seq"])
            assert reading.reach(seqs[-1]) == seqs
        updates = 0
        while stalled.seq < seqs[-1]:
            updates += "seq" in stalled.hear()
        assert stalled.cards[1:] == seqs
        assert updates < len(seqs), "what it did not read was queued for it"


def test_300_sockets_reconnect_at_once(server):
    gm = server.new_table()
    seats = [gm, *(gm.add_player(f"Marine {number}") for number in range(11))]
    with ExitStack() as stack, ThreadPoolExecutor(300) as pool:
        pages = [stack.enter_context(Page(seats[number % 12])) for number in range(300)]
        seqs = [roll(gm)]
        server.stop(kill=True)
        server.start()
        seqs += [roll(gm) for _ in range(3)]
        returning = [pool.submit(page.reach, seqs[-1] + 10) for page in pages]
        seqs += [roll(gm) for _ in range(10)]
        assert [one.result() for one in returning] == [seqs] * 300


@pytest.fixture(scope="module")
def cookies(server):
    permit = server.shell(
        "from django.http import HttpResponse; from campaign.files.upload_cookie import give_permit;"
        "give_permit(answer := HttpResponse()); print(answer.cookies['may-import'].coded_value)"
    )
    return {"a stranger": "", "a forger": "may-import=yes:1:x", "an account": f"may-import={permit}"}


@pytest.mark.parametrize(
    ("path", "sender", "megabytes"),
    [
        ("/api/v1/actions/log.say", "an account", 1),
        ("/nothing", "an account", 8),
        ("/tables/import", "an account", 300),
        ("/tables/import?from=home", "an account", 300),
        ("/tables/import", "a stranger", 8),
        ("/tables/import", "a forger", 8),
    ],
)
def test_an_oversized_upload_is_refused_before_its_body_is_sent(server, cookies, path, sender, megabytes):
    headers = {"Content-Length": megabytes * MEGABYTE + 1, "Cookie": cookies[sender]}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", path, headers=headers)
        answer = connection.getresponse()
        assert (answer.status, f"larger than {megabytes} MB" in answer.read().decode()) == (413, True)


def test_one_that_names_no_length_is_refused_at_the_limit_and_the_rest_is_not_stored(server):
    process = psutil.Process(server.process.pid)
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.putrequest("POST", "/language")
        connection.putheader("Transfer-Encoding", "chunked")
        connection.putheader("Accept-Language", "ru")
        connection.endheaders()
        with suppress(OSError):
            for _ in range(40):
                connection.send(b"100000\r\n" + b"x" * MEGABYTE + b"\r\n")
        stored = [one.position for one in process.open_files() if "shirma.sqlite3" not in one.path]
        answer = connection.getresponse()
        assert (answer.status, "8 МБ" in answer.read().decode()) == (413, True)
    assert max(stored) <= 8 * MEGABYTE
    assert server.request("/api/v1/actions/log.say", b"x" * 3 * MEGABYTE)[0] == 413


def test_each_request_on_a_connection_has_the_limit_of_its_own_path(server, cookies):
    headers = {"Cookie": cookies["an account"]}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/tables/import", b"x" * 9 * MEGABYTE, headers)
        with connection.getresponse() as answer:
            assert (answer.status, "out of date" in answer.read().decode()) == (403, True)  # it reached Django
        connection.request("POST", "/api/v1/actions/log.say", headers=headers | {"Content-Length": 2 * MEGABYTE})
        answer = connection.getresponse()
        assert (answer.status, json.load(answer)["error"]["code"]) == (413, "too_large")


def test_a_refused_body_is_not_invited_nor_taken_for_more_requests(server):
    body = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * 30_000
    head = b"POST /api/v1/state HTTP/1.1\r\nHost: 127.0.0.1\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(head % len(body) + body)
        with connection.makefile("rb") as answers:
            everything = answers.read()  # until the server hangs up
    assert (everything.startswith(b"HTTP/1.1 413 "), everything.count(b"HTTP/1.1 ")) == (True, 1)


def test_a_large_body_goes_to_disk_as_it_arrives(server, cookies):
    process = psutil.Process(server.process.pid)

    def on_disk():
        with suppress(OSError):  # A descriptor may close while the list is read.
            return max(os.stat(one).st_size for one in Path(f"/proc/{process.pid}/fd").iterdir()) > 30 * MEGABYTE

    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request(
            "POST", "/tables/import", headers={"Cookie": cookies["an account"], "Content-Length": 41 * MEGABYTE}
        )
        connection.send(b"x" * 40 * MEGABYTE)
        wait_for(on_disk)
        connection.send(b"x" * MEGABYTE)
        assert connection.getresponse().status == 403  # It reached Django, which wants a CSRF token.

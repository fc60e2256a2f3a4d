"""A socket's way out writes past Twisted's queue where it can, and must never change the order of what is sent."""

import io
import json
import random
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from PIL import Image
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactor

from campaign.project.serving.server import LONGEST_AT_ONCE, Wire

HANDSHAKE = b"HTTP/1.1 101 Switching Protocols\r\n\r\n"


@pytest.fixture
def ends():
    """Twisted's own transport, whose queue is written only when the test says so, and the browser's end."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.settimeout(5)
        transport = Connection(ours, None, MemoryReactor())
        transport.connected = True
        yield Wire(SimpleNamespace(transport=transport, state="open", STATE_OPEN="open")), transport, theirs


def test_a_frame_does_not_overtake_the_handshake(ends):
    wire, transport, browser = ends
    transport.write(HANDSHAKE)
    wire.send(b"{}")
    transport.doWrite()
    assert browser.recv(1024) == HANDSHAKE + b"\x81\x02{}"


def test_a_frame_skips_the_queue_once_it_is_empty(ends):
    wire, transport, browser = ends
    transport.write(HANDSHAKE)
    wire.send(b"1")
    transport.doWrite()
    browser.recv(1024)
    wire.send(b"2")
    assert browser.recv(1024) == b"\x81\x012"


def test_a_short_frame_waits_behind_a_long_one(ends):
    wire, transport, browser = ends
    wire.send(b"x" * LONGEST_AT_ONCE)
    wire.send(b"{}")
    received = b""
    while len(received) < LONGEST_AT_ONCE + 14:  # with the two frames' heads
        transport.doWrite()
        received += browser.recv(LONGEST_AT_ONCE)
    assert received.endswith(b"x\x81\x02{}")


def test_a_download_whose_reader_has_gone_or_stalled_holds_up_no_other(server):
    gm = server.new_table()
    Image.frombytes("RGB", (1500, 1500), random.Random(1).randbytes(3 * 1500**2)).save(file := io.BytesIO(), "PNG")
    headers = {"Authorization": f"Bearer {gm.token}"}
    pictures = [
        json.loads(server.request("/api/v1/pictures", file.getvalue(), headers)[1])["picture"] for _ in range(3)
    ]
    gm.do("story.post", text="".join(f"![](picture:{number})" for number in pictures * 2))
    with ExitStack() as stack:
        gone, stalled = (
            stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=30))) for _ in range(2)
        )
        for reader in (gone, stalled):
            reader.request("GET", "/api/v1/story?format=html", headers=headers)
        gone.getresponse().close()
        gone.close()
        late = stalled.getresponse()
        status, whole = server.request("/api/v1/story?format=html", None, headers)
        assert (status, len(whole) > 10**7, late.read().decode() == whole) == (200, True, True)
        stalled.request("GET", "/healthz")
        assert stalled.getresponse().status == 200
    assert "Traceback" not in server.output

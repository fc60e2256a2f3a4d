"""A socket's way out writes past Twisted's queue where it can, and must never change the order of what is sent."""

import socket
from types import SimpleNamespace

import pytest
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

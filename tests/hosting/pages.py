"""A page's live side without a browser, and a tap that is sent until it is answered."""

import http.client
import json
import secrets
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests import dom
from tests.running import wait_for


class Page:
    """Follows the log over a socket, and reconnects from where it was."""

    def __init__(self, seat, **options):
        self.seat, self.options, self.socket = seat, options, None
        self.seq, self.cards = seat.state()["table"]["seq"], []

    def __enter__(self):
        self.connect()
        return self

    def __exit__(self, *problem):
        self.drop()

    def connect(self):
        self.socket = self.seat.socket(f"after={self.seq}", **self.options).__enter__()

    def drop(self):
        if self.socket:
            self.socket.close_socket()
        self.socket = None

    def hear(self):
        message = json.loads(self.socket.recv(30))
        if "seq" in message:
            assert message["after"] == self.seq
            self.cards += dom.card_numbers("".join(message.get("cards", ())))
            self.seq = message["seq"]
        elif message.get("heartbeat", 0) > self.seq + 10:  # too much for one message, so a page would fetch it
            path = f"/t/{self.seat.table}/{self.seat.number}/update?after={self.seq}"
            update = json.loads(self.seat.server.request(path, headers={"Cookie": self.seat.cookie})[1])
            self.cards += dom.card_numbers("".join(update["cards"]))
            self.seq = update["seq"]
        return message

    def reach(self, seq):
        def step():
            try:
                if not self.socket:
                    self.connect()
                while self.seq < seq:
                    self.hear()
            except (OSError, WebSocketException):
                self.drop()
            return self.seq >= seq

        wait_for(step, 90)
        return self.cards


def roll(seat):
    """Its `seq`, once it is acknowledged."""
    key = secrets.token_hex(8)

    def attempt():
        with suppress(OSError, http.client.HTTPException, ValueError):
            status, answer = seat.api("actions/dice.roll", {"formula": "3d6"}, key)
            assert status in (200, 503), answer
            return status == 200 and answer["entry"]["seq"]

    return wait_for(attempt, 90)

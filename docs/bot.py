"""A bot that answers "!roll 2d6" in a table's log. Run it with a seat's link: python bot.py https://…/s/…"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

server, _separator, token = sys.argv[1].partition("/s/")


def call(path: str, arguments: dict[str, str] | None = None, key: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
    body = json.dumps(arguments).encode() if arguments else None
    while True:
        try:
            with urlopen(Request(f"{server}/api/v1/{path}", body, headers), timeout=30) as answer:
                return json.load(answer)
        except OSError as error:
            if isinstance(error, HTTPError) and error.code < 500:
                raise
            time.sleep(2)  # the key makes it safe to send again


seen = call("state")["table"]["seq"]
print("Listening.", flush=True)
while True:
    for entry in call(f"log?after={seen}")["entries"]:
        seen, said = entry["seq"], entry["result"].get("comment", "")
        if entry["action"] == "log.say" and entry["audience"] == "all" and said.startswith("!roll "):
            try:
                call("actions/dice.roll", {"formula": said.removeprefix("!roll ")}, key=f"roll-{seen}")
            except HTTPError as refusal:
                call("actions/log.say", {"text": json.load(refusal)["error"]["message"]}, key=f"refusal-{seen}")
    time.sleep(1)

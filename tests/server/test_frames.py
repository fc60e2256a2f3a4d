"""Actions that are sent on a socket."""

import json
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed

from tests.running import Remote, answer_to, updates_until

ROLL = {"do": "dice.roll", "arguments": {"formula": "2d6"}, "key": "one"}


def code(answer):
    return answer["error"]["code"]


def test_a_frame_is_answered_and_reaches_the_others(gm, ann, bob):
    with ann.socket() as hers, bob.socket() as his:
        answer = answer_to(hers, ROLL)
        assert (answer["key"], answer["seq"]) == ("one", gm.log()[-1]["seq"])
        assert "2d6" in updates_until(his, answer["seq"])[-1]["cards"][0]
        assert answer_to(hers, {"do": "command", "arguments": {"formula": "/p hello", "enter": ""}, "key": "two"})[
            "seq"
        ]
    assert (gm.log()[-1]["action"], gm.log()[-1]["audience"]) == ("log.say", "private")


def test_one_key_counts_once_whichever_way_it_comes(server, gm, ann):
    fields = {"sheet": str(ann.sheet), "gear.0.name": "Rope", "gear.0.load": "1"}
    headers = {"Cookie": f"{ann.cookie}; csrftoken={'c' * 32}", "X-CSRFToken": "c" * 32, "Idempotency-Key": "form"}
    with ann.socket() as socket:
        seq = answer_to(socket, ROLL)["seq"]
        assert answer_to(socket, ROLL)["seq"] == ann.do("dice.roll", key="one", formula="2d6")["seq"] == seq
        assert code(answer_to(socket, ROLL | {"arguments": {"formula": "3d6"}})) == "key_reused"
        _status, by_http = server.request(
            f"/t/{ann.table}/{ann.number}/do/sheet.set", urlencode(fields).encode(), headers
        )
        by_socket = answer_to(socket, {"do": "sheet.set", "arguments": fields, "key": "form"})
    assert by_socket["seq"] == json.loads(by_http)["seq"] == gm.log()[-1]["seq"] == seq + 1


def test_frames_run_in_the_order_in_which_they_came(gm, ann):
    with ann.socket() as socket:
        for number in range(40):
            socket.send(json.dumps({"do": "log.say", "arguments": {"text": str(number)}, "key": str(number)}))
        updates_until(socket, 41)
    assert [entry["text"].split()[-1] for entry in gm.log()[1:]] == list(map(str, range(40)))


def test_bad_frames_are_refused_in_the_sockets_language_and_change_nothing(gm, ann):
    bad = {
        "{": "bad_json",
        '{"do": 5}': "bad_json",
        '{"do": "dice.roll", "arguments": []}': "bad_json",
        '{"do": "dice.roll", "key": 5}': "bad_json",
        '{"a":' + "[" * 100_000: "bad_json",
        '{"do": "dice.roll", "key": "\\ud800"}': "bad_key",
        '{"do": "no.such\\ud800"}': "unknown_action",
        '{"do": "dice.roll", "arguments": {"formula": "2d"}}': "bad_formula",
    }
    with ann.socket("language=ru") as socket:
        assert {frame: code(answer_to(socket, frame)) for frame in bad} == bad
        assert answer_to(socket, {"do": "day.next"})["error"]["message"] == "Это может только мастер."
        with pytest.raises(ConnectionClosed):
            answer_to(socket, {"do": "log.say", "arguments": {"text": "x" * 2**20}})
    assert len(gm.log()) == 1


def test_the_shared_screen_cannot_act(server, gm):
    made = gm.do("seat.add_screen")["result"]
    with Remote(server, gm.table, made["seat"], made["token"]).socket() as socket:
        assert code(answer_to(socket, ROLL)) == "not_allowed"

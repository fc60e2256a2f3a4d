import http.client
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import Server


def pass_the_gun(gm, ann, bob, name, acknowledged):
    """Until the server dies. Returns the request that got no answer."""
    for number in range(10_000):
        request = [
            ("sheet.adjust", {"sheet": ann.sheet, "field": "hp", "by": 1}),
            ("gear.give", {"sheet": ann.sheet, "item": 1, "to": bob.sheet}),
            ("gear.give", {"sheet": bob.sheet, "item": 1, "to": ann.sheet}),
            ("dice.roll", {"formula": "3d6"}),
        ][number % 4] + (f"{name}-{number}",)
        try:
            status, answer = gm.api(f"actions/{request[0]}", *request[1:])
        except (OSError, http.client.HTTPException, ValueError):
            return request
        assert status in (200, 422), answer
        if status == 200:
            acknowledged.append(answer["entry"])
    raise AssertionError("the server was never killed")


@pytest.mark.parametrize("kills", [3, pytest.param(20, marks=pytest.mark.soak)])
def test_sigkill_under_load_loses_nothing_and_leaves_nothing_half_done(tmp_path, kills):
    chance, acknowledged = random.Random(1), []
    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        gm = server.new_table("fallout")
        ann, bob = gm.add_player("Ann", gear=[{"name": "Gun"}]), gm.add_player("Bob")
        for kill in range(kills):
            before = len(acknowledged)
            load = [pool.submit(pass_the_gun, gm, ann, bob, f"{kill}-{one}", acknowledged) for one in range(4)]
            while len(acknowledged) < before + 10 and not any(one.done() for one in load):
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.05))
            server.stop(kill=True)
            unanswered = [one.result() for one in load]
            server.start()
            for action, arguments, key in unanswered:
                status, answer = gm.api(f"actions/{action}", arguments, key)
                acknowledged += [answer["entry"]] if status == 200 else []
        log, sheets = gm.log(), gm.state()["sheets"]

    assert [entry["seq"] for entry in log] == list(range(1, len(log) + 1))
    assert sorted(acknowledged, key=lambda entry: entry["seq"]) == log[3:]
    actions = [entry["action"] for entry in log]
    assert sheets[0]["hp"] == actions.count("sheet.adjust") > kills
    assert [len(sheet["gear"]) for sheet in sheets] == [[1, 0], [0, 1]][actions.count("gear.give") % 2]

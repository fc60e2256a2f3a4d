"""What 2,000 catalog rows of its own cost a table, and what importing them costs the others."""

import json
import time
from contextlib import ExitStack
from statistics import median

from tests.bench.sizes import bytes_for
from tests.bench.stalls import longest_roll, succeeding
from tests.running import Server

ROWS = 2000
ROLLS = 150
MODELS = {"moves": "assess", "skills": "acrobatics", "perks": "tough", "gear": "smg", "enemies": "raider"}
TIMED = {
    "A free roll": ("dice.roll", {"formula": "2d6"}),
    "A move": ("road.move", {"move": "assess"}),
    "A shot that spends ammo": ("road.move", {"move": "suppressive-fire", "weapon": 1, "range": "close"}),
}


def pack_of_copies(gm):
    catalog = gm.api("catalog")[1]["catalog"]
    rows = {}
    for kind, row_id in MODELS.items():
        model = next(one["values"] for one in catalog[kind] if one["values"]["id"] == row_id)
        copies = range(ROWS // len(MODELS))
        rows[kind] = [model | {"id": f"own-{kind}-{one}", "name_en": f"Own {one}", "order": 1000} for one in copies]
    return json.dumps({"format": "shirma-pack", "version": 3, "game": "road", "rows": rows})


def timed(player, sockets, action, arguments):
    if "weapon" in arguments:
        player.do("road.ammo", weapon=1, by=-1)
        reloaded = player.do("road.reload", weapon=1)["seq"]
        for socket in sockets:
            bytes_for(socket, reloaded)
    start = time.perf_counter()
    seq = player.do(action, **arguments)["seq"]
    for socket in sockets:
        bytes_for(socket, seq)
    return time.perf_counter() - start


def rolls(tables):
    """The two tables take turns, roll by roll. Each has its GM's page and a player's open."""
    players = [gm.add_player("June", perks=["tough"], skills=["acrobatics"]) for gm in tables]
    for player in players:
        player.do("gear.pick", row="smg")
    with ExitStack() as stack:
        sockets = [[stack.enter_context(one.socket()) for one in pair] for pair in zip(tables, players, strict=True)]
        for name, (action, arguments) in TIMED.items():
            turns = [
                [timed(*one, action, arguments) for one in zip(players, sockets, strict=True)] for _ in range(ROLLS)
            ]
            with_none, with_rows = (1000 * median(times) for times in zip(*turns, strict=True))
            ratio = with_rows / with_none
            yield f"{name} with {ROWS:,} own rows: {with_rows:.1f} ms; with none {with_none:.1f} ms ({ratio:.2f}×)"


def run(folder):
    with Server(folder) as server:
        other, plain, full, second = (server.new_table("road") for _ in range(4))
        (file := folder / "pack.json").write_text(pack_of_copies(plain))
        headers = {"Authorization": f"Bearer {full.token}", "Content-Type": "application/json"}
        jobs = {
            "over HTTP": lambda: server.request("/api/v1/pack", file.read_bytes(), headers=headers),
            "by the command": succeeding(server, "pack", "import", second.table, file),
        }
        for name, job in jobs.items():
            taken, waited = longest_roll(other, job)
            yield f"Importing {ROWS:,} own rows {name}: {taken:.1f} s; the slowest roll elsewhere {waited:.2f} s"
        assert len(full.api("catalog")[1]["catalog"]["moves"]) > ROWS // len(MODELS)
        taken, waited = longest_roll(other, lambda: second.do("log.undo", entry=1))
        yield f"Undoing that: {taken:.1f} s; the slowest roll elsewhere {waited:.2f} s"
        yield from rolls([plain, full])

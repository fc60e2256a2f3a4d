"""What a move of a table's own game costs among 300, against a Road Shooters move."""

import json
from contextlib import ExitStack
from statistics import median

from tests.bench.own_rows import ROLLS, timed
from tests.running import Server

MOVES = 300
TIMED = [("own.move", {"move": "read-the-fog"}), ("road.move", {"move": "assess"})]


def with_many_moves(gm):
    gm.do("pack.import", adventure=True)
    moves = [one["values"] for one in gm.api("catalog")[1]["catalog"]["own-moves"]]
    copies = [moves[0] | {"id": f"copy-{one}", "name_en": f"Copy {one}"} for one in range(MOVES - len(moves))]
    gm.do("pack.import", file=json.dumps({"format": "shirma-pack", "version": 3, "rows": {"own-moves": copies}}))
    return gm


def run(folder):
    """The two tables take turns, roll by roll. Each has its GM's page and a player's open."""
    with Server(folder) as server, ExitStack() as stack:
        tables = [with_many_moves(server.new_table("own")), server.new_table("road")]
        players = [tables[0].add_player("Tom", playbook="diver", stats={"wits": 1}), tables[1].add_player("June")]
        sockets = [[stack.enter_context(one.socket()) for one in pair] for pair in zip(tables, players, strict=True)]
        seats = list(zip(players, sockets, TIMED, strict=True))
        turns = [[timed(player, open_pages, *move) for player, open_pages, move in seats] for _ in range(ROLLS)]
        own, road = (1000 * median(times) for times in zip(*turns, strict=True))
        yield f"An own game's move among {MOVES}: {own:.1f} ms; a Road Shooters move {road:.1f} ms ({own / road:.2f}×)"

"""The notebook, loot and the end of a session, at their usual size and at ten times that or more."""

import time
from contextlib import ExitStack
from statistics import median

from tests.bench.sizes import bytes_for
from tests.running import Server

ROUNDS = 40
SIZES = {"usual": (10, 10), "large": (1000, 100)}  # pages of the notebook, and things at the trader's
TEXT = "The road goes on past [[Page 1]] and the salt flats. " * 40


class Campaign:
    """It has its GM's page and a player's open."""

    def __init__(self, server, stack, pages, things):
        self.server, self.gm = server, server.new_table("road")
        notes = [{"title": f"Page {one}", "text": TEXT, "shared": True} for one in range(pages)]
        assert self.gm.api("pack", {"format": "shirma-pack", "version": 3, "notes": notes})[0] == 200
        self.page = self.gm.api("notes")[1]["notes"][-1]["id"]
        self.june = self.gm.add_player("June", money=100_000)
        self.shop, self.chest = (self.stocked(kind, things) for kind in ("trader", "stash"))
        self.sockets = [stack.enter_context(one.socket()) for one in (self.gm, self.june)]

    def stocked(self, kind, things):
        sheet = self.gm.do("stash.add", name=kind, kind=kind)["result"]["sheet"]
        for one in range(things):
            self.gm.do("gear.add", sheet=sheet, name=f"Thing {one}", load=0, price=1, count=999)
        return sheet

    def act(self, who, action, **arguments):
        start = time.perf_counter()
        seq = who.do(action, **arguments)["seq"]
        size = max(bytes_for(socket, seq) for socket in self.sockets)
        return time.perf_counter() - start, size

    def open(self, address):
        start = time.perf_counter()
        status, text = self.server.request(f"/t/{self.gm.table}/1/{address}", headers={"Cookie": self.gm.cookie})
        assert status == 200
        return time.perf_counter() - start, len(text.encode())


JOBS = {
    "Opening the notebook": lambda one, step: one.open("notebook"),
    "Opening a page": lambda one, step: one.open(f"notebook?page={one.page}"),
    "Searching it": lambda one, step: one.open("notebook-list?q=salt+page+7"),
    "Searching it in vain": lambda one, step: one.open("notebook-list?q=zebra"),
    "Saving a page": lambda one, step: one.act(one.gm, "note.write", note=one.page, text=f"{TEXT}{step}"),
    "A free roll": lambda one, step: one.act(one.june, "dice.roll", formula="2d6"),
    "Taking a thing": lambda one, step: one.act(one.june, "gear.take", store=one.chest, item=1, count=1),
    "Buying a thing": lambda one, step: one.act(one.june, "gear.buy", store=one.shop, item=2, count=1),
    "Giving money": lambda one, step: one.act(one.june, "money.give", to=one.chest, amount=1),
    "Ending a session": lambda one, step: one.act(one.gm, "session.end", text=f"Session {step}"),
}


def run(folder):
    with Server(folder) as server, ExitStack() as stack:
        tables = [Campaign(server, stack, *sizes) for sizes in SIZES.values()]
        for name, job in JOBS.items():
            turns = [[job(table, step) for table in tables] for step in range(ROUNDS)]
            usual, large = ([median(part) for part in zip(*rows, strict=True)] for rows in zip(*turns, strict=True))
            figures = "; ".join(f"{1000 * taken:.1f} ms, {size / 1000:.1f} KB" for taken, size in (usual, large))
            yield f"{name}: {figures} ({large[0] / usual[0]:.2f}×)"

"""How long one table's roll waits while the heaviest jobs run beside it, each at ten times its usual size."""

import json
import threading
import time

from tests.bench.long_log import write_long_table
from tests.running import Server

ENTRIES = 40_000
CATALOG_ROWS = 5000
UNUSED_PERKS = 1000


def longest_roll(table, job):
    """In seconds: the job, and the slowest of the rolls that another table makes meanwhile."""
    times, done = [], threading.Event()

    def play():
        while not done.wait(0.05):
            start = time.perf_counter()
            table.do("dice.roll", formula="2d6")
            times.append(time.perf_counter() - start)

    player, start = threading.Thread(target=play), time.perf_counter()
    player.start()
    try:
        job()
        taken = time.perf_counter() - start
        time.sleep(0.2)
    finally:
        done.set()
        player.join()
    return taken, max(times)


def succeeding(server, *words):
    def job():
        done = server.command(*words)
        assert done.returncode == 0, done.stderr

    return job


def long_table(server, folder):
    """Its first entry after the seats makes a sheet, so undoing that must look at every later roll."""
    file = write_long_table(server, folder / "table.json", ENTRIES)
    yield f"Importing {ENTRIES:,} entries", succeeding(server, "import", file)
    gm = server.table_from("import", file)
    made = next(entry["seq"] for entry in gm.api("log")[1]["entries"] if entry["action"] == "sheet.add")
    yield f"Undoing a new sheet under {ENTRIES:,} rolls", lambda: gm.do("log.undo", entry=made)
    yield "Exporting that table", succeeding(server, "export", gm.table, file)
    yield "A backup", succeeding(server, "backup", folder / "backup.zip")


def catalogs(server, folder):
    road = server.new_table("road")
    june = road.add_player("June", perks=["tough"])
    whole = json.loads(server.request(f"/t/{road.table}/1/character/{june.sheet}", headers={"Cookie": road.cookie})[1])
    perk = whole["catalog"]["perks"][0]
    whole["catalog"]["perks"] += [perk | {"id": f"unused-{number}"} for number in range(UNUSED_PERKS)]
    yield f"A character with {UNUSED_PERKS:,} unused perks", lambda: road.do("sheet.import", file=json.dumps(whole))

    file = folder / "perks.json"
    file.write_text(json.dumps([perk | {"id": f"perk-{number}"} for number in range(CATALOG_ROWS)]))
    yield f"Importing {CATALOG_ROWS:,} perks", succeeding(server, "catalog", "import", "perks", file)
    yield "The next move, which reads the catalog again", lambda: june.do("road.move", move="assess")


def run(folder):
    with Server(folder) as server:
        other = server.new_table()
        for jobs in (long_table, catalogs):
            for name, job in jobs(server, folder):
                taken, waited = longest_roll(other, job)
                yield f"{name}: {taken:.1f} s; the slowest roll elsewhere {waited:.2f} s"

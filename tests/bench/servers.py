"""The servers that are compared, and their tables."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import psutil

from tests.running import free_port, wait_for

NEW_TABLES = """
from campaign.engine.perform import perform
from campaign.engine.tables import create_table
for _ in range({count}):
    gm = create_table(game="{game}", name="Red Beach")
    for place in range({size} - 1):
        sheet = perform(gm, "seat.add", dict(name=f"Marine {{place}}")).entry.sheet
        perform(gm, "sheet.set", dict(sheet=sheet, luck=2))
    print(gm.table_id)
"""
SEATS = """
import json
sheets = {{(one.table_id, one.seat): one.number for one in Sheet.objects.all()}}
seats = lambda table: [
    dict(number=one.number, token=one.token, sheet=sheets.get((table, one.number)))
    for one in Seat.objects.filter(table=table).order_by("number")
]
print(json.dumps([dict(id=table, seats=seats(table)) for table in {ids}]))
"""


def tables_at(server, ids):
    return json.loads(server.shell(SEATS.format(ids=ids)))


def new_tables(server, count, size, game="tarawa"):
    batches = [min(100, count - start) for start in range(0, count, 100)]
    made = (server.shell(NEW_TABLES.format(count=batch, size=size, game=game)) for batch in batches)
    return tables_at(server, [int(one) for ids in made for one in ids.split()])


def mebibytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


@contextmanager
def _running(words, environment, port):
    process = subprocess.Popen([sys.executable, "-m", *words], env=environment)
    try:
        wait_for(lambda: any(one.laddr.port == port for one in psutil.Process(process.pid).net_connections()))
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


@contextmanager
def baselines(folder):
    """The bare stack's address and session, and bare socket.io's address."""
    stack, socketio = ({**os.environ, "BENCH_DATABASE": str(folder / name)} for name in ("stack.db", "socketio.db"))
    login = subprocess.check_output([sys.executable, "-m", "tests.bench.bare_stack"], env=stack, text=True)
    first, second = free_port(), free_port()
    daphne = ["daphne", "-v0", "-b", "127.0.0.1", "-p", str(first), "tests.bench.bare_stack:application"]
    with (
        _running(daphne, stack, first) as stack_url,
        _running(["tests.bench.bare_socketio", str(second)], socketio, second) as socketio_url,
    ):
        yield stack_url, login, socketio_url

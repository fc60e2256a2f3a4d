"""Time and peak memory of `shirma import` and `shirma export`, for a short log and two long ones."""

import json
import subprocess
import sys

from tests.bench.long_log import write_long_table
from tests.running import SHIRMA, Server

# A child starts with its parent's peak, so a small process in between does the measuring.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def measured(server, *words):
    command = [sys.executable, "-c", MEASURE, SHIRMA, *map(str, words)]
    *output, figures = subprocess.run(
        command, env=server.environment, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    return "".join(output), "{:.1f} s, {:.0f} MiB".format(*map(float, figures.split()))


def run(folder):
    with Server(folder) as server:
        for entries in (100, 10_000, 100_000):
            file = write_long_table(server, folder / "table.json", entries)
            made, importing = measured(server, "import", file, "--json")
            exporting = measured(server, "export", json.loads(made)["table"], file)[1]
            yield f"{entries:,} entries, {file.stat().st_size / 2**20:.1f} MB: import {importing}; export {exporting}"

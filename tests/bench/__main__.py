"""`make bench`, or some of it: `make bench ARGS="baselines memory"`."""

import asyncio
import inspect
import resource
import sys
import tempfile
from pathlib import Path

from tests.bench import (
    between_rolls,
    browsers,
    chronicle,
    costly,
    files,
    own_game,
    own_rows,
    phones,
    sizes,
    speed,
    stalls,
)

PARTS = {
    "baselines": speed.against_baselines,
    "layers": speed.layer_by_layer,
    "actions": speed.other_actions,
    "idle": speed.with_idle_sockets,
    "long-log": speed.with_a_long_log,
    "chronicle": chronicle.run,
    "memory": speed.memory_over_time,
    "workers": speed.two_workers,
    "browsers": browsers.run,
    "phones": phones.run,
    "sizes": sizes.run,
    "files": files.run,
    "stalls": stalls.run,
    "costly": costly.run,
    "own-rows": own_rows.run,
    "own-game": own_game.run,
    "between-rolls": between_rolls.run,
}


def show_each(lines):
    for line in lines:
        print(line, flush=True)


async def show(lines):
    async for line in lines:
        print(line, flush=True)


if __name__ == "__main__":
    if set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            lines = PARTS[name](Path(folder))
            asyncio.run(show(lines)) if inspect.isasyncgen(lines) else show_each(lines)

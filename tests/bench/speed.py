"""Rolls against the baselines and against Shirma itself. Rivals take turns, since a machine's speed drifts."""

import asyncio
import multiprocessing
import time
from contextlib import asynccontextmanager
from functools import partial
from statistics import median

from tests.bench.long_log import write_long_table
from tests.bench.rooms import ROLL, ShirmaRoom, SocketIORoom, StackRoom, new_session
from tests.bench.servers import baselines, mebibytes, new_tables, tables_at
from tests.running import Server
from tests.services import Postgres, Redis

IDLE_TABLES = 500


async def in_turn(jobs, rounds, warm_up=10):
    """Each job's median, in milliseconds."""
    times = [[] for _ in jobs]
    for _round in range(warm_up + rounds):
        for job, taken in zip(jobs, times, strict=True):
            taken.append(await job())
            await asyncio.sleep(0.005)  # for the server to finish what it does after sending
    return [median(taken[warm_up:]) * 1000 for taken in times]


async def timed(job):
    start = time.perf_counter()
    await job()
    return time.perf_counter() - start


async def rate(rooms, seconds):
    """Rolls a second, with every table rolling again as soon as its last roll has arrived. A failure raises."""
    start, before = time.perf_counter(), sum(room.rolls for room in rooms)

    async def play(room):
        while time.perf_counter() - start < seconds:
            await room.roll()

    await asyncio.gather(*map(play, rooms))
    return (sum(room.rolls for room in rooms) - before) / (time.perf_counter() - start)


async def rates_in_turn(rivals):
    rounds = [[await rate(rooms, 3) for rooms in rivals] for _ in range(6)]
    return [median(found) for found in zip(*rounds[1:], strict=True)]


@asynccontextmanager
async def opened(rooms):
    try:
        yield await asyncio.gather(*(room.open() for room in rooms))
    finally:
        await asyncio.gather(*(room.close() for room in rooms))


def versus(name, unit, ours, stack, socketio):
    return (
        f"{name}: {ours:.1f} {unit}; bare stack {stack:.1f} ({ours / stack:.2f}×); "
        f"bare socket.io {socketio:.1f} ({ours / socketio:.2f}×)"
    )


async def against_baselines(folder):
    with Server(folder) as server, baselines(folder) as (stack, login, socketio):
        sixes, crowd = new_tables(server, 50, 6), new_tables(server, 1, 300)[0]
        async with new_session() as session:

            def rivals(table):
                size = len(table["seats"])
                return [
                    ShirmaRoom(session, server.url, table),
                    StackRoom(session, stack, size, table["id"], login),
                    SocketIORoom(session, socketio, size, table["id"]),
                ]

            for name, table, rounds in (("A table of 6", sixes[0], 300), ("300 sockets", crowd, 60)):
                async with opened(rivals(table)) as rooms:
                    yield versus(name, "ms", *await in_turn([room.roll for room in rooms], rounds))
            async with opened([room for table in sixes for room in rivals(table)]) as rooms:
                yield versus("50 tables of 6", "rolls/s", *await rates_in_turn([rooms[one::3] for one in range(3)]))


async def layer_by_layer(folder):
    with Server(folder) as server, baselines(folder) as (_stack, _login, socketio):
        watched, unwatched = new_tables(server, 2, 6)
        async with new_session() as session:

            async def health():
                async with session.get(f"{server.url}/healthz") as answer:
                    await answer.read()

            async with opened([ShirmaRoom(session, server.url, watched), SocketIORoom(session, socketio, 6, 1)]) as two:
                jobs = {
                    "A request that only reads one row": partial(timed, health),
                    "A roll at a table with no sockets": partial(
                        timed, ShirmaRoom(session, server.url, unwatched).send_by_http
                    ),
                    "A roll that reaches 6 sockets": two[0].roll,
                    "The same on bare socket.io": two[1].roll,
                }
                for name, taken in zip(jobs, await in_turn(jobs.values(), 300), strict=True):
                    yield f"{name}: {taken:.1f} ms"


async def other_actions(folder):
    actions = {
        "A Tarawa roll": ("tarawa", "tarawa.roll", ROLL),
        "A Road Shooters move": ("road", "road.move", {"move": "assess"}),
        "A Fallout test": ("fallout", "fallout.test", {"stat": "luck", "difficulty": 20}),
        "A change of a counter, which redraws the sheet": ("tarawa", "sheet.adjust", {"field": "shock", "by": 1}),
    }
    with Server(folder) as server:
        tables = [(new_tables(server, 1, 6, game)[0], *action) for game, *action in actions.values()]
        async with new_session() as session, opened([ShirmaRoom(session, server.url, *one) for one in tables]) as rooms:
            for name, taken in zip(actions, await in_turn([room.roll for room in rooms], 150), strict=True):
                yield f"{name}: {taken:.1f} ms"


def _sit_idle(url, tables, seated):
    async def sit():
        async with new_session() as session:
            rooms = [await ShirmaRoom(session, url, table).open() for table in tables]
            seated.set()
            await asyncio.sleep(600)
            return rooms

    asyncio.run(sit())


async def with_idle_sockets(folder):
    (folder / "busy").mkdir()
    with Server(folder) as quiet, Server(folder / "busy") as busy:
        tables, idle = [new_tables(one, 1, 6)[0] for one in (quiet, busy)], new_tables(busy, IDLE_TABLES, 6)
        processes, empty = multiprocessing.get_context("spawn"), mebibytes(busy)
        seated = processes.Event()
        (crowd := processes.Process(target=_sit_idle, args=(busy.url, idle, seated), daemon=True)).start()
        try:
            assert seated.wait(300)
            async with new_session() as session:
                rooms = [ShirmaRoom(session, one.url, table) for one, table in zip((quiet, busy), tables, strict=True)]
                async with opened(rooms):
                    without, beside = await in_turn([room.roll for room in rooms], 800)
            yield f"Beside 3,000 idle sockets: {beside:.1f} ms; without them {without:.1f} ({beside / without:.2f}×)"
            each = (mebibytes(busy) - empty) * 1024 / (6 * IDLE_TABLES)
            yield f"Memory: {empty:.0f} MiB idle; {each:.0f} KiB a socket"
        finally:
            crowd.kill()


async def with_a_long_log(folder):
    (folder / "long").mkdir()
    with Server(folder) as short, Server(folder / "long") as long:
        async with new_session() as session:
            rooms = []
            for server, entries in ((short, 100), (long, 100_000)):
                table = server.table_from("import", write_long_table(server, folder / "table.json", entries)).table
                rooms.append(ShirmaRoom(session, server.url, tables_at(server, [table])[0]))
            async with opened(rooms):
                for name, job, rounds in (("The dashboard", "open_dashboard", 60), ("A roll", "roll", 100)):
                    few, many = await in_turn([getattr(room, job) for room in rooms], rounds)
                    yield f"{name} with 100,000 entries: {many:.1f} ms; with 100, {few:.1f} ({many / few:.2f}×)"


async def memory_over_time(folder):
    with Server(folder) as server:
        tables, seen = new_tables(server, 10, 6), []
        async with new_session() as session, opened([ShirmaRoom(session, server.url, one) for one in tables]) as rooms:
            for _stretch in range(5):
                for _round in range(400):
                    await asyncio.gather(*(room.roll() for room in rooms))
                seen.append(f"{mebibytes(server):.0f}")
    yield f"Memory after each 4,000 of 20,000 rolls: {', '.join(seen)} MiB"


async def two_workers(folder):
    (folder / "two").mkdir()
    with Postgres() as postgres, Redis() as redis:
        one, two = (
            Server(place, "--workers", count, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
            for place, count in ((folder, "1"), (folder / "two", "2"))
        )
        with one, two:
            tables = [(server, new_tables(server, 50, 6)) for server in (one, two)]
            async with new_session() as session:
                rooms = [ShirmaRoom(session, server.url, table) for server, made in tables for table in made]
                async with opened(rooms):
                    times = await in_turn([rooms[0].roll, rooms[50].roll], 200)
                    alone, paired = await rates_in_turn([rooms[:50], rooms[50:]])
    yield "On PostgreSQL and Redis, a table of 6: {:.1f} ms with one worker, {:.1f} with two".format(*times)
    yield f"The same, 50 tables: {alone:.0f} rolls/s with one worker, {paired:.0f} with two ({paired / alone:.2f}×)"

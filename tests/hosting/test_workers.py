import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from campaign.core.games import GAMES
from tests.hosting.pages import Page, roll
from tests.running import Server, wait_for


def workers(server):
    return [one for one in psutil.Process(server.process.pid).children() if one.status() != psutil.STATUS_ZOMBIE]


def holders(server, pages):
    ports = {page.socket.local_address[1] for page in pages}
    return [one for one in workers(server) if any(c.raddr and c.raddr.port in ports for c in one.net_connections())]


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://127.0.0.1:1/x"}, "REDIS_URL"),
    ],
)
def test_two_workers_need_both_servers(tmp_path, environment, cause):
    refused = Server(tmp_path, **environment).command("serve", "--host", "127.0.0.1", "--workers", 2)
    assert (refused.returncode, cause in refused.stderr) == (2, True)


def test_a_database_that_is_not_there(tmp_path):
    refused = Server(tmp_path, DATABASE_URL="postgres://127.0.0.1:1/x").command("backup", tmp_path / "x")
    assert (refused.returncode, "Cannot open the database" in refused.stderr) == (2, True)


def test_servers_that_start_together_migrate_once_and_share_their_tables(club, postgres):
    blank = postgres.new_database(blank=True)
    servers = [club("--demo", database=blank).start(wait=False) for _ in range(3)]
    for server in servers:
        wait_for(server.is_up, 120)
    with psycopg.connect(servers[0].environment["DATABASE_URL"]) as database:
        assert database.execute("SELECT count(*) FROM campaign_table").fetchone() == (len(GAMES),)
        assert database.execute("SELECT 1 FROM django_migrations GROUP BY app, name HAVING count(*) > 1").rowcount == 0
    gm = servers[0].new_table()
    ann = gm.add_player("Ann")
    with Page(gm) as his, Page(ann.through(servers[1])) as hers:
        wait_for(lambda: his.hear().get("online") == [gm.number, ann.number])  # which only Redis carries
        seq = roll(ann.through(servers[2]))
        assert his.reach(seq) == hers.reach(seq) == [seq]


def test_a_roll_crosses_workers_and_one_killed_in_mid_play_is_replaced(club):
    server = club("--workers", "2").start()
    gm = server.new_table()
    with ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        pages = []
        wait_for(lambda: pages.append(stack.enter_context(Page(gm))) or len(holders(server, pages)) == 2, 60)
        first = roll(gm)
        assert {tuple(page.reach(first)) for page in pages} == {(first,)}

        rolls = [pool.submit(roll, gm) for _ in range(200)]
        rolls[20].result()
        (victim := workers(server)[0]).kill()
        seqs = sorted(one.result() for one in rolls)
        assert [first, *seqs] == [entry["seq"] for entry in gm.log()]
        assert all(page.reach(seqs[-1]) == [first, *seqs] for page in pages)
    wait_for(lambda: len(workers(server)) == 2 and victim not in workers(server))


def test_workers_end_with_their_supervisor(club):
    server = club("--workers", "2").start()
    server.stop(kill=True)

    def port_is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port))

    assert wait_for(port_is_free)

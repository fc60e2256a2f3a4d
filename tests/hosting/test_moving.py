import psycopg

from tests.running import Server


def test_from_sqlite_to_postgresql_and_back(club, tmp_path):
    with Server(tmp_path, "--demo") as small:
        gm = small.new_table("road")
        ann = gm.add_player("Аня", perks=["tough"])
        roll = ann.do("road.move", move="assess", audience="private")
        small.shell("User.objects.create_user('gm', password='a-long-way-to-betio')")
        state, log = gm.state(), gm.log()
    small.command("backup", tmp_path / "small.zip")

    big = club()
    moved = big.command("restore", tmp_path / "small.zip")
    assert moved.returncode == 0, moved.stderr
    big.start()
    assert (gm.through(big).state(), gm.through(big).log()) == (state, log)
    assert big.shell("print(User.objects.get().check_password('a-long-way-to-betio'))") == "True"
    assert big.new_table().table == gm.table + 1
    log.append(gm.through(big).do("log.reveal", entry=roll["seq"]))

    elsewhere = club().command("restore", tmp_path / "small.zip")
    assert (elsewhere.returncode, "Stop it first" in elsewhere.stderr) == (2, True)

    assert big.command("backup", tmp_path / "big.zip").returncode == 0
    small.command("restore", tmp_path / "big.zip")
    with small:
        assert [entry["result"] for entry in gm.log()] == [entry["result"] for entry in log]


def test_a_user_who_may_not_make_tables_is_told_what_to_do(postgres, tmp_path):
    url = postgres.new_database(blank=True)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE ROLE lodger LOGIN")
        server = Server(tmp_path, DATABASE_URL=url.replace("shirma@", "lodger@"))
        assert "no Shirma database" in server.command("backup", tmp_path / "x.zip").stderr
        words = ["table", "create", "--game", "road", "--name", "Route 50"]
        refused = server.command(*words)
        assert (refused.returncode, "permission denied for schema public" in refused.stderr) == (2, True)
        connection.execute(refused.stderr.splitlines()[-1])
    assert server.command(*words).returncode == 0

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

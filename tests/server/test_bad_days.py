"""A wrong folder, a damaged or emptied database, `sudo`, and a console with no Cyrillic."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.running import Server, wait_for
from tests.services import AS_ROOT

PAGE = 4096


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A data folder with one table in it, and today's backup of that."""
    server = Server(tmp_path_factory.mktemp("played"), DATABASE_URL="")
    server.new_table()
    with server:
        wait_for(lambda: list((server.folder / "data" / "backups").glob("daily-*.zip")))
    return server.folder / "data"


@pytest.fixture
def server(played, tmp_path):
    shutil.copytree(played, tmp_path / "data", ignore=shutil.ignore_patterns("static"))
    return Server(tmp_path, DATABASE_URL="")


def database(server):
    return server.folder / "data" / "shirma.sqlite3"


def backups(server):
    return sorted((server.folder / "data" / "backups").iterdir())


def damage(server):
    """One page of the log, which nothing reads as the server starts."""
    with closing(sqlite3.connect(database(server))) as opened:
        opened.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = opened.execute("SELECT rootpage FROM sqlite_master WHERE name = 'campaign_entry'").fetchone()
    with database(server).open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def serve(server):
    return server.command("serve", "--host", "127.0.0.1", "--port", server.port)


def test_commands_that_only_read_make_no_database(tmp_path):
    server = Server(tmp_path, blank=True, DATABASE_URL="")
    for words in (["backup", tmp_path / "backup.zip"], ["export", 1, tmp_path / "table.json"]):
        refused = server.command(*words)
        assert (refused.returncode, "no Shirma database in" in refused.stderr) == (2, True), refused.stderr
    checked = server.command("doctor")
    assert (checked.returncode, "! Database: There is no Shirma database" in checked.stdout) == (1, True)
    exported = server.command("catalog", "export", "moves", tmp_path / "moves.json")
    assert (exported.returncode, "shipped rows" in exported.stderr) == (0, True), exported.stderr
    assert "Rock" in (tmp_path / "moves.json").read_text()
    assert not database(server).exists()
    assert not (tmp_path / "backup.zip").exists()


def test_a_backup_says_what_it_holds_and_the_doctor_knows_of_it(server, tmp_path):
    made = server.command("backup", tmp_path / "backup.zip")
    assert "(tables: 1, log entries: 0, accounts: 0)" in made.stdout
    checked = server.command("doctor").stdout
    assert str(tmp_path / "backup.zip") in checked
    assert "  Database: SQLite, checked and sound" in checked
    assert "Notices, telegram: linked: 0" in checked


def test_a_damaged_database_is_not_served_or_backed_up_and_the_advice_mends_it(server, tmp_path):
    (good,) = backups(server)
    (tmp_path / "backup.zip").write_text("yesterday's")
    good.with_name("daily-2999-01-01.zip").write_bytes(good.read_bytes()[:-100])  # newer, and cut off
    damage(server)
    for refused in (serve(server), server.command("backup", tmp_path / "backup.zip")):
        assert (refused.returncode, "is damaged" in refused.stderr) == (2, True), refused.stderr
        assert refused.stderr.splitlines()[-1] == f"  shirma restore {good}"
    assert (tmp_path / "backup.zip").read_text() == "yesterday's"
    assert "damaged-" in server.command("restore", good).stdout
    assert server.command("export", 1, tmp_path / "table.json").returncode == 0


def test_the_daily_backup_of_a_damaged_database_drops_no_good_one(server):
    (good,) = backups(server)
    for day in range(1, 7):
        shutil.copy(good, good.with_name(f"daily-2001-01-0{day}.zip"))
    good.unlink()
    before = backups(server)
    damage(server)
    script = "from campaign.backups.archives import keep_a_copy; keep_a_copy('daily', '%Y-%m-%d')"
    assert "is damaged" in server.command("manage", "shell", "-c", script).stderr
    assert backups(server) == before


def test_damage_under_a_running_server_is_named_and_fails_the_health_check(server):
    gm = server.new_table()
    with server:
        damage(server)
        status, answer = gm.api("actions/dice.roll", {"formula": "d6"})
        assert (status, answer["error"]["code"]) == (503, "damaged")
        assert server.request("/healthz")[0] == 503


@pytest.mark.parametrize("lose", [lambda file: file.write_bytes(b""), os.unlink], ids=["emptied", "gone"])
def test_a_lost_database_is_no_new_installation_while_there_are_backups(server, lose):
    (good,) = backups(server)
    lose(database(server))
    refused = serve(server)
    assert (refused.returncode, f"shirma restore {good}" in refused.stderr) == (2, True), refused.stderr
    assert server.command("restore", good).stdout == "Restored.\n"


@pytest.mark.skipif(not AS_ROOT, reason="only root can give files away")
def test_a_restore_under_sudo_leaves_everything_to_the_folders_owner(server, tmp_path):
    data = server.folder / "data"
    (tmp_path / "roots").touch()
    (data / "link").symlink_to(tmp_path / "roots")
    os.chown(data, 1234, 1234)
    assert server.command("restore", backups(server)[0]).returncode == 0
    assert {path.lstat().st_uid for path in data.rglob("*")} == {1234}
    assert (tmp_path / "roots").stat().st_uid == 0


def test_a_console_with_no_cyrillic_still_gets_the_links(server):
    server.environment["PYTHONIOENCODING"] = "cp1252"
    words = ["table", "create", "--game", "road", "--name", "Ёж"]
    assert "/s/" in server.command(*words).stdout
    assert json.loads(server.command(*words, "--json").stdout)["gm_token"].isalnum()

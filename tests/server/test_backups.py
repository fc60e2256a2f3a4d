import io
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing
from urllib.request import Request

from PIL import Image

from tests.drawings import opened
from tests.running import DIRECT, Server, wait_for


def sql(server, statement):
    with closing(sqlite3.connect(server.folder / "data" / "shirma.sqlite3")) as database, database:
        database.execute(statement)


def kept(server, sort):
    return sorted((server.folder / "data" / "backups").glob(f"{sort}-*.zip"))


def test_a_backup_made_in_mid_play_is_restored_once_the_server_stops(tmp_path):
    server, file, playing = Server(tmp_path), tmp_path / "backup.zip", threading.Event()
    with server:
        gm = server.new_table("fallout")
        ann = gm.add_player("Ann")

        def play():
            for _ in range(5000):
                ann.do("sheet.adjust", field="hp", by=1)
                if playing.wait(0.01):
                    return

        (player := threading.Thread(target=play)).start()
        made = server.command("backup", file)
        playing.set()
        player.join()
        assert made.returncode == 0, made.stderr
        gm.do("log.say", text="after the backup")
        refused = server.command("restore", file)
        assert (refused.returncode, "Stop it first" in refused.stderr) == (2, True)

    assert "is kept in" in server.command("restore", file).stdout
    with server:
        actions = [entry["action"] for entry in gm.log()]
        assert "log.say" not in actions
        assert gm.sheet_named("Ann")["hp"] == actions.count("sheet.adjust") > 0
    server.command("restore", kept(server, "before-restore")[0])
    with server:
        assert gm.log()[-1]["action"] == "log.say"


def test_a_backup_carries_a_large_picture(tmp_path):
    noise = Image.effect_noise((2200, 2200), 90).convert("RGB")
    noise.save(file := io.BytesIO(), "PNG", compress_level=0)
    assert len(file.getvalue()) > 10 * 2**20  # more than any other route takes
    with Server(tmp_path) as server:
        bearer = {"Authorization": f"Bearer {server.new_table().token}"}
        assert server.request("/api/v1/pictures", file.getvalue(), bearer) == (200, '{"picture":1}')
        assert server.request("/api/v1/actions/story.post", file.getvalue(), bearer)[0] == 413
        assert server.command("backup", tmp_path / "backup.zip").returncode == 0
    (tmp_path / "other").mkdir()
    other = Server(tmp_path / "other")
    assert other.command("restore", tmp_path / "backup.zip").returncode == 0
    with other, DIRECT.open(Request(f"{other.url}/api/v1/pictures/1", headers=bearer)) as answer:
        assert opened(answer.read()).size == noise.size


def test_a_bad_backup_replaces_nothing(tmp_path):
    server, file = Server(tmp_path), tmp_path / "backup.zip"
    table = server.new_table().table
    server.command("backup", file)
    (tmp_path / "cut.zip").write_bytes(file.read_bytes()[:5000])
    with zipfile.ZipFile(tmp_path / "foreign.zip", "w") as archive:
        archive.writestr("shirma.sqlite3", "words")
    for name, cause in (("cut.zip", "cut off"), ("foreign.zip", "not a Shirma backup"), ("none.zip", "No such file")):
        refused = server.command("restore", tmp_path / name)
        assert (refused.returncode, cause in refused.stderr) == (2, True), refused.stderr
    assert server.command("export", table, tmp_path / "table.json").returncode == 0


def test_serve_backs_up_daily_and_before_migrating(tmp_path):
    server = Server(tmp_path, blank=True, DATABASE_URL="")
    assert server.command("manage", "migrate", "campaign").returncode == 0
    (tmp_path / "data" / "backups").mkdir()
    for day in range(1, 8):
        (tmp_path / "data" / "backups" / f"daily-2001-01-0{day}.zip").touch()
    with server:
        wait_for(lambda: len(kept(server, "daily")) == 5)
    assert [zipfile.is_zipfile(one) for one in (*kept(server, "before-upgrade"), kept(server, "daily")[-1])] == [
        True
    ] * 2


def test_data_from_a_newer_version_is_refused(tmp_path):
    server, file = Server(tmp_path, DATABASE_URL=""), tmp_path / "newer.zip"
    server.new_table()
    sql(server, "PRAGMA journal_mode=DELETE")
    sql(server, "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_future', '2099-01-01')")
    with zipfile.ZipFile(file, "w") as archive:
        archive.write(tmp_path / "data" / "shirma.sqlite3", "shirma.sqlite3")
    for words in (["serve", "--host", "127.0.0.1", "--port", server.port], ["restore", file]):
        refused = server.command(*words)
        assert (refused.returncode, "newer Shirma" in refused.stderr) == (2, True)


def test_a_command_does_not_write_over_the_data_and_names_a_bad_place(tmp_path):
    server, data = Server(tmp_path, DATABASE_URL=""), tmp_path / "data"
    server.command("table", "create", "--game", "road", "--name", "Route 50")
    for words, cause in [
        (("backup", data / "shirma.sqlite3"), "own data"),
        (("export", 1, data / "secret-key"), "own data"),
        (("export", 1, tmp_path), "is a folder"),
        (("backup", tmp_path / "nowhere" / "x.zip"), "no folder"),
    ]:
        done = server.command(*words)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    (data / "shirma.sqlite3").write_text("not a database" * 100)
    done = server.command("backup", tmp_path / "x.zip")
    assert (done.returncode, "shirma restore" in done.stderr) == (2, True), done.stderr


def test_a_backup_that_was_unpacked_or_packed_again_is_restored(tmp_path):
    server, folder = Server(tmp_path), tmp_path / "Downloads" / "shirma backup"
    server.new_table(name="Green Beach")
    server.command("backup", tmp_path / "backup.zip")
    shutil.unpack_archive(tmp_path / "backup.zip", folder)
    again = shutil.make_archive(tmp_path / "again", "zip", folder.parent)
    for place, source in enumerate((folder, folder / "shirma.sqlite3", again)):
        (tmp_path / str(place)).mkdir()
        fresh = Server(tmp_path / str(place), blank=True)
        done = fresh.command("restore", source)
        assert done.returncode == 0, done.stderr
        data = fresh.folder / "data"
        assert (data / "secret-key").read_bytes() == (folder / "secret-key").read_bytes()
        fresh.shell("from campaign.models import Table; assert Table.objects.get().name == 'Green Beach'")
    (tmp_path / "empty").mkdir()
    assert "not a Shirma backup" in server.command("restore", tmp_path / "empty").stderr

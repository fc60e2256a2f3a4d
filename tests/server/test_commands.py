import json
import re

import pytest

from campaign.core.games import GAMES
from campaign.project.cli import main
from tests import dom
from tests.running import Server


def test_roll(capsys):
    assert main(["roll", "1д10−5", "к пулемёту", "--json"]) == 0
    rolled = json.loads(capsys.readouterr().out)
    assert rolled == {
        "formula": "1d10-5",
        "dice": rolled["dice"],
        "total": rolled["dice"][0] - 5,
        "comment": "к пулемёту",
    }
    assert main(["roll", "-1+d1"]) == 0
    assert capsys.readouterr().out == "-1+1d1: [1] = 0\n"


@pytest.mark.parametrize(("words", "cause"), [(["2d6*"], "“*”"), ([], "no dice"), (["d6", "--jsno"], "--jsno")])
def test_a_refused_roll(capsys, words, cause):
    assert main(["roll", *words]) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


def test_table_create(server):
    gm = server.table_from("table", "create", "--game", "Tarawa", "--name", "Red Beach")
    assert server.request(gm.join_url.removeprefix(server.url))[0] == 200
    refused = server.command("table", "create", "--game", "chess", "--name", "X")
    assert (refused.returncode, "tarawa" in refused.stderr) == (2, True)


def test_a_port_in_use(server):
    refused = server.command("serve", "--host", "127.0.0.1", "--port", server.port)
    assert (refused.returncode, f"Port {server.port} is already in use" in refused.stderr) == (2, True)
    assert "Traceback" not in refused.stderr


def test_a_first_start_and_a_restart(tmp_path):
    server = Server(tmp_path, "--demo", blank=True)
    with server:
        first, key = server.output, (tmp_path / "data" / "secret-key").read_text()
        assert "▄" in first
        assert first.count("as the GM:") == len(GAMES)
        status, page = server.request(re.search(r"/welcome/\S+", first)[0])
        assert (status, "You will be an admin" in page) == (200, True)
        assert server.request(dom.values(page, "link[rel=stylesheet]", "href")[0])[0] == 200
        assert "DEBUG" not in server.request("/nothing")[1]
    with server:
        assert (server.output, (tmp_path / "data" / "secret-key").read_text()) == (first, key)


def test_export_and_import_while_the_server_runs(server, gm, ann, tmp_path):
    ann.do("dice.roll", formula="3d6")
    assert server.command("export", gm.table, tmp_path / "table.json").returncode == 0
    assert server.table_from("import", tmp_path / "table.json").log() == gm.log()
    for words, cause in ((["export", "none", tmp_path / "x"], "no table"), (["import", __file__], "not JSON")):
        refused = server.command(*words)
        assert (refused.returncode, cause in refused.stderr) == (2, True)


def test_catalog_commands(tmp_path):
    server, file = Server(tmp_path), tmp_path / "perks.csv"
    server.command("catalog", "export", "perks", file)
    assert file.read_bytes().startswith(b"\xef\xbb\xbfid,name_en,")
    file.write_bytes(file.read_bytes().replace(b"Tough", b"Hardy"))
    runs = [server.command("catalog", "import", "perks", file, *flags).stdout for flags in (["--dry-run"], [], [])]
    assert [run.splitlines()[-1] for run in runs] == [
        "1 of 13 rows would change.",
        "1 of 13 rows changed.",
        "0 of 13 rows changed.",
    ]


def test_a_pack_goes_to_another_server(server, tmp_path):
    gm, other, file = server.new_table("road"), Server(tmp_path), tmp_path / "pack.json"
    gm.do("catalog.write", kind="perks", values={"name_en": "Hardy"})
    server.command("pack", "export", gm.table, file)
    table = other.new_table("road").table
    runs = [other.command("pack", "import", table, file, *flags).stdout for flags in (["--dry-run"], [], [])]
    assert [run.splitlines()[-1] for run in runs] == ["1 new. Nothing was saved.", "1 new.", "0 new, 1 already there."]


def test_a_catalog_import_asks_for_an_encoding_that_is_in_doubt(server, tmp_path):
    file = tmp_path / "gear.csv"
    file.write_bytes("id,game,name_en\ncoffee,road,Café\n".encode("cp1252"))
    asked = server.command("catalog", "import", "gear", file)
    assert (asked.returncode, "--encoding windows-1252   coffee,road,Café" in asked.stderr) == (2, True)
    assert server.command("catalog", "import", "gear", file, "--encoding", "windows-1252").stderr == ""
    gm = server.new_table("road")
    assert gm.add_player("Ann").do("gear.pick", row="coffee")["result"]["item"]["en"] == "Café"
    refused = server.command("catalog", "import", "hats", file)
    assert (refused.returncode, "moves, skills" in refused.stderr.partition("There are:")[2]) == (2, True)


def test_a_console_that_lacks_a_letter_does_not_stop_a_command(tmp_path):
    done = Server(tmp_path, PYTHONIOENCODING="ascii").command("roll", "d1 # Орёл")
    assert (done.returncode, done.stdout) == (0, "1d1: [1] = 1  ????\n")

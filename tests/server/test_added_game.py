"""A game that is written to the manual runs on a real server, with one line added to the settings."""

import json
from pathlib import Path

from tests.running import Server, updates_until


def test_a_new_game_is_played_undone_and_moved(tmp_path):
    root, gear, file = Path(__file__).parents[2], tmp_path / "gear.csv", tmp_path / "table.json"
    gear.write_text("id,game,name_en,load\nhat,coins,Bowler hat,2\n")
    with Server(tmp_path, "--demo", DJANGO_SETTINGS_MODULE="tests.coins.settings", PYTHONPATH=str(root)) as server:
        assert server.demo_tables()["coins"][0].sheet_named("Doc")["purse"] == 7
        gm = server.new_table("coins")
        ann = gm.add_player("Ann", purse=5)
        with ann.socket() as socket:
            assert "Tails" in ann.do("coins.toss", dice=[2])["text"]
            bet = ann.do("coins.bet", coins=2)
            assert "Pot: 2. Purse: 3." in json.dumps(updates_until(socket, bet["seq"]))
        assert ann.api("actions/coins.bet", {"coins": 9})[1]["error"]["message"] == "The purse is too light."
        gm.do("log.undo", entry=bet["seq"])

        assert server.command("catalog", "import", "gear", gear).stderr == ""
        ann.do("gear.pick", row="hat")
        assert "Bowler hat" in server.request(f"/t/{ann.table}/{ann.number}/", headers={"Cookie": ann.cookie})[1]
        assert "holds 5" in server.request(f"/t/{gm.table}/1/", headers={"Cookie": gm.cookie})[1]
        assert "Pot: 0." in server.request(f"/t/{gm.table}/1/pot", headers={"Cookie": gm.cookie})[1]

        gm.do("roll.ask", sheets=[ann.sheet], roll="toss", modifier=1)
        assert "Tails" in ann.do("coins.toss", dice=[1])["text"]
        ann.do("coins.bet", coins=5)
        assert ann.api("awaited")[1]["awaited"][0]["text"] == "Borrow a coin"

        scene = gm.do("scene.prepare", title="Midnight")["result"]["scene"]
        gm.do("coins.sharp.add", name="Slim", scene=scene)
        gm.do("scene.play", scene=scene)
        assert "purse" not in ann.sheet_named("Slim")
        assert gm.do("coins.duel", sheet=ann.sheet)["result"]["fallen"][0]["name"] == "Ann"
        assert (
            "A *shot* rings out." in server.request("/api/v1/story", None, {"Authorization": f"Bearer {ann.token}"})[1]
        )

        assert server.command("export", gm.table, file).returncode == 0
        assert server.table_from("import", file).sheet_named("Ann")["gear"] == [{"name": "Bowler hat", "load": 2}]

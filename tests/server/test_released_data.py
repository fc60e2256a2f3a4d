"""What a release has stored opens in every later one. `tests/fixtures/` has a folder for each release."""

import json
from pathlib import Path

import pytest

from tests.running import Remote, Server

RELEASES = sorted(path for path in (Path(__file__).parent.parent / "fixtures").glob("[0-9]*"))

# These are the shipped rows that a later release has changed.
CHANGED_ROWS = """
from rules.catalog.shipped import shipped
from rules.catalog.rows import KINDS
def row(kind, name): return KINDS[kind].model.objects.get(id=name)
assert {one.status for one in row("moves", "aimed-shot").consequences.all()} == {"", "stopped", "disarmed"}
assert {one.status for one in row("moves", "suppressive-fire").consequences.all()} == {"halted", "pinned"}
assert all(row("gear", name).weapon == values.get("weapon", "") for name, values in shipped("gear").items())
assert all(row("skills", name).text_ru == values["text_ru"] for name, values in shipped("skills").items())
for kind in ("gear", "weapons", "armour", "medicine"):
    assert all(row(kind, name).price == values.get("price", 0) for name, values in shipped(kind).items())
assert all(row("creatures", name).natural == ("natural" in values) for name, values in shipped("creatures").items())
assert row("enemies", "gang-boss").perk_id == "quick-draw"
"""


def holds(now, then):
    """A later version may add fields, and change none."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check(gm, then):
    assert holds(gm.state()["sheets"], then["sheets"])
    assert holds(gm.log(), then["log"])
    assert "notes" not in then or holds(gm.api("notes")[1]["notes"], then["notes"])
    assert gm.server.request(f"/t/{gm.table}/{gm.number}/", headers={"Cookie": gm.cookie})[0] == 200
    chronicle = gm.server.request("/api/v1/story", headers={"Authorization": f"Bearer {gm.token}"})[1]
    standing = [one for one in then["log"] if not one.get("undone")]
    told = [one["result"] for one in standing if one["action"] in ("scene.start", "tarawa.turn.open")]
    assert told and all(one.get("title", f"Turn {one.get('count')}") in chronicle.replace("\\", "") for one in told)
    gm.do("log.undo", entry=then["undoable"], with_later=True)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_releases_database_and_files_open_whole(release, tmp_path):
    server, tables = Server(tmp_path, blank=True), json.loads((release / "expected.json").read_text())
    assert server.command("restore", release / "backup.zip").returncode == 0
    with server:
        for game, then in tables.items():
            check(Remote(server, then["table"], 1, then["token"]), then)
            check(imported := server.table_from("import", release / f"{game}.json"), then)
            imported.do("sheet.import", file=(release / f"{game}.character.json").read_text())
            for file in release.glob(f"{game}.scenes.json"):
                bearer = {"Authorization": f"Bearer {imported.token}"}
                assert server.request("/api/v1/scenes", file.read_bytes(), bearer)[0] == 200
            for file in release.glob(f"{game}.pack.json"):
                server.output_of("pack", "import", server.new_table(game).table, file)
        server.shell(CHANGED_ROWS)
        for file in (*release.glob("*.csv"), *release.glob("*.xlsx"), release / "moves.json"):
            server.output_of("catalog", "import", file.stem, file)

"""Release 0.1.0 made `tests/fixtures/mid-play-0.1.0`, with a turn and a fight under way in shapes that have gone."""

import json
from pathlib import Path

import pytest

from tests.running import Remote, Server

FOLDER = Path(__file__).parents[1] / "fixtures" / "mid-play-0.1.0"
ANN, BOB, CY = 4, 6, 8


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("old"), blank=True)
    assert server.command("restore", FOLDER / "backup.zip").returncode == 0
    with server:
        yield server


@pytest.fixture(params=["database", "export"])
def opened(request, server):
    """The function returns the seats of that game's table, the GM's first."""

    def seats_at(game):
        table = {"tarawa": 1, "fallout": 2}[game]
        if request.param == "export":
            table = server.table_from("import", FOLDER / f"{game}.json").table
        script = f"print(*Seat.objects.filter(table={table}).order_by('number').values_list('token', flat=True))"
        return [Remote(server, table, 0, token) for token in server.shell(script).split()]

    return seats_at


def story(seat):
    return seat.server.request("/api/v1/story", None, {"Authorization": f"Bearer {seat.token}"})[1]


def entry_of(gm, action):
    return next(entry for entry in gm.log() if entry["action"] == action)


def test_turns(opened):
    gm, ann, _bob, cy = opened("tarawa")
    told = story(ann)
    assert (told.count("Turn 1 is over"), told.count("✝ Cy")) == (1, 1)
    assert "Second wording" in told and "First wording" not in told

    ann.do("story.edit", entry=entry_of(gm, "tarawa.turn.post")["seq"], text="I fire at the door.")
    assert entry_of(gm, "tarawa.turn.apply")["result"]["answers"][0]["post"] == "I fire at the door."

    assert ann.do("tarawa.turn.answer", option="A")["audience"] == "private"
    gm.do("tarawa.turn.resolve", casualties=[])
    gm.do("tarawa.turn.apply")
    assert "I desert" not in json.dumps(cy.log())

    gm.do("table.set", open_groups=False)
    assert {sheet["id"] for sheet in ann.state()["sheets"]} == {ANN, BOB, CY}


def test_undo_in_turns(server):
    gm = server.table_from("import", FOLDER / "tarawa.json")
    gm.do("log.undo", entry=entry_of(gm, "tarawa.turn.prose")["seq"])
    assert "First wording" in story(gm) and "Second wording" not in story(gm)

    gm.do("log.undo", entry=next(one["seq"] for one in gm.log() if one["result"].get("post") == "I desert."))
    assert gm.do("tarawa.turn.answer", sheet=ANN, option="A")["audience"] == "all"


def test_a_fight_and_its_save(opened):
    gm, *_players = opened("fallout")

    def next_up():
        result = gm.do("fallout.initiative.next")["result"]
        return result["acting"], result["rounds"]

    latest = gm.log()[-1]["seq"]
    assert next_up() == ("Cy", 1)
    gm.do("log.undo", entry=latest, with_later=True)
    assert next_up() == ("Bob", 0)
    gm.do("fallout.load")
    assert (gm.state()["table"]["day"], next_up()) == (2, ("Ann", 0))

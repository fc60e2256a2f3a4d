"""A pack carries a table's preparation, and none of its play."""

import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.core.games import GAMES
from campaign.models import Picture, Seat, Table
from tests.campaign.files.conftest import account  # noqa: F401
from tests.cast import Person, browser, new_gm, own_rows, snapshot
from tests.random_play import pieces


def send(gm, data, query=""):
    headers = {"authorization": f"Bearer {gm.seat.token}"}
    return browser().post(f"/api/v1/pack{query}", data, content_type="application/json", headers=headers).json()


def states(answer):
    return {line["state"] for line in answer["lines"]}


@pytest.fixture
def gm(db):
    gm = new_gm("road")
    gm.do("catalog.write", kind="perks", values={"name_en": "Hardy"}, secret=True)
    gm.do("catalog.write", kind="enemies", values={"name_en": "Ogre", "perk": "hardy", "weapon": "smg"})
    gm.upload()
    picture = gm.upload()
    gm.scene = gm.do("scene.prepare", title="The cave", picture=picture, night=True, secret_danger="dangerous")["scene"]
    gm.do("road.enemy.add", scene=gm.scene, template="ogre", shown="hidden")
    gm.do("scene.add_clock", scene=gm.scene, name="Gone"), gm.do("scene.add_clock", scene=gm.scene, name="Dawn")
    gm.do("scene.drop", scene=gm.scene, part="clocks", item=1)
    gm.do("note.write", text=f"The plan: ![a map](picture:{picture})")
    gm.do("handout.add", title="A letter", text="Come at once.")
    stranger = gm.do("sheet.add", name="Stranger")["sheet"]
    gm.do("sheet.set", sheet=stranger, aim=2, notes="A diary", portrait=picture)
    gm.do("sheet.offer", sheet=stranger), gm.do("sheet.offer", rows=["road-june"])
    return gm


def test_a_pack_arrives_whole_in_one_entry_and_only_once(gm):
    ann = gm.add_player("Annabel", notes="A diary")
    ann.do("log.say", text="Table talk")
    data, other = gm.api("pack").content, new_gm("road")
    for private in ("Annabel", "diary", "Table talk", gm.seat.token, ann.seat.token, gm.seat.table.join_token):
        assert private.encode() not in data
    assert ann.api("pack").status_code == 403 and send(ann, data)["error"]["code"] == "not_allowed"
    assert states(send(gm, data)) == {"same"}

    before = pieces(other.seat.table_id)
    assert states(send(other, data, "?dry_run=true")) == {"new"} and pieces(other.seat.table_id) == before
    entry = send(other, data)["entry"]
    theirs, ours = (json.loads(one.api("pack").content) for one in (other, gm))
    assert (len(theirs["pictures"]), theirs["rows"], theirs["characters"]) == (1, ours["rows"], ["road-june"])
    assert "picture:1" in theirs["notes"][0]["text"] and theirs["scenes"] == [ours["scenes"][0] | {"picture": 1}]
    imported = snapshot(other.seat.table_id)
    assert send(other, data)["entry"] is None and snapshot(other.seat.table_id) == imported
    other.do("log.undo", entry=entry["seq"])
    assert pieces(other.seat.table_id) == before

    send(other, data)
    bob = other.add_player("Bob")
    other.do("scene.play", scene=other.state()["prepared"][0]["id"])
    assert Picture.objects.filter(table=other.seat.table_id).count() == 1
    assert not {"Ogre", "Hardy", "plan", "letter"} & set(bob.everything_seen().split())


def test_a_later_edition_changes_what_it_has_changed(gm):
    other = new_gm("road")
    send(other, gm.api("pack").content)
    gm.do("scene.prepare", scene=gm.scene, text="It is dark."), gm.do("note.write", text="More")
    gm.do("catalog.write", kind="enemies", values={"id": "ogre", "armour": 2})
    gm.do("sheet.set", sheet=gm.state()["sheets"][0]["id"], aim=1)
    lines = {
        line["name"]: line["state"] for line in send(other, gm.api("pack").content)["lines"] if line["state"] != "same"
    }
    assert (lines, len(other.state()["prepared"])) == (
        {"Ogre": "changed", "Stranger": "changed", "The cave": "changed", "More": "new"},
        1,
    )


def test_a_chosen_scene_brings_the_rows_that_it_needs(gm):
    pack = json.loads(gm.api(f"pack?only={gm.scene}").content)
    assert ([*pack["rows"]], len(pack["scenes"]), {"notes", "sheets", "characters"} & pack.keys()) == (
        ["perks"],
        1,
        set(),
    )
    assert "no part" in gm.api("pack?only=log").json()["error"]["message"]
    other = new_gm("road")
    assert states(send(other, gm.api("scenes").content)) == {"new", "left-out"}


def test_what_cannot_be_imported_is_named_and_changes_nothing(gm):
    pack, other = json.loads(gm.api("pack").content), new_gm("road")
    scene = pack["scenes"][0]
    before = snapshot(other.seat.table_id)
    for change, cause in [
        ({"game": "tarawa"}, "is for Tarawa, and this table plays Road Shooters"),
        ({"version": 99}, "newer Shirma"),
        ({"format": "shirma-table"}, "not a pack"),
        ({"settings": {"open_sheets": True}}, "settings"),
        ({"rows": {"perks": [{"id": "x"}]}}, "rows.perks"),
        ({"scenes": [scene | {"title": ""}]}, "scenes 1"),
        ({"scenes": [scene | {"picture": "../icon"}]}, "picture"),
        ({"scenes": [scene | {"parts": [{"do": "seat.add", "name": "Spy"}]}]}, "parts 1"),
        ({"pictures": dict.fromkeys(pack["pictures"], "AAAA")}, "pictures"),
    ]:
        assert cause in send(other, json.dumps(pack | change))["error"]["message"]
    assert "cut off" in send(other, json.dumps(pack)[:900])["error"]["message"]
    assert snapshot(other.seat.table_id) == before


def paths(value, path=()):
    for name, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, name)
        yield from paths(part, (*path, name))


def test_a_mangled_pack_is_refused_or_can_be_played(gm):
    data, luck, other = gm.api("pack").content, random.Random(1), new_gm("road")
    for *inside, name in luck.sample(list(paths(json.loads(data))), 50):
        holder = pack = json.loads(data)
        for step in inside:
            holder = holder[step]
        holder[name] = luck.choice([None, -1, 10**15, "", "x", [], {}, [{}], True])
        answer = send(other, json.dumps(pack))
        if entry := answer.get("entry"):
            other.page()
            other.do("log.undo", entry=entry["seq"])
        assert answer.get("error", {}).get("code") != "server_error"


@pytest.mark.parametrize("game", GAMES)
def test_the_adventure_joins_a_running_table_and_travels_on(db, game):
    gm, other = new_gm(game), new_gm(game)
    gm.add_player("Ann"), gm.do("scene.start", title="Earlier")
    assert len(gm.do("pack.import", adventure=True)["scenes"]) == (1 if game == "own" else 3)
    assert "already" in gm.refused("pack.import", adventure=True)
    assert states(send(other, gm.api("pack").content)) <= {"new", "changed"}
    assert "already" in other.refused("pack.import", adventure=True)


def test_a_new_table_starts_from_a_pack_or_from_another_of_the_gms(gm, account):  # noqa: F811
    def start(**form):
        return account.post("/tables/new", {"name": "Next", "game": "tarawa", **form})

    def gm_of(answer):
        return Person(Seat.objects.get(table_id=answer["Location"].split("/")[2], owner=True))

    first = gm_of(start(pack=SimpleUploadedFile("a.json", gm.api("pack").content)))
    first.do("table.set", harm_waits=not first.state()["settings"]["harm_waits"]), first.add_player("Ann")
    first.do("catalog.switch", kind="perks", row="tough", on=False)
    second = gm_of(start(source=first.seat.table_id))
    assert own_rows(second) == own_rows(gm) and len(second.log()) == 1
    assert second.state()["settings"]["harm_waits"] == first.state()["settings"]["harm_waits"]
    assert second.state()["settings"]["switched_off"] == ["perks:tough"]
    tables = Table.objects.count()
    damaged = json.dumps(json.loads(gm.api("pack").content) | {"notes": [{}]}).encode()
    assert start(source=gm.seat.table_id).status_code == 403
    assert (start(pack=SimpleUploadedFile("a.json", damaged)).status_code, Table.objects.count()) == (422, tables)

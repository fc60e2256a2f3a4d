import json

import pytest

from campaign.engine.stale_previews import preview_digest
from campaign.models import Picture
from tests import dom
from tests.cast import browser, new_gm, snapshot
from tests.random_play import pieces


@pytest.fixture
def gm(db):
    return new_gm("road")


@pytest.fixture
def ambush(gm):
    picture, plan = gm.upload(), gm.upload()
    said = {"title": "Ambush", "text": f"Dust. ![a plan](picture:{plan})", "picture": picture, "notes": "Zebra notes"}
    scene = gm.do("scene.prepare", party_at=6, night=True, **said)["scene"]
    gm.do("road.vehicle.add", scene=scene, template="sedan", at=4)
    gm.do("road.enemy.add", scene=scene, template="raider", count=2, vehicle=1)
    gm.do("road.enemy.add", scene=scene, name="Zebra sniper", shown="hidden", at=9)
    gm.do("scene.add_handout", scene=scene, title="Zebra letter", picture=gm.upload())
    gm.do("scene.add_clock", scene=scene, name="Police", segments=4)
    gm.do("scene.add_clock", scene=scene, name="Zebra clock", secret=True)
    return scene


def road(who):
    tokens = dom.select(who.page(), ".road .token")
    return [(one.getparent().get("id"), one.get("aria-label"), dom.texts(one, ".riders li")) for one in tokens]


def send(gm, data):
    headers = {"authorization": f"Bearer {gm.seat.token}"}
    return browser().post("/api/v1/scenes", data, content_type="application/json", headers=headers)


def test_one_entry_brings_it_all_in_and_one_undo_takes_it_out(gm, ann, ambush):
    assert ([one["name"] for one in gm.state()["sheets"]], "Ambush" in ann.everything_seen()) == (["Ann"], False)
    before = pieces(gm.seat.table_id)
    started = gm.do("scene.play", scene=ambush)
    assert road(ann) == [("place-4", "Sedan", ["Raider 1", "Raider 2"]), ("place-6", "Ann", [])]
    assert "Hidden: Zebra sniper" in started["text"] and "Zebra letter" in gm.page()
    assert "Dust." in ann.story() and [one["name"] for one in ann.state()["clocks"]] == ["Police"]
    assert "Zebra" not in ann.everything_seen()
    assert [ann.can_fetch(picture) for picture in (1, 2, 3)] == [True, True, False]
    gm.refused("scene.play", 409, scene=ambush, promise=preview_digest(False))  # from a second GM's stale page
    gm.do("log.undo", entry=started["seq"])
    assert pieces(gm.seat.table_id) == before


def test_the_present_scene_is_saved_without_the_party_and_played_again(gm, ann, ambush):
    gm.do("scene.play", scene=ambush)
    ours = gm.do("road.vehicle.add", template="pickup", at=7)["sheet"]
    gm.do("road.board", sheet=ann.sheet, vehicle=ours, place="driver")
    again = gm.do("scene.keep")["scene"]
    gm.do("road.place", sheet=ours, at=20)
    text = gm.do("scene.play", scene=again)["text"]
    assert "Dust." in text and "On the scene: Sedan 2, Raider 3, Raider 4" in text
    assert road(ann)[1:] == [("place-4", "Sedan 2", ["Raider 3", "Raider 4"]), ("place-7", "Pickup", ["Ann"])]
    assert "Налётчик 4" in ann.page(language="ru")
    assert len(gm.state()["clocks"]) == 2

    gm.do("scene.play", scene=gm.do("scene.prepare", title="Later", clears=True)["scene"])
    assert [one["name"] for one in gm.state()["sheets"]] == ["Ann", "Pickup"]
    assert "no enemies" in gm.refused("scene.clear")


def test_a_rider_who_is_dropped_leaves_his_seat(gm, ambush):
    gm.do("scene.drop", scene=ambush, part="cast", item=2)
    gm.do("road.enemy.add", scene=ambush, name="Walker", at=1)
    gm.do("scene.play", scene=ambush)
    assert ("place-4", "Sedan", ["Raider 2"]) in road(gm)


def test_scenes_travel_as_a_file_with_their_pictures(gm, ann, ambush):
    assert ann.api("scenes").status_code == send(ann, b"{}").status_code == 403
    data, other = gm.api("scenes").content, new_gm("road")
    other.upload()
    assert send(other, data).status_code == 200
    (scene,) = other.state()["prepared"]
    started = other.do("scene.play", scene=scene["id"])
    assert (started["picture"], "![a plan](picture:3)" in started["text"]) == (2, True)
    assert road(other)[0] == ("place-4", "Sedan", ["Raider 1", "Raider 2"])
    assert "another game" in send(new_gm("tarawa"), data).json()["error"]["message"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda scene: scene.update(title=""), "title"),
        (lambda scene: scene.update(danger="awful"), "danger"),
        (lambda scene: scene["setup"].update(party_at=-4), "scenes 1"),
        (lambda scene: scene["cast"][0]["body"].update(at=10**6), "cast 1"),
        (lambda scene: scene["cast"][1].update(kind="character"), "cast 2"),
        (lambda scene: scene["cast"][1].update(id=1), "cast"),
        (lambda scene: scene["clocks"][0]["clock"].update(filled=9), "filled"),
    ],
)
def test_a_damaged_file_is_refused_and_leaves_no_picture(gm, ambush, spoil, cause):
    file, other = json.loads(gm.api("scenes").content), new_gm("road")
    spoil(file["scenes"][0])
    before = snapshot(other.seat.table_id)
    assert cause in send(other, json.dumps(file)).json()["error"]["message"]
    assert snapshot(other.seat.table_id) == before
    assert not Picture.objects.filter(table=other.seat.table_id).exists()


def test_a_tarawa_scene_opens_its_turn(db):
    gm = new_gm("tarawa")
    ann = gm.add_player("Ann")
    options = [{"text": "Fire", "attribute": "combat", "mark": "right"}, {"text": "Wait", "default": True}]
    scene = gm.do("scene.prepare", title="The wall", text="Smoke.", notes="Zebra", options=options)["scene"]
    assert dom.values(gm.page(f"opening?scene={scene}"), "[name='options.1.text']", "value") == ["Fire"]
    started = gm.do("scene.play", scene=scene)
    assert "Turn 1 · The wall" in started["text"] and "Your notes: Zebra" in started["text"]
    assert ann.state()["scene"]["title"] == "The wall" and "Zebra" not in ann.everything_seen()
    assert ann.log()[-1]["result"]["options"][0].get("mark") is None
    ann.do("tarawa.turn.answer", option="B")

    again = gm.do("scene.keep", title="The wall again")["scene"]
    assert "already open" in gm.refused("scene.play", scene=again)
    gm.do("tarawa.turn.cancel")
    assert gm.do("scene.play", scene=again)["text"].splitlines()[1:] == started["text"].splitlines()[1:]


def test_a_load_puts_the_scene_and_the_clocks_back(db):
    gm = new_gm("fallout")
    gm.add_player("Ann")
    tide = gm.do("clock.add", name="Tide")["clock"]
    scene = gm.do("scene.prepare", title="Rats")["scene"]
    gm.do("fallout.enemy.add", scene=scene, name="Rat", hp=5)
    gm.do("scene.add_clock", scene=scene, name="Flood")
    gm.do("fallout.save")
    gm.do("clock.set", clock=tide, by=3)
    gm.do("scene.play", scene=scene)
    gm.do("fallout.load")
    state = gm.state()
    assert [(one["name"], one["filled"]) for one in state["clocks"]] == [("Tide", 0)]
    assert ([one["name"] for one in state["sheets"]], state["prepared"]) == (["Ann"], [{"id": scene, "title": "Rats"}])


def test_the_log_names_what_is_added_to_a_prepared_scene(gm):
    scene = gm.do("scene.prepare", title="Ambush")["scene"]
    assert "Ambush: Raider 1, Raider 2" in gm.do("road.enemy.add", scene=scene, template="raider", count=2)["text"]
    assert "Ambush: Police" in gm.do("scene.add_clock", scene=scene, name="Police")["text"]

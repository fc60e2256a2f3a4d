"""The GM's notes, and scenes prepared ahead."""

from campaign.engine.records import MAX_KEPT


def notes(gm):
    return [one["text"] for one in gm.notes()]


def test_notes_are_the_gms_alone(gm, ann):
    written = gm.do("note.write", text="zebra <b>one</b>\r\nsecond line")
    assert notes(gm) == ["zebra <b>one</b>\nsecond line"]
    gm.do("note.write", note=written["note"], text="zebra two")
    removed = gm.do("note.remove", note=written["note"])
    assert notes(gm) == []
    assert "gone" in gm.refused("note.write", note=written["note"], text="late")
    assert ann.update(written["seq"] - 1).keys() == {"after", "seq", "focus"}
    gm.do("log.undo", entry=removed["seq"])
    assert notes(gm) == ["zebra two"]
    assert "zebra" not in ann.everything_seen()


def test_a_prepared_scene_is_secret_until_played_and_its_notes_stay_so(gm, ann):
    scene = gm.do("scene.prepare", title="The pier", secret_danger="very-dangerous", notes="zebra")["scene"]
    gm.do("scene.prepare", scene=scene, title="The long pier")
    assert "pier" not in ann.everything_seen()
    played = gm.do("scene.play", scene=scene)
    assert "Your notes: zebra" in played["text"]
    assert gm.state()["scene"] == {"title": "The long pier", "danger": "unknown", "secret_danger": "very-dangerous"}
    assert ann.state()["scene"] == {"title": "The long pier", "danger": "unknown"}
    gm.do("log.undo", entry=played["seq"])
    assert "zebra" not in ann.everything_seen()
    assert "The long pier" in gm.page()
    gm.do("scene.discard", scene=scene)
    assert "discarded" in gm.refused("scene.play", scene=scene)


def test_a_known_danger_drops_the_secret_one(gm):
    scene = gm.do("scene.prepare", title="The pier", secret_danger="calm")["scene"]
    gm.do("scene.prepare", scene=scene, danger="dangerous")
    assert "only stand behind Unknown" in gm.refused("scene.prepare", scene=scene, secret_danger="calm")
    assert "Scene title" in gm.refused("scene.prepare", scene=scene, title=" ")
    assert "Scene title" in gm.refused("scene.prepare")
    gm.do("scene.play", scene=scene)
    assert gm.state()["scene"] == {"title": "The pier", "danger": "dangerous", "secret_danger": None}


def test_there_is_a_limit(gm):
    for number in range(MAX_KEPT):
        gm.do("clock.add", name=f"Clock {number}")
    assert "100 of these at most" in gm.refused("clock.add", name="One more")

from tests import dom


def shown(who):
    return [(one["name"], one["filled"], one["segments"]) for one in who.state()["clocks"]]


def test_a_clock_fills_and_stops_at_its_ends(gm, ann):
    clock = gm.do("clock.add", name="The tide", segments=4)["clock"]
    assert gm.do("clock.set", clock=clock, by=-1)["filled"] == 0
    assert "Time is up" in gm.do("clock.set", clock=clock, by=9)["text"]
    gm.do("clock.set", clock=clock, segments=3, name="High tide")
    assert shown(ann) == [("High tide", 3, 3)]
    assert dom.texts(ann.page(), "#clocks .clock") == ["High tide 3/3"]
    gone = gm.do("clock.remove", clock=clock)
    assert "is gone" in gm.refused("clock.set", clock=clock, by=1)
    gm.do("log.undo", entry=gone["seq"])
    assert shown(ann) == [("High tide", 3, 3)]


def test_a_secret_clock_reaches_no_player(gm, ann):
    before = ann.state()["table"]["seq"]
    clock = gm.do("clock.add", name="Zebra", secret=True)["clock"]
    gm.do("clock.set", clock=clock, by=1)
    assert "Zebra" not in ann.everything_seen()
    assert "panels" not in ann.update(before)
    assert shown(gm) == [("Zebra", 1, 6)]


def test_pages_follow_a_clock_into_and_out_of_secrecy(gm, ann):
    clock = gm.do("clock.add", name="Police", secret=True)["clock"]
    tick = gm.do("clock.set", clock=clock, by=2)
    gm.do("clock.set", clock=clock, secret=False)
    undone = gm.do("log.undo", entry=tick["seq"])
    assert dom.text(ann.update(undone["seq"] - 1)["panels"]["clocks"]) == "Police 0/6"
    hidden = gm.do("clock.set", clock=clock, secret=True)
    assert dom.text(ann.update(hidden["seq"] - 1)["panels"]["clocks"]) == ""

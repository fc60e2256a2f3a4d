import pytest

from tests import dom


@pytest.fixture
def flank(gm, ann, bob):
    gm.do("scene.start", title="Beach", danger="calm")
    return gm.do("group.split", name="Flank", sheets=[bob.sheet])["group"]


def test_each_group_has_its_own_scene_clock_and_turn(gm, ann, bob, flank):
    assert bob.state()["scene"]["title"] == "Beach"
    gm.do("scene.start", group=flank, title="Pier", danger="very-dangerous")
    gm.do("tarawa.rest", group=flank, minutes=30)
    gm.do("tarawa.turn.open", group=flank)
    assert (ann.state()["scene"]["title"], bob.state()["scene"]["title"]) == ("Beach", "Pier")
    assert ("09:00" in ann.page(), "09:30 · Flank Pier" in dom.text(bob.page())) == (True, True)
    for _ in range(2):
        ann.do("tarawa.luck", purpose="effect")
    assert "same group" in bob.refused("tarawa.roll", attribute="grit", stake="low", watch=ann.sheet)
    assert "Turn 1 is still open: Flank" in gm.page("preview/day.next")
    assert gm.do("tarawa.turn.resolve", group=flank, casualties=["killed"])["hits"][0]["sheet"] == bob.sheet


def test_merging_waits_for_the_turn_and_brings_tasks_along(gm, ann, bob, flank):
    main = gm.view(ann)["group"]
    gm.do("tarawa.task.add", group=flank, name="The wire", threshold=10)
    gm.do("tarawa.turn.open", group=flank)
    gm.refused("group.merge", group=flank, into=main)
    gm.do("tarawa.turn.cancel", group=flank)
    gm.do("group.merge", group=flank, into=main)
    assert (len(gm.state()["groups"]), bob.view()["group"]) == (1, main)
    assert any(line.startswith("The wire: 0 of 10") for line in dom.texts(ann.page(), "#game-tab p"))


def test_who_is_last(gm, ann, bob, flank):
    gm.add_player("Cy")
    gm.do("tarawa.npc.add", group=flank, names="Hicks")
    gm.do("tarawa.turn.open", groups=[group["id"] for group in gm.state()["groups"]])
    ann.do("tarawa.luck", purpose="consequences", dice=[90])
    bob.do("tarawa.luck", purpose="consequences", dice=[44])
    last = gm.do("tarawa.who_is_last")
    assert ([one["average"] for one in last["averages"]], last["last"], last["audience"]) == (
        [45, 44],
        [flank],
        "blind",
    )


def test_a_groups_own_words_stay_with_those_who_were_there(gm, ann, bob, flank):
    bob.do("log.say", text="zebra", audience="group")
    bob.do("log.say", text="okapi")
    gm.do("group.move", into=flank, sheets=[ann.sheet])
    assert ("zebra" in ann.everything_seen(), "okapi" in ann.everything_seen()) == (False, True)


def test_groups_can_be_kept_from_reading_each_other(gm, ann, bob, flank):
    gm.do("table.set", open_groups=False)
    gm.do("scene.start", group=flank, title="zebra")
    gm.do("tarawa.turn.open", group=flank, text="zebra", options=[{"text": "zebra"}])
    bob.do("tarawa.luck", purpose="effect", comment="zebra")
    gm.do("tarawa.task.add", group=flank, name="zebra", threshold=5)
    gm.do("tarawa.turn.resolve", group=flank, casualties=[])
    gm.do("tarawa.turn.apply", group=flank, prose="zebra")
    assert sum("zebra" in entry["text"] for entry in bob.log()) == 5
    assert "zebra" not in ann.everything_seen() + ann.page(f"?sheet={flank}")

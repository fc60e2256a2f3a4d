"""A group's clock and its count of turns go forwards, and a night has its effects."""

import pytest

from tests import dom


def test_a_night_takes_shock_with_it(gm):
    ann = gm.add_player("Ann", shock=4)
    gm.do("tarawa.clock", time="18:00")
    assert "Shock" in gm.do("day.next")["text"]
    assert ann.view()["shock"] == 0


@pytest.mark.parametrize(
    ("then", "is_tomorrow"), [("01:00", True), ("10:59", True), ("11:00", False), ("22:00", False)]
)
def test_a_time_more_than_twelve_hours_earlier_means_tomorrow(gm, then, is_tomorrow):
    gm.do("tarawa.clock", time="23:00")
    assert gm.do("tarawa.clock", time=then)["time"] == then
    assert [one["kind"] for one in gm.awaited()] == (["day"] if is_tomorrow else [])


def test_a_merge_keeps_the_later_time_and_the_higher_count(gm, ann, bob):
    main = gm.state()["groups"][0]["id"]
    scouts = gm.do("group.split", name="Scouts", sheets=[bob.sheet])["group"]
    gm.do("tarawa.clock", group=scouts, time="15:00")
    for _turn in range(2):
        gm.do("tarawa.turn.open", group=scouts)
        gm.do("tarawa.turn.resolve", group=scouts, casualties=[])
        gm.do("tarawa.turn.apply", group=scouts)
    gm.do("group.merge", group=scouts, into=main)
    assert gm.do("tarawa.turn.open")["count"] == 3
    assert "15:00" in dom.texts(ann.page(), ".when")[0]


def test_the_rest_dialog_starts_with_everyone_each_time(gm, ann, bob):
    picks = dom.select(gm.page(), "[data-do='tarawa.rest'] [name='sheets[]']")
    assert [("checked" in one.attrib, "data-sticky" in one.attrib) for one in picks] == [(True, False)] * 2


def test_passing_midnight_by_hand_takes_shock_and_can_be_corrected(gm):
    ann = gm.add_player("Ann", shock=4)
    for time in ("23:00", "00:30"):
        gm.do("tarawa.clock", time=time)
    assert ann.view()["shock"] == 0
    gm.do("tarawa.clock", time="23:30")
    assert gm.awaited() == []

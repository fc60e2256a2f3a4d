import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.road import harm
from rules.road.boxes import Boxes, regained_by_rest
from rules.road.harm import Harm

tracks = st.builds(Boxes, st.integers(0, 9), st.integers(0, 9), st.integers(0, 9))
HARMFUL = [Boxes.cross, Boxes.lose, Boxes.batter]


@given(tracks, st.lists(st.tuples(st.sampled_from([*HARMFUL, Boxes.clear, Boxes.restore]), st.integers(0, 20))))
def test_boxes_are_conserved(track, steps):
    length = len(str(track))
    for step, count in steps:
        track = step(track, count)
        assert min(track.clean, track.crossed, track.lost) >= 0
        assert track.clean + track.crossed + track.lost == length


@given(tracks, st.floats(0, 9999), st.booleans())
def test_lost_boxes_never_return_by_rest(track, hours, comfortable):
    assert track.clear(regained_by_rest(hours, comfortable)).lost == track.lost


@pytest.mark.parametrize(
    ("hours", "boxes"), [(1, 0), (2, 1), (3.9, 1), (4, 2), (7, 2), (8, 3), (16, 4), (31, 4), (32, 5)]
)
def test_energy_returns_by_doubling_hours(hours, boxes):
    assert (regained_by_rest(hours), regained_by_rest(hours, True)) == (boxes, boxes + 1)


def test_ordinary_and_heavy_harm():
    assert (Boxes(2, 3).cross(4), Boxes(2, 3).lose(3), Boxes(2, 4).batter(5)) == (
        Boxes(0, 5),
        Boxes(0, 2, 3),
        Boxes(0, 3, 3),
    )


@pytest.mark.parametrize(
    ("kind", "after"), [("ordinary", Boxes(5, 1)), ("explosion", Boxes(5, 0, 1)), ("fire", Boxes(3, 0, 3))]
)
def test_the_hull_stops_all_but_fire(kind, after):
    assert harm.to_vehicle(Boxes(6), Harm(3, kind), hull=2) == after


def test_the_stages_of_fire():
    assert [harm.burn(stage).amount for stage in (1, 2, 3)] == [0, 1, 2]

import pytest

from rules.refusal import Refusal
from rules.tarawa import body, load, pools
from rules.tarawa.marine import Item, LastingState, Marine
from rules.tarawa.settings import Settings


def laden(gear, pack=0, **more):
    return Marine(gear=(Item(1, {}, gear), Item(2, {}, pack, pack=True)), **more)


@pytest.mark.parametrize(
    ("physics", "gear", "pack", "free", "carried"),
    [(5, 4, 1, 3, 2), (10, 2, 1, 2, 1), (0, 3, 0, 0, 3), (1, 1, 0, 1, 0)],
)
def test_half_of_physics_is_free_and_the_pack_never_is(physics, gear, pack, free, carried):
    marine = laden(gear, pack, physics=physics)
    assert (load.carried_free(marine), load.load(marine)) == (free, carried)


def test_a_dropped_pack_weighs_nothing():
    assert load.load(laden(2, 3, pack_dropped=True)) == 2


@pytest.mark.parametrize(
    ("loads", "light", "heavy"), [([0], 0, 0), ([1], 0, -5), ([2, 3], -5, -10), ([4, 5], -10, -15), ([6, 40], -15, -20)]
)
def test_the_load_penalty(loads, light, heavy):
    for carried in loads:
        assert [load.load_penalty(carried, movement) for movement in load.MOVEMENTS] == [0, light, heavy]


@pytest.mark.parametrize(("carried", "left"), [(0, 11), (1, 11), (3, 10), (6, 8)])
def test_exertion(carried, left):
    assert body.exert(laden(carried)).condition == left


def test_a_man_can_run_himself_to_nothing_and_no_further():
    spent = body.exert(laden(6, condition=3))
    assert spent.condition == 0
    with pytest.raises(Refusal, match="crawl"):
        body.exert(spent)


def test_pushing_on_gives_two_up_to_the_maximum():
    assert [body.push_on(Marine(condition=start), Settings()).condition for start in (5, 11)] == [7, 12]
    with pytest.raises(Refusal):
        body.push_on(Marine(), Settings())


def test_shares_come_off_the_unreduced_maximum_and_round_up():
    settings, marine = Settings(condition_start=13), Marine(condition=13)
    for state in (LastingState(0, {}, points=5), LastingState(0, {}, share="1/4")):
        marine = body.afflict(marine, state, settings)
    assert (body.max_condition(marine, settings), marine.condition) == (4, 4)
    cured = body.relieve(marine, 1)
    assert (body.max_condition(cured, settings), cured.condition) == (9, 4)


def test_gifted_luck_is_spent_like_any_and_gone_by_morning():
    giver, comrade = pools.give_luck(Marine(luck=3), Marine(luck=1), 2)
    assert [pools.points_left(one, "luck") for one in (giver, comrade)] == [1, 3]
    assert [pools.points_left(pools.new_day(one), "luck") for one in (giver, comrade)] == [3, 1]
    with pytest.raises(Refusal):
        pools.give_luck(giver, comrade, 2)

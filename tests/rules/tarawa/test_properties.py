from contextlib import suppress
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.tarawa import body, counters, mind, modifiers, pools, rolls
from rules.tarawa.marine import ACTION_ATTRIBUTES, ATTRIBUTES, COUNTERS, Item, LastingState, Marine
from rules.tarawa.modifiers import BY_SITUATION, Declared, Part
from rules.tarawa.rest import ACTIVITIES, Spell, pass_time, sleep
from rules.tarawa.settings import Settings

RULES = Settings()
attributes = st.sampled_from(list(ATTRIBUTES))
marines = st.builds(
    Marine,
    **dict.fromkeys(ATTRIBUTES, st.integers(0, 4)),
    condition=st.integers(0, 12),
    morale=st.integers(0, 20),
    stress=st.integers(0, 30),
    shock=st.integers(0, 9),
    adrenaline_debt=st.integers(0, 9),
    gear=st.builds(lambda load: (Item(1, {}, load),), st.integers(0, 9)),
)
spells = st.builds(Spell, st.sampled_from(list(ACTIVITIES)), st.booleans(), st.booleans())
states = st.builds(LastingState, st.just(0), st.just({}), st.integers(0, 9), st.sampled_from([None, "1/4", "2/3"]))


def step(function, *strategies):
    return st.tuples(st.just(function), *strategies)


steps = st.one_of(
    step(
        lambda m, name, by: counters.move(m, {name: by}, RULES)[0],
        st.sampled_from(list(COUNTERS)),
        st.integers(-999, 999),
    ),
    step(body.exert),
    step(lambda m: body.push_on(pools.spend(m, "physics"), RULES)),
    step(lambda m, state: body.afflict(m, state, RULES), states),
    step(body.relieve, st.integers(1, 2)),
    step(lambda m: mind.suppress(m)[0]),
    step(lambda m, points: mind.adrenaline(m, points, 0), st.integers(0, 20)),
    step(modifiers.act, st.integers(0, 5)),
    step(lambda m, minutes, spell: pass_time(m, minutes, spell, RULES)[0], st.integers(1, 200), spells),
    step(lambda m: sleep(m, RULES)[0]),
    step(pools.spend, attributes),
    step(lambda m, name: pools.burn(m, name, 1, RULES), attributes),
    step(lambda m, points: pools.give_luck(m, Marine(), points)[0], st.integers(1, 3)),
    step(pools.set_burned, attributes, st.integers(0, 5)),
    step(pools.set_left, st.sampled_from(list(ACTION_ATTRIBUTES)), st.integers(0, 5)),
    step(pools.new_day),
)


@given(marines, st.lists(steps, min_size=10, max_size=40))
def test_nothing_takes_a_counter_or_pool_out_of_range(marine, sequence):
    for function, *arguments in sequence:
        with suppress(Refusal):
            marine = function(marine, *arguments)
        assert all(0 <= marine.score(name) <= 999 for name in COUNTERS)
        assert marine.condition <= body.max_condition(marine, RULES)
        assert marine.adrenaline_debt >= 0
        for name, pool in marine.pools.items():
            assert pool.spent >= 0
            assert 0 <= pools.points_left(marine, name) <= marine.score(name) - pool.burned - pool.burned_today


@given(marines, st.integers(1, 300), st.integers(1, 300), spells, st.sampled_from([45, 180, 200]))
def test_a_rest_in_two_parts_equals_the_same_rest_in_one(marine, first, second, spell, long_rest):
    settings = Settings(long_rest_minutes=long_rest)
    halfway = pass_time(marine, first, spell, settings)[0]
    assert pass_time(halfway, second, spell, settings)[0] == pass_time(marine, first + second, spell, settings)[0]


@given(
    marines,
    st.builds(
        Declared,
        st.sampled_from(list(ACTION_ATTRIBUTES)),
        watching=st.sampled_from(["", "Ann"]),
        switched_off=st.lists(st.sampled_from(list(BY_SITUATION))),
        given=st.builds(lambda value: [Part("gm", value)], st.integers(-60, 60)),
    ),
    st.sampled_from(["low", "high"]),
)
def test_a_marines_odds_equal_a_count_over_all_faces(marine, declared, stake):
    parts = modifiers.gather(marine, declared, RULES)
    passes = sum(rolls.ActionRoll(declared.attribute, stake, die, parts).success for die in range(1, 101))
    assert rolls.chance(stake, modifiers.total(parts)) == Fraction(passes, 100)

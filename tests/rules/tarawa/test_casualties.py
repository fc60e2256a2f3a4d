from collections import Counter

import pytest

from rules.dice.source import TypedDice
from rules.refusal import Refusal
from rules.tarawa import casualties, ladder, turn
from rules.tarawa.ladder import Standing
from rules.tarawa.marine import Marine
from rules.tarawa.settings import Settings
from rules.tarawa.turn import Option


def on_ladder(*scores):
    return [Standing(sheet, (("circumstances", score),)) for sheet, score in enumerate(scores)]


def hits(standings, grades, faces, ties=()):
    dice, tie_dice = TypedDice(faces), TypedDice(ties)
    found = casualties.distribute(standings, grades.split(), dice, tie_dice)
    dice.check_all_used()
    tie_dice.check_all_used()
    return [(hit.sheet, hit.grade) for hit in found]


def test_the_victim_die_splits_75_20_5():
    struck = Counter(hits(on_ladder(-2, 0, 1, 5), "killed", [die])[0] for die in range(1, 101))
    assert struck == {(0, "killed"): 75, (1, "grave"): 20, (2, "grave"): 5}


def test_with_too_few_rungs_the_top_one_is_hit():
    assert hits(on_ladder(-1, 0), "grave", [100]) == [(1, "moderate")]


def test_on_one_rung_a_die_decides_and_nothing_is_milder():
    assert hits(on_ladder(1, 1, 1), "killed", [100], ties=[3]) == [(2, "killed")]


def test_those_who_fought_come_before_those_who_hid():
    exposures = [
        ladder.exposure(*how) for how in (("grit", True), (None, False), ("physics", False), ("combat", False))
    ]
    standings = [Standing(sheet, (), exposure) for sheet, exposure in enumerate(exposures)]
    assert [sheet for sheet, _grade in hits(standings, "light light light light", [1] * 4)] == [3, 2, 1, 0]


def test_the_worst_comes_first_and_the_first_bottom_rung_is_the_measure():
    assert hits(on_ladder(-2, 0, 1), "shock moderate killed", [1, 1, 1]) == [(0, "killed"), (1, "light"), (2, "shock")]


def test_rungs_are_counted_again_after_each_hit():
    assert hits(on_ladder(-2, 0, 1), "killed grave", [76, 76]) == [(1, "grave"), (2, "moderate")]


def test_casualties_beyond_the_last_marine_lapse():
    assert hits(on_ladder(0, 1), "killed killed grave", [1, 1, 1]) == [(0, "killed"), (1, "grave")]
    assert hits([], "killed", [1]) == []


@pytest.mark.parametrize(("score", "grade"), [(0, "grave"), (3, "grave"), (-1, "killed")])
def test_alone_only_the_sign_counts(score, grade):
    assert hits(on_ladder(score), "killed light", [100, 1]) == [(0, grade)]


@pytest.mark.parametrize(("luck", "struck"), [("unlucky", 1), ("so-so", 0), ("not-rolled", 0)])
def test_an_unlucky_coverer_takes_the_hit_at_its_grade(luck, struck):
    standings = [Standing(0, (("covered", 2),)), Standing(1, ((luck, -2),), covers=0)]
    assert hits(standings, "killed", [80]) == [(struck, "grave")]


def test_a_coverer_who_is_already_hit_shields_nobody():
    standings = [Standing(0, (("covered", 2),)), Standing(1, (("unlucky", -2),), covers=0)]
    assert hits(standings, "killed grave", [1, 1]) == [(1, "killed"), (0, "moderate")]


@pytest.mark.parametrize(
    ("danger", "lists"),
    [
        ("very-dangerous", "killed killed grave grave, killed moderate moderate, grave light"),
        ("dangerous", "killed moderate, grave light, light shock"),
        ("calm", "shock, , "),
    ],
)
def test_how_bad(danger, lists):
    for faces, listed in zip(((1, 39), (40, 59), (60, 100)), lists.split(","), strict=True):
        assert {casualties.casualties_for(danger, face, Settings()) for face in faces} == {tuple(listed.split())}


def test_under_unknown_the_secret_level_is_used():
    assert casualties.known_danger("unknown", "calm") == "calm"
    with pytest.raises(Refusal):
        casualties.known_danger("unknown", None)


def test_what_each_grade_does():
    harm = [casualties.usual_harm(grade, Settings()) for grade in ("shock", "light", "moderate", "grave")]
    assert harm == [(1, 0), (1, 0), (2, 2), (4, 0)]


def test_an_options_price():
    option = Option(1, stress=2, exertion=True, point="grit")
    marine, _steps = turn.pay_price(Marine(grit=1), option, Settings())
    assert (marine.stress, marine.condition, marine.pools["grit"].spent) == (2, 11, 1)
    assert turn.within_means(Marine(condition=0), option) == Option(1, stress=2)


def test_a_tank_commanders_stake():
    assert (turn.tank_stake(("observe",)), turn.tank_stake(("observe", "drive"))) == ("low", "high")
    with pytest.raises(Refusal):
        turn.tank_stake(("observe", "drive", "order"))

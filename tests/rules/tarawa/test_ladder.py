import pytest

from rules.dice.source import TypedDice
from rules.tarawa import ladder
from rules.tarawa.effect import effect, task_points
from rules.tarawa.ladder import Standing
from rules.tarawa.settings import Settings


def score(luck="so-so", factors=(), circumstances=0, **settings):
    return Standing(1, ladder.steps(luck, factors, circumstances, Settings(**settings))).score


@pytest.mark.parametrize(("luck", "step"), [("lucky", 1), ("so-so", 0), (None, -1), ("unlucky", -2)])
def test_luck_for_consequences(luck, step):
    assert score(luck) == step


@pytest.mark.parametrize(
    ("factors", "step"),
    [("careful right pass watched", 1), ("dangerous wrong watching covering hatch", -1), ("covered", 2)],
)
def test_each_factor_counts_once(factors, step):
    for factor in factors.split():
        assert score(factors=[factor, factor]) == step


def test_circumstances_and_settings():
    assert score("lucky", ["careful"], -3, ladder_careful=5) == 3


def test_the_rungs_are_the_scores_present():
    standings = [Standing(sheet, (("", step),)) for sheet, step in enumerate([3, -4, 3, 0])]
    assert [[one.sheet for one in rung] for rung in ladder.rungs(standings)] == [[1], [3], [0, 2]]


def test_who_is_last():
    averages, last = ladder.who_is_last({1: [90, None], 2: [46], 3: []})
    assert (averages, last) == ({1: 45, 2: 46}, [1])
    assert ladder.who_is_last({1: [40, 60], 2: [50]})[1] == [1, 2]


@pytest.mark.parametrize(
    ("passed", "luck", "effects"),
    [
        (True, None, "done partly not-done"),
        (True, "unlucky", "done partly not-done"),
        (True, "so-so", "done done partly"),
        (True, "lucky", "done done done"),
        *[(False, luck, "nothing nothing nothing") for luck in (None, "unlucky", "so-so")],
        (False, "lucky", "some some some"),
    ],
)
def test_effect(passed, luck, effects):
    assert [effect(passed, luck, difficulty) for difficulty in ("simple", "medium", "hard")] == effects.split()


@pytest.mark.parametrize(
    ("weapon", "faces", "points"),
    [
        ("self-loading", [7], 7),
        ("bolt", [9], 4),
        ("bolt", [2], 0),
        ("automatic", [1, 2, 4], 7),
        ("heavy", [5] * 20, 100),
    ],
)
def test_task_points(weapon, faces, points):
    assert task_points(weapon, True, None, TypedDice(faces)) == points
    assert task_points(weapon, False, "lucky", TypedDice(faces)) == points // 2
    assert task_points(weapon, False, "so-so", TypedDice([])) == 0

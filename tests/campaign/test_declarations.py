"""A mistake in what a game declares is refused at start-up."""

from dataclasses import replace

import pytest
from django.core.checks import run_checks
from msgspec import Struct

from campaign.core.games import GAMES, register
from campaign.engine.actions import ACTIONS, Report, action, open_to
from campaign.engine.messages import Message
from campaign.engine.records import RECORD_KINDS, RecordKind
from campaign.engine.rolls import ROLL_KINDS, RollKind
from campaign.log.cards import WRITERS, card
from campaign.panels.panel import Panel, Rows
from campaign.project.database import prepare
from rules.refusal import Refusal


@pytest.fixture(autouse=True)
def registries():
    before = [(registry, dict(registry)) for registry in (ACTIONS, WRITERS, GAMES, ROLL_KINDS, RECORD_KINDS)]
    yield
    for registry, things in before:
        registry.clear()
        registry.update(things)
        registry.taken_twice.clear()


def errors():
    return [(error.id, error.msg) for error in run_checks(tags=["shirma"])]


def wave(play):
    return Report("sheet.remove")


def change_fallout(**fields):
    GAMES["fallout"] = replace(GAMES["fallout"], **fields)


def test_the_shipped_games_pass():
    assert errors() == []


def test_a_second_action_with_the_same_id_replaces_nothing_and_stops_a_command():
    first = ACTIONS["dice.roll"]
    action("dice.roll")(wave)
    assert ACTIONS["dice.roll"] is first
    with pytest.raises(Refusal, match=r"Two actions have the id “dice\.roll”"):
        prepare()


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: card("note")(print), "Two cards have the id “note”."),
        (lambda: Message("note").card(print), "Two cards have the id “note”."),
        (lambda: register(replace(GAMES["road"])), "Two games have the id “road”."),
        (lambda: RecordKind("save", Struct), "Two kinds of record have the id “save”."),
        (lambda: type("Again", (RollKind,), {"id": "dice.roll"}), "Two kinds of roll have the id “dice.roll”."),
    ],
)
def test_no_other_id_may_be_taken_twice(declare, message):
    declare()
    assert errors() == [("shirma.E001", message)]


def test_a_misspelt_prefix_is_refused_and_offered_in_no_game(gm):
    action("falout.wave")(wave)
    assert [error_id for error_id, _message in errors()] == ["shirma.E002"]
    assert not any(one.id == "falout.wave" for game in GAMES.values() for one in open_to(gm.seat, game))


@pytest.mark.parametrize(
    ("action_id", "is_refused"), [("fallout.wave", False), ("road.wave", True), ("log.wave", True)]
)
def test_an_action_in_a_games_folder_has_that_games_prefix(monkeypatch, action_id, is_refused):
    monkeypatch.setattr(wave, "__module__", "campaign.fallout.actions.waves")
    action(action_id)(wave)
    assert bool(errors()) == is_refused


def test_a_roll_needs_a_card():
    type("Coins", (RollKind,), {"id": "fallout.coin"})
    assert errors() == [("shirma.E003", "The roll “fallout.coin” has no card.")]


@pytest.mark.parametrize(
    ("options", "topic"),
    [
        ({"follows": ("focus", "saves")}, "saves"),
        ({"follows": ("any focus",)}, "any focus"),
        ({"rows": Rows("row.html", print, print, follows=("focus",))}, "focus"),
    ],
)
def test_a_panel_follows_only_what_can_happen(options, topic):
    change_fallout(panels=[Panel("board", "board.html", **options)])
    assert errors() == [
        ("shirma.E004", f"The panel “board” (board.html) follows “{topic}”, which would never redraw it.")
    ]


@pytest.mark.parametrize(
    ("fields", "error_id"),
    [
        ({"panels": [Panel("people", "people.html")]}, "shirma.E005"),
        ({"kinds": []}, "shirma.E006"),
        ({"catalog": ("stimpaks",)}, "shirma.E007"),
    ],
)
def test_a_game_is_whole(fields, error_id):
    change_fallout(**fields)
    assert [found for found, _message in errors()] == [error_id]


def test_an_archived_table_allows_only_what_is_declared_for_it(gm, ann):
    action("seat.recolour")(wave)
    gm.do("table.archive")
    assert "archived" in gm.refused("seat.recolour")
    allowed = {"table.archive", "seat.revoke", "seat.remove", "seat.withdraw", "story.share", "picture.remove"}
    assert {one.id for one in ACTIONS.values() if one.when_archived} == allowed
    gm.do("seat.revoke", seat=ann.seat.number)

"""The GM asks for a roll."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from tests.cast import new_gm


def prompt(player):
    return player.update(10**6)["panels"]["asked"]


def buttons(player):
    found = re.findall(r'class="primary grow" data-do="([^"]+)" data-args="([^"]+)"', prompt(player))
    return [(action, dict(parse_qsl(html.unescape(query)))) for action, query in found]


def test_the_player_picks_the_stake_and_the_modifier_is_the_gms(gm, ann, bob):
    asked = gm.do("roll.ask", sheets=[ann.sheet], roll="Grit", modifier=-10, comment="A shell lands close")
    assert asked["text"] == "GM: Asks for a roll: Grit −10\nAnn\nA shell lands close"
    assert re.findall(r"(\d+)%", prompt(ann)) == ["51", "31"]
    assert "data-awaited" not in prompt(bob)
    action, arguments = buttons(ann)[1]
    rolled = ann.do(action, **arguments, dice=[70])
    assert (rolled["attribute"], rolled["stake"], rolled["total"]) == ("grit", "high", 60)
    assert "GM's modifier −10" in rolled["text"]
    assert "data-awaited" not in ann.update(rolled["seq"] - 1)["panels"]["asked"]
    assert "Player's own modifier" in ann.do(action, **arguments)["text"]


def test_only_that_roll_answers_it_by_whichever_button(gm, ann):
    gm.do("roll.ask", sheets=[ann.sheet], roll="grit high")
    ann.do("tarawa.roll", attribute="grit", stake="low")
    ann.do("tarawa.luck", purpose="effect")
    gm.do("tarawa.roll", sheet=ann.sheet, attribute="grit", stake="high", audience="blind")
    assert "Waiting for: Ann, Grit · High stake" in gm.page()
    answered = ann.do("tarawa.roll", attribute="GRIT", stake="high")
    assert buttons(ann) == []
    gm.do("log.undo", entry=answered["seq"])
    assert len(buttons(ann)) == 1


@pytest.mark.parametrize("game", ["tarawa", "road", "fallout"])
def test_any_dice_in_any_game(db, game):
    gm = new_gm(game)
    ann = gm.add_player("Ann")
    gm.do("roll.ask", sheets=[ann.sheet], formula="2к6 + 1 for the noise")
    assert buttons(ann) == [("dice.roll", {"formula": "2d6+1", "sheet": str(ann.sheet)})]
    assert "for the noise" in prompt(ann)
    ann.do("dice.roll", formula="2D6+1")
    assert buttons(ann) == []


def test_a_move_opens_its_form_as_it_was_asked_for(db):
    gm = new_gm("road")
    ann = gm.add_player("Ann")
    gm.do("roll.ask", sheets=[ann.sheet], roll="skill repair", modifier=-2, private=True)
    form = ann.page(html.unescape(re.search(r'hx-get="([^"]+)"', prompt(ann))[1]))
    for chosen in ('value="repair" selected', 'name="modifier" value="-2"', 'value="private" selected'):
        assert chosen in form
    ann.do("road.move", move="use-skill", skill="repair")
    assert "data-awaited" not in prompt(ann)


def test_in_private_nobody_learns_who_else_was_asked(gm, ann, bob):
    cy = gm.add_player("Cy")
    asked = gm.do("roll.ask", sheets=[ann.sheet, bob.sheet], roll="luck consequences", private=True, comment="zebra")
    assert "Ann, Bob" in asked["text"]
    assert "Bob" not in str(ann.log()[-1])
    assert buttons(ann)[0][1]["audience"] == "private"
    ann.do(buttons(ann)[0][0], **buttons(ann)[0][1])
    assert "zebra" not in cy.everything_seen()
    assert cy.update(asked["seq"] - 1).keys() == {"after", "seq", "focus"}


@pytest.mark.parametrize(
    ("action", "arguments"), [("scene.start", {"title": "Later"}), ("day.next", {}), ("roll.drop", None)]
)
def test_it_ends_with_its_scene_or_day_or_when_dropped(gm, ann, action, arguments):
    gm.do("roll.ask", sheets=[ann.sheet], roll="combat")
    ann.do(action) if arguments is None else gm.do(action, **arguments)
    assert buttons(ann) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "Choose a roll"),
        ({"roll": "grit", "formula": "d6"}, "Choose a roll"),
        ({"roll": "charm"}, "There is no roll “charm”"),
        ({"roll": "luck effect", "modifier": 5}, "takes no modifier"),
        ({"formula": "4d6 kh3"}, "kh3"),
        ({"roll": "grit", "sheets": []}, "at least one"),
    ],
)
def test_refusals(gm, ann, arguments, cause):
    assert cause in gm.refused("roll.ask", **{"sheets": [ann.sheet], **arguments})

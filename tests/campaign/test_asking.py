"""The GM asks for a roll."""

import re
from urllib.parse import parse_qsl

import pytest

from tests import dom
from tests.cast import new_gm


def prompt(player):
    return player.update(10**6)["panels"]["asked"]


def buttons(player):
    found = dom.select(prompt(player), "button.primary[data-do]")
    return [(button.get("data-do"), dict(parse_qsl(button.get("data-args")))) for button in found]


def is_awaited(markup):
    return bool(dom.select(markup, "[data-awaited]"))


def test_the_player_picks_the_stake_and_the_modifier_is_the_gms(gm, ann, bob):
    asked = gm.do("roll.ask", sheets=[ann.sheet], roll="Grit", modifier=-10, comment="A shell lands close")
    assert asked["text"] == "GM: Asks for a roll: Grit −10\nAnn\nA shell lands close"
    assert re.findall(r"(\d+)%", dom.text(prompt(ann))) == ["51", "31"]
    assert not is_awaited(prompt(bob))
    action, arguments = buttons(ann)[1]
    rolled = ann.do(action, **arguments, dice=[70])
    assert (rolled["attribute"], rolled["stake"], rolled["total"]) == ("grit", "high", 60)
    assert "GM's modifier −10" in rolled["text"]
    assert not is_awaited(ann.update(rolled["seq"] - 1)["panels"]["asked"])
    assert ann.do(action, **arguments)["modifier"] == 0


def test_only_that_roll_answers_it_and_on_the_gms_terms_by_whichever_button(gm, ann):
    gm.do("roll.ask", sheets=[ann.sheet], roll="grit", modifier=-20, private=True)
    assert ann.do("tarawa.roll", attribute="combat", stake="low")["modifier"] == 0
    ann.do("tarawa.luck", purpose="effect")
    gm.do("tarawa.roll", sheet=ann.sheet, attribute="grit", stake="high", audience="blind")
    assert "Waiting for: Ann, Grit" in gm.page()
    assert dom.texts(ann.page("preview/tarawa.roll?attribute=grit"), "[name=stake] .odds-bar") == ["41%", "21%"]
    answered = ann.do("tarawa.roll", attribute="GRIT", stake="high", modifier=5, audience="all")
    assert (answered["modifier"], answered["audience"], buttons(ann)) == (-15, "private", [])
    gm.do("log.undo", entry=answered["seq"])
    assert len(buttons(ann)) == 2


def test_during_a_turn_it_is_an_extra_roll(gm):
    ann = gm.add_player("Ann", grit=1)
    gm.do("tarawa.turn.open", text="The pier", options=[{"text": "Hold", "attribute": "grit", "modifier": 15}])
    turn = dom.only(ann.page(), "#action-dialog [name=turn]").get("value")
    gm.do("roll.ask", sheets=[ann.sheet], roll="combat")
    ann.do("tarawa.roll", attribute="combat", stake="low")
    ann.do("tarawa.turn.answer", option="A")

    gm.do("roll.ask", sheets=[ann.sheet], roll="grit", modifier=-10)
    counted = ann.do("tarawa.roll", attribute="grit", stake="low", turn=turn)
    action, arguments = buttons(ann)[1]
    assert (counted["modifier"], ann.do(action, **arguments)["modifier"]) == (15, -10)
    assert ann.do("tarawa.reroll", entry=counted["seq"])["stake"] == "low"


@pytest.mark.parametrize("game", ["tarawa", "road", "fallout", "own"])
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
    form = ann.page(dom.only(prompt(ann), "[hx-get]").get("hx-get"))
    assert {"repair", "private"} <= set(dom.values(form, "option[selected]", "value"))
    assert "Modifier −2" in dom.text(form)
    assert ann.do("road.move", move="use-skill", skill="repair")["modifier"] == -2
    assert not is_awaited(prompt(ann))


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
        ({"roll": "grit", "modifier": 1000}, "Modifier"),
        ({"roll": "grit", "difficulty": 20}, "no difficulty"),
        ({"formula": "4d6 -L"}, "“L”"),
        ({"roll": "grit", "sheets": []}, "at least one"),
    ],
)
def test_refusals(gm, ann, arguments, cause):
    assert cause in gm.refused("roll.ask", **{"sheets": [ann.sheet], **arguments})


def test_only_those_who_have_a_move_are_asked_for_it(db):
    gm = new_gm("road")
    ann, bob = gm.add_player("Ann", perks=["erudite"]), gm.add_player("Bob")
    assert gm.do("roll.ask", sheets=[ann.sheet, bob.sheet], roll="recall")["names"] == ["Ann"]
    assert gm.refused("roll.ask", sheets=[bob.sheet], roll="recall") == "These characters cannot roll “Recall”: Bob."

"""What a sheet pays in private stays off open sheets and the shared screen for a while."""

import pytest

from tests import dom
from tests.campaign.road.conftest import waiting_harm
from tests.campaign.test_onlookers import add_screen
from tests.cast import new_gm


@pytest.mark.parametrize("ending", ["reveal", "scene"])
def test_a_private_fate_reroll_is_withheld_until_it_is_revealed_or_the_scene_ends(db, ending):
    gm = new_gm("fallout", open_sheets=True, screen_tracks=True)
    ann, bob, screen = gm.add_player("Ann", luck=10, skills={"Sneak": 40}), gm.add_player("Bob"), add_screen(gm)

    def seen():
        return bob.view(ann), dom.texts(screen.page(), "#tracks span")

    before = seen()
    roll = ann.do("fallout.test", skill="Sneak", audience="private", dice=[90])["seq"]
    ann.do("fallout.spend", entry=roll, on="reroll", dice=[80])
    assert seen() == before and ann.view()["fate"] != bob.view(ann)["fate"]
    assert [who.update(roll).keys() for who in (bob, screen)] == [{"after", "seq", "focus"}] * 2

    gm.do("log.reveal", entry=roll) if ending == "reveal" else gm.do("scene.start", title="Later")
    assert ann.view()["fate"] == bob.view(ann)["fate"] and seen()[1] != before[1]
    assert all("panels" in who.update(roll + 1) for who in (bob, screen))


def test_an_open_change_shows_while_a_private_cost_is_withheld(gm, ann, bob):
    gm.do("table.set", open_sheets=True)
    ann.do("sheet.set", stress=6)
    ann.do("tarawa.adrenaline", points=4, audience="private")
    assert (ann.view()["condition"], bob.view(ann)["condition"]) == (8, 12)
    ann.do("sheet.adjust", field="condition", by=-1)
    assert (bob.view(ann)["condition"], "12 → 11" in bob.log()[-1]["text"]) == (11, True)


@pytest.mark.parametrize(("steps", "seen"), [((4, -3), 9), ((2, -3), 9), ((-1, 1), 12), ((-2, -2), 8)])
def test_a_cost_that_has_been_made_up_hides_no_later_loss(gm, ann, bob, steps, seen):
    gm.do("table.set", open_sheets=True)
    ann.do("sheet.set", stress=6)
    ann.do("tarawa.adrenaline", points=4, audience="private")
    for by in steps:
        ann.do("sheet.adjust", field="condition", by=by)
    assert bob.view(ann)["condition"] == seen


def test_an_edit_is_undone_after_the_cost_has_been_revealed(gm, ann):
    gm.do("tarawa.turn.open", options=[{"text": "Run", "attribute": "grit", "stake": "low", "stress": 1}])
    ann.do("tarawa.turn.answer", option="A", audience="private")
    roll = ann.do("tarawa.roll", attribute="grit", stake="low", audience="private")["seq"]
    edit = gm.do("sheet.set", sheet=ann.sheet, stress=3)["seq"]
    gm.do("log.reveal", entry=roll)
    gm.do("log.undo", entry=edit)
    assert ann.view()["stress"] == 1


def test_the_price_of_a_private_question_is_withheld(gm, ann, bob):
    gm.do("table.set", open_sheets=True)
    ann.do("sheet.set", intellectual=3)
    before, question = bob.view(ann), ann.do("tarawa.question.ask", text="Why?", audience="private")["question"]
    gm.do("tarawa.question.answer", question=question, text="Because")
    assert bob.view(ann) == before
    gm.do("scene.start", title="Later")
    assert bob.view(ann) != before


def test_harm_from_a_private_move_is_withheld_until_that_is_revealed(db):
    gm = new_gm("road", open_sheets=True, harm_waits=True)
    ann, bob, cy = (gm.add_player(name) for name in ("Ann", "Bob", "Cy"))
    before = cy.view(bob)["energy"]
    roll = ann.do("road.move", move="lets-dance", target=bob.sheet, dice=[4, 4], audience="private")["seq"]
    ann.do("road.confirm", entry=roll)
    gm.do("road.harm.apply", harm=waiting_harm(gm))
    assert cy.view(bob)["energy"] == before
    gm.do("log.reveal", entry=roll)
    assert cy.view(bob)["energy"] == bob.view()["energy"] != before


def test_a_load_shows_no_cost_that_outlasts_it(db):
    gm = new_gm("fallout", open_sheets=True)
    ann, bob = gm.add_player("Ann", luck=10, skills={"Sneak": 40}), gm.add_player("Bob", luck=10)
    gm.do("fallout.save", dice=[9])
    before, roll = bob.view(ann)["fate"], ann.do("fallout.test", skill="Sneak", audience="private", dice=[90])["seq"]
    ann.do("fallout.spend", entry=roll, on="reroll")
    gm.do("fallout.load")
    assert bob.view(ann)["fate"] == before != ann.view()["fate"]

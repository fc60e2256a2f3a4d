"""An action that says nothing of its audience gets the narrowest one, and words stay with those who were told."""

import json

import pytest

from campaign.engine.actions import ACTIONS, GM, Action, Report
from campaign.models import Seat
from tests import dom
from tests.campaign.test_closed_groups import MARKER, scouts  # noqa: F401
from tests.cast import Person, browser, new_gm
from tests.factories import UserFactory


def test_a_new_action_that_forgets_its_audience_stays_in_the_group_that_it_touched(gm, ann, bob, scouts, monkeypatch):  # noqa: F811
    def scribble(play):
        play.sheet_at(bob.sheet).notes = MARKER
        return Report("log.say", {"comment": MARKER})

    monkeypatch.setitem(ACTIONS, "log.scribble", Action("log.scribble", scribble, roles=GM))
    gm.do("log.scribble")
    assert (MARKER in str(bob.log()), MARKER in ann.everything_seen()) == (True, False)


def test_a_groups_clock_stays_with_it(gm, ann, bob, scouts):  # noqa: F811
    form = dom.only(gm.page(f"notebook?part=clocks&sheet={bob.sheet}"), "#new-clock")
    assert dom.values(form, "[name=group] option", "value")[0] == str(scouts)
    clock = gm.do("clock.add", name=MARKER, group=scouts)["clock"]
    gm.do("clock.set", clock=clock, by=1)
    gm.do("clock.remove", clock=clock)
    assert (MARKER in bob.everything_seen(), MARKER in ann.everything_seen()) == (True, False)
    gm.do("clock.add", name="The tide")
    assert "The tide" in ann.page()


def test_asking_for_a_roll_ticks_the_group_on_show(gm, ann, bob, scouts):  # noqa: F811
    for whose in (ann.sheet, bob.sheet):
        ticked = dom.values(gm.page(f"?sheet={whose}"), "[data-do='roll.ask'] [name='sheets[]'][checked]", "value")
        assert ticked == [str(whose)]


def test_a_marine_who_is_moved_does_not_learn_what_the_group_went_through(gm, ann, bob, scouts):  # noqa: F811
    cy = gm.add_player("Cy")
    gm.do("group.move", into=scouts, sheets=[cy.sheet])
    gm.do("scene.start", group=scouts, title=f"{MARKER} beach")
    gm.do("tarawa.turn.open", group=scouts)
    gm.do("tarawa.turn.resolve", group=scouts, casualties=["killed"])
    gm.do("tarawa.turn.apply", group=scouts, prose=MARKER, hits=[{"sheet": bob.sheet, "grade": "killed"}])
    bob.do("sheet.last_words", sheet=bob.sheet, text=f"{MARKER} words")
    gm.do("scene.start", group=scouts, title="Later")
    assert all(f"{MARKER} {what}" in cy.page("chronicle/people") for what in ("beach", "words"))

    gm.do("group.move", into=scouts, sheets=[ann.sheet])
    assert MARKER not in ann.everything_seen()
    gm.do("group.merge", group=scouts, into=gm.state()["groups"][0]["id"])
    assert MARKER not in ann.everything_seen()


def test_a_corrected_answer_stays_private(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[{"text": "Fire"}])
    answer = {"sheet": ann.sheet, "option": "A", "attribute": "grit", "stake": "low"}
    gm.do("tarawa.turn.enter", action=50, audience="private", **answer)
    assert dom.values(gm.page(), "#enter-audience option", "value")[0] == ""
    assert gm.do("tarawa.turn.enter", action=60, **answer)["audience"] == "private"


def test_words_stay_with_the_seat_and_rolls_go_with_the_character(gm, ann, bob):
    dan = gm.add_player("Dan")
    gm.do("tarawa.turn.open")
    ann.do("log.say", text=f"{MARKER} whisper", to=[bob.sheet])
    bob.do("story.post", text=f"{MARKER} post", audience="private")
    bob.do("tarawa.turn.post", post=f"{MARKER} answer", audience="private")
    gm.do("handout.show", handout=gm.do("handout.add", title=f"{MARKER} map")["handout"], to=[bob.sheet])
    bob.do("dice.roll", formula="d6", audience="private", comment="for the marine")

    gm.do("sheet.assign", sheet=bob.sheet, seat=dan.seat.number)
    assert all(f"{MARKER} {what}" in str(bob.log()) for what in ("whisper", "post", "answer", "map"))
    assert MARKER not in dan.everything_seen() + dan.page(f"?sheet={bob.sheet}")
    assert "for the marine" in str(dan.log())


def test_a_player_whose_character_is_dead_can_be_told(gm, ann, bob):
    gm.do("sheet.retire", sheet=bob.sheet)
    for who in (gm, ann):
        assert str(bob.sheet) in dom.values(who.page("chronicle/post"), "[name='to[]']", "value")
    ann.do("log.say", text=MARKER, to=[bob.sheet])
    assert MARKER in str(bob.log())


def test_a_handout_is_taken_back_with_its_title_and_picture(gm, ann):
    picture = gm.upload()
    handout = gm.do("handout.add", title=MARKER, text=f"{MARKER}!", picture=picture)["handout"]
    shown = gm.do("handout.show", handout=handout, to=[ann.sheet])["seq"]
    assert "no-cache" in ann.client.get(f"{ann.base}pictures/{picture}")["Cache-Control"]
    gm.do("log.undo", entry=shown)
    assert (MARKER in ann.everything_seen() + ann.page("log?q=zebra-mark"), ann.can_fetch(picture)) == (False, False)
    assert MARKER in json.dumps(gm.log()[-2])


def test_revoking_locks_out_a_second_gm_who_has_an_account(gm):
    user, theirs = UserFactory(), browser()
    second = Person(Seat.objects.get(token=gm.do("seat.add_gm", name="Vera", account=user.username)["token"]))
    theirs.force_login(user)
    assert theirs.get(second.base).status_code == 200
    gm.do("seat.revoke", seat=second.seat.number)
    assert theirs.get(second.base).status_code == 403


@pytest.mark.parametrize("prepared", [False, True])
def test_the_numbers_of_enemies_do_not_count_the_hidden(db, prepared):
    gm = new_gm("road")
    ann = gm.add_player("Ann")
    where = {"scene": gm.do("scene.prepare", title="Ambush")["scene"]} if prepared else {}
    gm.do("road.enemy.add", template="raider", count=2, shown="hidden", **where)
    gm.do("road.enemy.add", template="raider", count=2, **where)
    if prepared:
        gm.do("scene.play", **where)
    assert [one["name"] for one in ann.state()["sheets"]] == ["Ann", "Raider 1", "Raider 2"]
    assert sorted(one["name"] for one in gm.state()["sheets"])[1:] == [f"Raider {number}" for number in (1, 2, 3, 4)]


def test_a_hidden_enemy_aboard_a_vehicle_in_sight_stays_hidden(db):
    gm = new_gm("road")
    ann, truck = gm.add_player("Ann"), gm.do("road.vehicle.add", name="Truck", boxes=6, side="theirs")["sheet"]
    gm.do("road.enemy.add", name=MARKER, health_boxes=3, shown="hidden", vehicle=truck)
    assert MARKER not in ann.everything_seen()


def test_a_typed_answer_does_not_copy_a_private_post(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[{"text": "Fire"}])
    bob.do("tarawa.turn.post", post=MARKER, audience="private")
    gm.do("tarawa.turn.enter", sheet=bob.sheet, option="A", audience="private")
    gm.do("sheet.assign", sheet=bob.sheet, seat=ann.seat.number)
    assert MARKER not in ann.everything_seen()


@pytest.mark.parametrize("replaced_by_the_gm", [False, True])
def test_a_replaced_post_stays_with_its_writer(gm, ann, bob, replaced_by_the_gm):
    gm.do("tarawa.turn.open")
    ann.do("tarawa.turn.post", post=MARKER)
    (gm if replaced_by_the_gm else ann).do("tarawa.turn.post", sheet=ann.sheet, post="Second thoughts")
    gm.do("sheet.assign", sheet=ann.sheet, seat=bob.seat.number)
    assert [MARKER in who.log()[-2]["text"] for who in (gm, ann, bob)] == [True, True, False]
    found = [bool(dom.card_numbers(who.page("log?q=zebra"))) for who in (gm, ann, bob)]
    assert found == [True, not replaced_by_the_gm, False]


def test_a_secret_clock_takes_no_number_from_an_open_one(gm, ann):
    gm.do("clock.add", name="Tide", secret=True)
    scene = gm.do("scene.prepare", title="The reef")["scene"]
    gm.do("scene.add_clock", scene=scene, name="Tide")
    gm.do("scene.play", scene=scene)
    assert [one["name"] for one in ann.state()["clocks"]] == ["Tide"]


def test_undoing_a_handouts_preparation_takes_its_showing(gm, ann):
    made = gm.do("handout.add", title=MARKER)
    gm.do("handout.show", handout=made["handout"], to=[ann.sheet])
    gm.do("log.undo", entry=made["seq"], with_later=True)
    assert MARKER not in ann.everything_seen()

"""An audience fails closed: while groups may not read each other, nothing of one reaches another."""

import json

import pytest

from campaign.models import Seat
from tests import dom
from tests.cast import Person

MARKER = "zebra-marker"


@pytest.fixture
def scouts(gm, ann, bob):
    gm.do("table.set", open_groups=False, screen_tracks=True)
    return gm.do("group.split", name="Scouts", sheets=[bob.sheet])["group"]


def test_a_group_with_nobody_left_in_play_is_for_the_gm(gm, ann, bob, scouts):
    gm.do("sheet.retire", sheet=bob.sheet)
    gm.do("tarawa.task.add", group=scouts, name=MARKER, threshold=5)
    turn = gm.do("tarawa.turn.open", group=scouts, text=MARKER)["turn"]
    gm.do("tarawa.turn.resolve", group=scouts, casualties=[])
    gm.do("tarawa.turn.apply", group=scouts, prose=MARKER)
    gm.do("tarawa.turn.prose", turn=turn, prose=f"{MARKER}!")
    assert MARKER in gm.everything_seen()
    assert MARKER not in ann.everything_seen()


def test_everyone_is_told_of_a_split(ann, scouts):
    assert "Scouts" in ann.log()[-1]["text"]


@pytest.mark.parametrize("open_sheets", [False, True])
def test_another_groups_wounds_deaths_and_newcomers_do_not_show(gm, ann, bob, scouts, open_sheets):
    gm.do("table.set", open_sheets=open_sheets)
    screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))

    def seen():
        panels = [who.update(10**6)["panels"] for who in (ann, screen)]
        refusal = ann.refused("style.give", to=bob.sheet)
        return json.dumps([ann.state()["sheets"], panels, refusal])

    before = seen()
    stressed = gm.do("sheet.adjust", sheet=bob.sheet, field="stress", by=1)["seq"]
    assert ann.update(stressed - 1).keys() == {"after", "seq", "focus"}
    gm.do("tarawa.state.add", sheets=[bob.sheet], name="Grave wound")
    gm.do("sheet.retire", sheet=bob.sheet)
    bob.do("sheet.take_new", name="Replacement")
    gm.do("tarawa.npc.add", group=scouts, names=["Guide"])
    assert seen() == before
    assert "Bob" in dom.text(dom.only(ann.page(), "#party"))

    gm.do("group.merge", group=scouts, into=ann.view()["group"])
    assert (ann.view(bob)["retired"], ann.view(bob)["wounds"]) == (True, ["Grave wound"])


@pytest.fixture
def three_groups(gm, ann, bob):
    """Ann stays. Bob and Cy scout, and Bob's replacement joins them. Dan is in a tank."""
    cy, dan = gm.add_player("Cy"), gm.add_player("Dan")
    gm.do("table.set", open_groups=False)
    scouts = gm.do("group.split", name="Scouts", sheets=[bob.sheet, cy.sheet])["group"]
    gm.do("sheet.retire", sheet=bob.sheet)
    bob.do("sheet.take_new", name="Zebra")
    tank = gm.do("group.split", name="Tank", sheets=[dan.sheet])["group"]
    return scouts, tank, cy, dan


def test_neither_a_split_nor_a_merge_shows_another_groups_newcomers(gm, ann, three_groups):
    scouts, tank, _cy, dan = three_groups
    assert "Zebra" not in dan.everything_seen()
    gm.do("group.merge", group=scouts, into=tank)
    assert ("Zebra" in ann.everything_seen(), "Zebra" in dan.log()[-1]["text"]) == (False, True)


@pytest.mark.parametrize(
    ("action", "terms"), [("tarawa.state.add", {"name": "Grave wound"}), ("roll.ask", {"roll": "grit"})]
)
def test_one_action_for_two_groups_names_neither_to_the_other(gm, ann, three_groups, action, terms):
    cy = three_groups[2]
    done = gm.do(action, sheets=[ann.sheet, cy.sheet], **terms)
    assert all(name in done["text"] for name in ("Ann", "Cy"))
    assert (ann.log()[-1]["seq"], "Cy" in str(ann.log()[-1]), "Ann" in str(cy.log()[-1])) == (done["seq"], False, False)


def test_the_dead_do_not_listen_in_an_empty_group_or_from_another(gm, ann, bob):
    cy = gm.add_player("Cy")
    gm.do("table.set", open_groups=False)
    scouts = gm.do("group.split", name="Scouts", sheets=[bob.sheet, cy.sheet])["group"]
    gm.do("sheet.retire", sheet=bob.sheet)
    cy.do("log.say", text="Mourning")
    gm.do("sheet.add", name="Dee", seat=bob.seat.number)
    cy.do("log.say", text="zebra")
    death = gm.do("sheet.retire", sheet=cy.sheet)["seq"]
    gm.do("log.say", text="okapi", group=scouts)
    assert ("Mourning" in bob.everything_seen(), "zebra" in bob.everything_seen()) == (True, False)
    assert cy.log()[-1]["seq"] == death


def test_a_clock_of_one_groups_scene_stays_with_that_group(gm, ann, bob, scouts):
    scene = gm.do("scene.prepare", title="The wall")["scene"]
    gm.do("scene.add_clock", scene=scene, name="Zebra tide")
    gm.do("scene.play", scene=scene, group=scouts)
    (clock,) = bob.state()["clocks"]
    gm.do("clock.set", clock=clock["id"], by=1)
    assert "Zebra tide: 1/6" in bob.log()[-1]["text"]
    assert "Zebra" not in ann.everything_seen()
    gm.do("table.set", open_groups=True)
    assert [one["name"] for one in ann.state()["clocks"]] == ["Zebra tide"]


def test_a_groups_clock_goes_with_it_into_the_group_that_it_joins(gm, ann, bob, scouts):
    scene = gm.do("scene.prepare", title="The wall")["scene"]
    gm.do("scene.add_clock", scene=scene, name="Zebra tide")
    gm.do("scene.play", scene=scene, group=scouts)
    rear = gm.do("group.split", name="Rear", sheets=[ann.sheet])["group"]
    gm.do("group.merge", group=scouts, into=rear)
    assert [[one["name"] for one in who.state()["clocks"]] for who in (ann, bob)] == [["Zebra tide"]] * 2

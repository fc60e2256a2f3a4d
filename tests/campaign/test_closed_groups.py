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

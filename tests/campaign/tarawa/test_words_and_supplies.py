"""Marines inspire, scorn and threaten each other, lead, and share what they carry."""

import pytest

from tests import dom


def morale_and_stress(*marines):
    return [(one.view()["morale"], one.view()["stress"]) for one in marines]


@pytest.mark.parametrize(
    ("kind", "to_one", "bob_and_cy"),
    [
        ("inspire", True, [(14, 0), (12, 0)]),
        ("inspire", False, [(13, 0), (13, 0)]),
        ("scorn", True, [(11, 0), (12, 0)]),
        ("threaten", False, [(12, 1), (12, 1)]),
    ],
)
def test_words_wait_for_the_gm(gm, ann, bob, kind, to_one, bob_and_cy):
    cy = gm.add_player("Cy")
    words = ann.do("tarawa.words", kind=kind, text="Get up!", **({"to": bob.sheet} if to_one else {}))["words"]
    assert "Get up!" in dom.text(dom.only(gm.page(), ".needs")) and morale_and_stress(bob) == [(12, 0)]
    gm.do("tarawa.words.apply", words=words)
    assert morale_and_stress(ann, bob, cy) == [(12, 0), *bob_and_cy]
    assert "no longer waiting" in gm.refused("tarawa.words.apply", words=words)


def test_the_gm_changes_or_drops_them_and_a_point_is_paid_at_once(gm, bob):
    ann = gm.add_player("Ann", leadership=1)
    paid = ann.do("tarawa.words", kind="inspire", text="Up!", backing="point")["words"]
    assert "Leadership" in ann.refused("tarawa.words", kind="inspire", text="Up!", backing="point")
    gm.do("tarawa.words.apply", words=paid, field="stress", by=4)
    gm.do("tarawa.words.drop", words=ann.do("tarawa.words", kind="scorn", text="Coward")["words"])
    assert (morale_and_stress(bob), gm.awaited()) == ([(12, 4)], [])


def test_a_passed_leadership_roll_earns_a_modifier_and_npcs_once(gm, ann, bob):
    failed = ann.do("tarawa.roll", attribute="leadership", stake="low", dice=[1])
    assert "passed Leadership" in gm.refused("tarawa.lead", entry=failed["seq"], modifier=10)
    passed = ann.do("tarawa.roll", attribute="leadership", stake="low", dice=[99])
    assert dom.select(gm.page(), '[data-do="tarawa.lead"]') and not dom.select(ann.page(), '[data-do="tarawa.lead"]')
    gm.do("tarawa.lead", entry=passed["seq"], modifier=10, names=["Stray"])
    assert bob.do("tarawa.roll", attribute="grit", stake="low")["modifier"] == 10
    assert "Stray" in [sheet["name"] for sheet in bob.state()["sheets"]]
    assert "closed" in gm.refused("tarawa.lead", entry=passed["seq"], modifier=10)


def test_supplies_are_counted_as_they_are_handed_over_and_taken(gm, ann, bob):
    def buttons(who):
        return [text.split()[:2] for text in dom.texts(who.page(), '[data-do="tarawa.supply.take"]')]

    gm.do("sheet.set", sheet=bob.sheet, condition=5)
    gm.do("tarawa.supply.issue", sheets=[ann.sheet], name="Glucose", count=2)
    ann.do("tarawa.supply.give", name="глюкоза", to=bob.sheet)
    assert buttons(ann) == buttons(bob) == [["Glucose", "×1"]]
    bob.do("tarawa.supply.take", name="Glucose")
    assert (bob.view()["condition"] > 5, buttons(bob)) == (True, [])
    assert "no such supply" in bob.refused("tarawa.supply.take", name="Glucose")


def test_words_to_the_dead_take_no_place_in_the_queue(gm, ann, bob):
    cy = gm.add_player("Cy")
    for _time in range(5):
        ann.do("tarawa.words", kind="scorn", text="Coward", to=bob.sheet)
    assert "in the queue" in ann.refused("tarawa.words", kind="scorn", text="You too", to=cy.sheet)
    gm.do("sheet.retire", sheet=bob.sheet)
    ann.do("tarawa.words", kind="scorn", text="You too", to=cy.sheet)
    assert len(gm.awaited()) == 1


def test_what_leadership_earns_adds_up_and_is_neither_lost_nor_doubled(gm, ann, bob):
    def passed(who):
        return who.do("tarawa.roll", attribute="leadership", stake="low", dice=[99])["seq"]

    for who, modifier in ((ann, 20), (bob, 5)):
        gm.do("tarawa.lead", entry=passed(who), modifier=modifier)
    assert [one["modifier"] for one in bob.view()["statuses"]] == [25]
    gm.do("tarawa.turn.open", text="The pier")
    gm.do("tarawa.lead", entry=(in_the_turn := passed(ann)), modifier=10)
    aside = bob.do("tarawa.words", kind="inspire", text="Up!", dice=[99])["seq"]
    gm.do("tarawa.turn.resolve", casualties=[])
    assert "resolving" in gm.refused("tarawa.lead", entry=aside, modifier=10)
    gm.do("tarawa.turn.reopen")
    assert "already had" in gm.refused("tarawa.lead", entry=in_the_turn, modifier=10)

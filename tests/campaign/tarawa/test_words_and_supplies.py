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

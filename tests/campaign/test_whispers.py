import pytest

MARKER = "zebra-marker"


@pytest.fixture
def cy(gm):
    return gm.add_player("Cy")


def hearers(*people):
    return [one.seat.name for one in people if MARKER in str(one.log()) or MARKER in one.everything_seen()]


def test_a_whisper_reaches_those_named_its_sender_and_the_gm(gm, ann, bob, cy):
    said = ann.do("log.say", text=MARKER, to=[bob.sheet, bob.sheet], audience="all")
    assert (said["audience"], said["text"]) == ("private", f"Ann: → Bob\n{MARKER}")
    assert hearers(gm, ann, bob, cy) == ["GM", "Ann", "Bob"]
    assert "card" not in cy.page(f"log?q={MARKER}")


@pytest.mark.parametrize("arguments", [{"to": []}, {"audience": "private"}])
def test_one_that_names_nobody_is_for_the_gm_and_says_so(gm, ann, bob, arguments):
    assert ann.do("log.say", text=MARKER, **arguments)["text"].startswith("Ann: → GM")
    assert hearers(gm, ann, bob) == ["GM", "Ann"]


def test_the_gm_whispers_to_several_and_can_reveal_it(gm, ann, bob, cy):
    said = gm.do("log.say", text=MARKER, to=[ann.sheet, cy.sheet])
    assert hearers(ann, bob, cy) == ["Ann", "Cy"]
    gm.do("log.reveal", entry=said["seq"])
    assert hearers(bob) == ["Bob"]


def test_what_cannot_be_a_whisper(gm, ann):
    assert "no sheet 99" in ann.refused("log.say", text="x", to=[99])
    assert "not blind" in gm.refused("log.say", text="x", to=[ann.sheet], audience="blind")


@pytest.mark.parametrize("open_groups", [True, False])
@pytest.mark.parametrize(
    ("action", "said"), [("log.say", {"text": MARKER}), ("dice.roll", {"formula": f"d6 # {MARKER}"})]
)
def test_what_is_said_or_rolled_for_a_group_stays_in_it(gm, ann, bob, open_groups, action, said):
    gm.do("table.set", open_groups=open_groups)
    scouts = gm.do("group.split", name="Scouts", sheets=[bob.sheet])["group"]
    assert "Scouts" in gm.do(action, group=scouts, **said)["text"]
    assert "own group" in ann.refused(action, group=scouts, **said)
    assert hearers(ann, bob) == ["Bob"]
    gm.do(action, **said)
    assert hearers(ann) == ["Ann"]

"""A player is away, and the GM sees who is silent."""

from datetime import timedelta

from django.utils import timezone

from tests import dom
from tests.cast import new_gm

ORDER = "zebra: keep low"
FAR = "2999-01-01T18:00"


def kinds(person):
    return [one["kind"] for one in person.awaited()]


def test_a_turn_does_not_wait_and_only_the_gm_reads_the_order(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[{"text": "Fire"}, {"text": "Lie low", "kind": "none"}], default="B")
    bob.do("tarawa.turn.answer", option="B")
    assert (kinds(ann), kinds(gm)) == (["turn"], [])
    assert ann.asked_about("seat.away", until=FAR) == ""
    ann.do("seat.away", until=FAR, order=ORDER)
    assert (kinds(ann), kinds(gm)) == ([], ["answers"])
    assert ORDER in dom.text(dom.only(gm.page(), f"#thrown-{ann.sheet}"))
    assert "as you are away" in ann.page() and ORDER in ann.page("away")
    assert "Ann is away until" in bob.log()[-1]["text"] and "zebra" not in bob.everything_seen()
    assert "waiting for no player" in gm.refused("seat.nudge")
    gm.do("tarawa.turn.resolve", casualties=[])
    assert "The default option" in gm.page()


def test_she_is_awaited_again_when_back_undone_or_overdue(gm, ann, monkeypatch):
    gm.do("tarawa.turn.open")
    gm.do("log.undo", entry=ann.do("seat.away", until=FAR)["seq"])
    assert kinds(ann) == ["turn"]
    gm.do("seat.away", seat=ann.seat.number, until=FAR)
    ann.do("seat.away")
    assert kinds(ann) == ["turn"]
    now = timezone.now()
    ann.do("seat.away", until=(now + timedelta(days=1)).isoformat())
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=2))
    assert kinds(ann) == ["turn"]


def test_what_cannot_be_marked(gm, ann, bob):
    assert "Only the GM" in ann.refused("seat.away", 403, seat=bob.seat.number, until=FAR)
    assert "Only a player" in gm.refused("seat.away", until=FAR)
    assert "already passed" in ann.refused("seat.away", until="2001-01-01T10:00")
    assert "until when" in ann.refused("seat.away", order=ORDER)
    assert "is not away" in ann.refused("seat.away")


def test_a_save_waits_neither_for_her_word_nor_for_her_fate_point(db):
    gm = new_gm("fallout")
    ann, bob, cy = (gm.add_player(name, luck=luck) for name, luck in (("Ann", 9), ("Bob", 9), ("Cy", 1)))
    gm.do("fallout.correct", sheet=cy.sheet, by=-cy.view()["fate"]["available"])
    assert "these have none: Cy" in bob.refused("fallout.propose")
    for one in (ann, cy):
        one.do("seat.away", until=FAR)
    assert "burned by each: Ann, Bob" in bob.do("fallout.propose")["text"]
    assert cy.view()["fate"]["available"] == 0


def test_the_gm_sees_who_is_silent_the_longest_first(gm, ann, bob):
    cy = gm.add_player("Cy")
    bob.do("dice.roll", formula="d6")
    ann.do("seat.away", until=FAR, order=ORDER)
    page = gm.page("attendance")
    assert dom.texts(page, "main section h2") == ["Cy", "Bob", "Ann"]
    assert len(dom.select(page, "time[data-since]")) == 2 and ORDER in page
    assert cy.client.get(f"{cy.base}attendance").status_code == 403

"""A table publishes a pitch, and strangers apply."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from campaign.actions.recruiting import MAX_UNANSWERED
from campaign.core.games import GAMES
from campaign.engine.rates import APPLYING
from campaign.files.table_import import import_table
from campaign.models import Seat
from tests import dom
from tests.cast import Person, browser, gm_with_rules

SECRET = "zebra"
SENT = {"name": "Zed", "character": "Pvt Kowalski", "words": "I post daily.", "bio": "A baker."}


@pytest.fixture(autouse=True)
def fresh_rate(monkeypatch):
    monkeypatch.setattr(APPLYING, "minute", 0)


def publish(gm):
    return urlsplit(gm.do("table.pitch", text="<b>Betio</b>", pace="Daily", places=2, shown=True)["link"]).path


def apply(path, **values):
    answer = browser().post(path, SENT | values)
    assert answer.status_code == 302, dom.texts(answer.text, "[data-refused]")
    return Person(Seat.objects.latest("pk"))


def test_the_page_is_off_until_published_and_its_old_link_ends_with_it(gm, stranger):
    assert "before you publish" in gm.refused("table.pitch", shown=True)
    assert "link" not in gm.do("table.pitch", text="Soon")
    path = publish(gm)
    page = stranger.get(path).text
    assert all(words in dom.text(page) for words in ("<b>Betio</b>", "Pace: Daily", "Free places: 2"))
    assert path in gm.page("pitch-link")
    gm.do("table.pitch", shown=False)
    assert stranger.get(path).status_code == stranger.post(path, SENT).status_code == 404
    assert publish(gm) != path and stranger.get(path).status_code == 404


def test_an_application_goes_back_for_changes_and_becomes_a_marine(gm, ann):
    zed = apply(path := publish(gm), combat="3", rank="Private", contact="zed@example.org")
    assert [one["text"] for one in gm.awaited()] == ["Zed applies to play Pvt Kowalski."]
    assert all(words in gm.page("recruiting") for words in ("I post daily.", "Combat: 3", "zed@example.org"))
    assert "what should change" in gm.refused("seat.answer", seat=zed.seat.number, stage="changes")
    gm.do("seat.answer", seat=zed.seat.number, stage="changes", reply="Less Combat.")
    assert gm.awaited() == [] and "Less Combat." in zed.page()
    assert dom.values(zed.page(), "[name=combat]", "value") == ["3"]

    assert zed.post("application", **SENT, combat="2", rank="Private").status_code == 302
    assert len(gm.awaited()) == 1 and "Kowalski" not in ann.everything_seen()
    zed.sheet = gm.do("seat.admit", seat=zed.seat.number)["sheet"]
    assert [zed.view()[name] for name in ("name", "bio", "combat", "rank")] == [
        "Pvt Kowalski",
        "A baker.",
        2,
        "Private",
    ]
    assert "Free places: 1" in dom.text(browser().get(path).text)
    assert "I post daily" not in ann.everything_seen()


@pytest.mark.parametrize("game", GAMES)
def test_an_applicant_sees_nothing_of_the_table(db, game):
    gm = gm_with_rules(game)
    gm.add_player(SECRET)
    gm.do("scene.start", title=SECRET)
    gm.do("catalog.write", kind="gear", values={"name_en": SECRET})
    gm.do("session.end", text=SECRET)
    path = publish(gm)
    apply(path, character=SECRET, words=SECRET)
    zed = apply(path)
    assert SECRET not in browser().get(path).text + zed.page() + zed.client.get("/").text
    for address in ("update", "log", "chronicle", "rules", "notebook", "recruiting", "session.ics"):
        assert zed.client.get(zed.base + address).status_code == 403
    assert {zed.api(address).status_code for address in ("state", "log", "notes", "awaited")} == {403}
    assert zed.api("actions/dice.roll", {"formula": "d6"}).status_code == 403
    assert gm.do("seat.admit", seat=zed.seat.number)["who"] == "Pvt Kowalski"


def test_a_name_tells_a_stranger_nothing_and_holds_nobody_up(gm, ann):
    path = publish(gm)
    namesake, _other = apply(path, name="Ann"), apply(path, name="Bob")
    assert browser().post(f"/j/{gm.seat.table.join_token}", {"name": "Bob"}).status_code == 302
    gm.do("seat.admit", seat=namesake.seat.number)
    assert Seat.objects.get(pk=namesake.seat.pk).name == "Ann 2"


def test_a_death_offers_the_reserve_to_that_marines_group(gm, ann, bob):
    zed = apply(publish(gm))
    gm.do("sheet.retire", sheet=gm.add_player("Cy").sheet)
    gm.do("seat.answer", seat=zed.seat.number, stage="reserve", reply="Stand by.")
    scouts = gm.do("group.split", name="Scouts", sheets=[ann.sheet, bob.sheet])["group"]
    assert gm.awaited() == []
    gm.do("sheet.retire", sheet=ann.sheet)
    assert [one["text"] for one in gm.awaited()] == ["Ann has fallen, and Pvt Kowalski is in reserve."]
    gm.do("seat.answer", seat=zed.seat.number, stage="reserve")
    assert gm.awaited() == [] and "Stand by." in zed.page()
    gm.do("sheet.retire", sheet=bob.sheet)
    assert dom.values(gm.page(), "#needs-you [data-do='seat.admit']", "data-args") == [
        f"seat={zed.seat.number}&group={scouts}"
    ]
    assert gm.view(gm.do("seat.admit", seat=zed.seat.number, group=scouts)["sheet"])["group"] == scouts


def test_one_who_is_declined_cannot_ask_again_but_may_withdraw(gm):
    zed = apply(publish(gm))
    gm.do("seat.answer", seat=zed.seat.number, stage="declined", reply="We are full.")
    refused = zed.post("application", **SENT)
    assert refused.status_code == 403 and "We are full." in refused.text
    assert zed.post("application", withdraw="").status_code == 302
    assert "Kowalski" not in gm.page("recruiting")


def test_a_refused_form_keeps_what_was_typed(gm, stranger):
    answer = stranger.post(publish(gm), SENT | {"combat": "many"})
    assert answer.status_code == 422 and "Combat" in dom.text(dom.only(answer.text, "[data-refused]"))
    assert dom.only(answer.text, "[name=words]").text == "I post daily."
    assert gm.awaited() == []


def test_a_double_tap_applies_once(gm):
    path = publish(gm)
    assert apply(path, key="k" * 24).seat == apply(path, key="k" * 24).seat


def test_applications_are_limited_in_rate_and_in_number(gm, monkeypatch):
    monkeypatch.setattr("campaign.engine.rates.monotonic", lambda: 60)
    path = publish(gm)
    statuses = [browser().post(path, SENT).status_code for _each in range(APPLYING.a_minute + 1)]
    assert statuses == [302] * APPLYING.a_minute + [429]
    for number in range(MAX_UNANSWERED):
        last = browser(REMOTE_ADDR=f"127.0.1.{number}").post(path, SENT)
    assert "too many applications" in last.text and len(gm.awaited()) == MAX_UNANSWERED


def test_an_exported_table_keeps_its_applicants_and_has_no_link(gm):
    zed = apply(path := publish(gm))
    exported = gm.page("export")
    assert path.rpartition("/")[2] not in exported and json.loads(exported)
    copy = Person(import_table(exported.encode()))
    assert copy.page("pitch-link") == ""
    assert copy.do("seat.admit", seat=zed.seat.number)["who"] == "Pvt Kowalski"


def test_a_bio_cannot_bring_out_a_picture_that_only_the_gm_has(gm):
    picture = gm.upload()
    zed = apply(publish(gm), bio=f"![](picture:{picture})")
    gm.do("seat.admit", seat=zed.seat.number)
    assert not zed.can_fetch(picture)


def test_the_gm_accepts_only_the_character_that_their_page_showed(gm):
    zed = apply(publish(gm))
    shown = dict(parse_qsl(dom.only(gm.page("recruiting"), "[data-do='seat.admit']").get("data-args")))
    zed.post("application", **SENT, combat="9")
    assert "has changed" in gm.refused("seat.admit", 409, **shown)

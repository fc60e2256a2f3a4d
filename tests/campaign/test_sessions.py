"""The end of a session, the next date, and the end of a campaign."""

from datetime import datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from campaign.models import Seat
from sheets.models import Sheet
from tests import dom
from tests.cast import Person, browser, gm_with_rules, new_gm

SECRET = "zebra"
FAR = "2999-01-01T18:00:00+00:00"


def between(person):
    return dom.text(dom.only(person.page(), "#between"))


def drafted(gm):
    return dom.only(gm.page("session"), "#end-text").text or ""


def test_one_form_awards_recaps_and_sets_the_date_and_one_undo_takes_it_back(gm, ann, bob):
    screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))
    ended = gm.do("session.end", text="We *held*.", style=[ann.sheet], next="2999-01-01T21:00+03:00")
    assert (ann.view()["style_dice"], bob.view()["style_dice"]) == (1, 0)
    assert ["style die" in one.log()[-1]["text"] for one in (gm, ann, bob)] == [True, True, False]
    for one in (gm, ann, screen):
        assert "We held." in between(one)
        assert dom.values(one.page(), "#between time", "datetime") == [FAR]
    assert "We *held*." in ann.story()
    assert dom.values(ann.client.get("/").text, ".tile time", "datetime") == [FAR]
    assert "between" in ann.update(ended["seq"] - 1)["panels"]

    gm.do("log.undo", entry=ended["seq"])
    assert (ann.view()["style_dice"], between(ann)) == (0, "")
    assert "held" not in ann.story()


@pytest.mark.parametrize(("action", "arguments"), [("session.begin", {}), ("scene.start", {"title": "Dawn"})])
def test_the_recap_stays_until_play_goes_on(gm, ann, action, arguments):
    seq = gm.do("session.end", text="We held.")["seq"]
    edit = gm.do("story.edit", entry=seq, text="We fled.")
    assert "We fled." in ann.update(edit["seq"] - 1)["panels"]["between"]
    gm.do(action, **arguments)
    assert between(ann) == ""


def test_the_draft_has_only_what_everyone_has_read_since_the_last_session(gm, ann, bob):
    gm.do("scene.start", title="Old news")
    gm.do("session.end")
    gm.do("story.edit", entry=gm.do("scene.start", title="The *pier*")["seq"], text=f"Smoke. ||{SECRET}||")
    gm.do("story.post", text=SECRET, to=[ann.sheet])
    gm.do("sheet.retire", sheet=gm.add_player("Cy").sheet)
    gm.do("table.set", open_groups=False)
    scouts = gm.do("group.split", name="Scouts", sheets=[bob.sheet])["group"]
    gm.do("scene.start", group=scouts, title=SECRET)
    draft = drafted(gm)
    assert r"The \*pier\*" in draft and "Smoke." in draft and "Cy has fallen." in draft
    assert SECRET not in draft and "Old news" not in draft


def test_the_form_lists_what_waits_and_ending_keeps_it(gm, ann):
    gm.do("roll.ask", sheets=[ann.sheet], formula="2d6")
    assert "The GM asks Ann for a roll" in gm.page("session")
    assert gm.asked_about("session.end") == ""
    gm.do("session.end")
    assert [one["kind"] for one in ann.awaited()] == ["roll"]


def test_a_refused_award_names_whose_it_is_and_ends_nothing(gm, ann):
    gm.do("style.award", sheet=ann.sheet)
    assert gm.refused("session.end", style=[ann.sheet]).startswith("Ann: Never two")
    assert dom.select(gm.page("session"), "[name='style[]'][disabled]")
    assert "already passed" in gm.refused("session.end", next="2001-01-01T10:00")
    assert "Check the year" in gm.refused("session.end", next="9999-12-31T23:00")


def test_the_form_keeps_a_date_that_was_set_ahead(gm):
    gm.do("session.plan", next=FAR)
    assert dom.values(gm.page("session"), "#end-next", "data-utc") == [FAR]


def test_fallout_gives_experience_and_fate_and_returns_spent_points(db):
    gm = new_gm("fallout", base_game=True)
    ann, bob = (gm.add_player(name, luck=10) for name in ("Ann", "Bob"))
    before = ann.view()["fate"]["available"]
    ann.do("fallout.spend", entry=ann.do("fallout.test", stat="luck", difficulty=30, dice=[1])["seq"], on="reroll")
    assert "Name the deed" in gm.refused("session.end", fate=[ann.sheet])
    told = gm.do("session.end", xp=1000, fate=[ann.sheet], deed="A rescue", dice=[2])["text"]
    assert "Ann: experience +1000; a new level is due; fate points +2 for “A rescue”; spent points return: 1" in told
    assert (ann.view()["fate"]["available"], bob.view()["xp"]) == (before + 2, 1000)
    assert "rescue" not in bob.everything_seen()
    cy = gm.add_player("Cy")
    assert [Sheet.objects.get(number=one.sheet).body["fate"]["session"] for one in (ann, cy)] == [2, 2]


def test_an_own_game_marks_experience(db):
    gm = gm_with_rules("own")
    ann = gm.add_player("Ann")
    assert "0 → 1" in gm.do("session.end", marks=[ann.sheet])["text"]
    gm.do("own.rules", experience="")
    assert "no value that marks" in gm.refused("session.end", marks=[ann.sheet])


def test_the_calendar_file_has_the_date_and_no_seat_and_a_moved_date_replaces_it(gm, ann):
    def event():
        text = ann.page("session.ics")
        assert ann.seat.token not in text
        (found,) = icalendar.Calendar.from_ical(text).walk("VEVENT")
        return found

    assert ann.client.get(f"{ann.base}session.ics").status_code == 404
    gm.do("table.set", name="Риф; a, b\\c")
    gm.do("session.plan", next=FAR)
    first = event()
    assert (first.start, first["summary"]) == (datetime.fromisoformat(FAR), "Риф; a, b\\c")
    assert timedelta(hours=-3) == first.walk("VALARM")[0].TRIGGER
    assert "2999-01-02 18:00 UTC" in gm.do("session.plan", next="2999-01-02T18:00")["text"]
    assert event()["uid"] == first["uid"] and event()["sequence"] > first["sequence"]
    gm.do("session.plan")
    assert between(ann) == ""


def test_a_date_that_has_passed_is_no_longer_shown(gm, ann, monkeypatch):
    now = timezone.now()
    gm.do("session.plan", next=(now + timedelta(hours=1)).isoformat())
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(hours=6))
    assert between(ann) == "" and not dom.select(ann.client.get("/").text, ".tile time")


def test_a_campaign_ends_with_epilogues_and_the_roll(gm, ann, bob):
    gm.do("scene.start", title="The pier")
    gm.do("sheet.retire", sheet=bob.sheet)
    bob.do("sheet.last_words", text="Go on.")
    assert "not ended the last" in ann.refused("story.epilogue", text="Home")
    assert "not ended the last" in gm.refused("session.close")

    gm.do("session.end", last=True)
    assert [[one["kind"] for one in person.awaited()] for person in (ann, bob)] == [["epilogue"]] * 2
    written = ann.do("story.epilogue", text="Ann went home.")
    assert ann.awaited() == [] and "Still to write one: Bob" in dom.text(
        gm.update(written["seq"] - 1)["panels"]["between"]
    )
    assert "already" in ann.refused("story.epilogue", text="Again")
    bob.do("story.epilogue", text="They named a street.")
    screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))
    assert between(screen) == "Epilogue: Bob They named a street."

    gm.do("session.close")
    book = ann.story()
    assert book.index("Ann went home.") < book.index("They named a street.") < book.index("The living: Ann")
    assert "Fallen: Bob · Day 1 · The pier · “Go on.”" in book
    assert "archived" in ann.refused("dice.roll", formula="d6") and "archived" in between(ann)


def test_a_player_is_asked_once_for_the_living_character(gm, ann):
    gm.do("sheet.retire", sheet=ann.sheet)
    successor = gm.do("sheet.add", name="Dee", seat=ann.seat.number)["sheet"]
    gm.do("session.end", last=True)
    assert [one["sheet"] for one in ann.awaited()] == [successor]
    gm.do("session.begin")
    assert ann.awaited() == []


def test_the_roll_keeps_where_a_closed_groups_marine_fell(gm, ann, bob):
    gm.do("table.set", open_groups=False)
    scouts = gm.do("group.split", name="Scouts", sheets=[bob.sheet])["group"]
    gm.do("scene.start", group=scouts, title=SECRET)
    gm.do("sheet.retire", sheet=bob.sheet)
    gm.do("session.end", last=True)
    gm.do("session.close")
    assert "Fallen: Bob" in ann.story() and SECRET not in ann.everything_seen()


def test_a_stranger_learns_no_date(gm):
    gm.do("session.plan", next=FAR)
    gm.do("table.set", joining="admit")
    visitor = browser()
    visitor.post(f"/j/{gm.seat.table.join_token}", {"name": "Zed"})
    assert "Red Beach" in (home := visitor.get("/").text) and "2999" not in home


def test_a_load_takes_back_a_sessions_experience_and_not_its_recap(db):
    gm = new_gm("fallout", base_game=True)
    ann = gm.add_player("Ann", luck=9)
    gm.do("fallout.save", dice=[10])
    gm.do("session.end", xp=100, text="We ran.")
    gm.do("fallout.load")
    assert ann.view()["xp"] == 0
    assert not dom.select(ann.page("chronicle?from=0"), ".abandoned") and "We ran." in between(ann)

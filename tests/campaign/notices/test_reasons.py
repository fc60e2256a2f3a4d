"""Who is told of what, and when."""

from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from campaign.live.hub import HUB
from campaign.notices.models import Outbox, Preferences
from campaign.notices.quiet_hours import quiet_until
from tests import dom
from tests.cast import browser, new_gm

SECRET = "zebra-secret"


def end_turn(gm, prose, **where):
    gm.do("tarawa.turn.resolve", casualties=[], **where)
    return gm.do("tarawa.turn.apply", prose=prose, **where)


def answer(person):
    person.do("tarawa.roll", attribute="grit", stake="low")
    for purpose in ("effect", "consequences"):
        person.do("tarawa.luck", purpose=purpose)


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).isoformat()


def test_a_turn_is_told_once_in_the_readers_language_with_the_start_of_its_opening(gm, ann, bob, telegram, send):
    telegram.link(ann, gm)
    telegram.link(bob, language="ru")
    gm.do("tarawa.turn.open", text=f"The **ramp** drops. ||{SECRET}|| {'On and on. ' * 200}")
    send()
    told = telegram.got(ann)
    assert "Turn 1 awaits an answer from Ann.\nThe ramp drops." in told and len(told) < 500
    assert SECRET not in told and ann.seat.token not in told
    assert ("ход 1 ждёт" in telegram.got(bob), telegram.got(gm)) == (True, "")
    bob.do("dice.roll", formula="d6")
    send(hours=1)
    assert telegram.got(ann) == ""


def test_what_awaited_a_seat_before_it_linked_is_not_news(gm, ann, telegram, send):
    gm.do("tarawa.turn.open")
    gm.do("log.say", text="psst", to=[ann.sheet])
    telegram.link(ann)
    send()
    assert telegram.got(ann) == ""


def test_an_outcome_and_the_next_turn_are_one_notice(gm, ann, telegram, send):
    gm.do("tarawa.turn.open")
    telegram.link(ann)
    end_turn(gm, prose="The wall is reached.")
    send.sort()
    send.deliver()
    gm.do("tarawa.turn.open", text="Over it.")
    send()
    (told,) = telegram.read(ann.seat.number)
    assert told.index("The wall is reached.") < told.index("Over it.")


def test_a_burst_that_goes_on_is_sent_all_the_same_and_counts_the_rest(gm, ann, telegram, send):
    telegram.link(ann)
    for number in range(12):
        gm.do("log.say", text=f"word {number}", to=[ann.sheet])
        send.sort()
        send.deliver()
        send.wait(seconds=3)
    (told,) = telegram.read(ann.seat.number)
    assert "word 0" in told and "And more: 5." in told


@pytest.mark.parametrize("how", ["answered", "undone", "killed", "archived", "revoked", "removed"])
def test_a_notice_whose_reason_has_passed_is_not_sent(gm, ann, telegram, send, how):
    telegram.link(ann)
    opened = gm.do("tarawa.turn.open")["seq"]
    send.sort()
    {
        "answered": lambda: answer(ann),
        "undone": lambda: gm.do("log.undo", entry=opened),
        "killed": lambda: gm.do("sheet.retire", sheet=ann.sheet),
        "archived": lambda: gm.do("table.archive"),
        "revoked": lambda: gm.do("seat.revoke", seat=ann.seat.number),
        "removed": lambda: gm.do("seat.remove", seat=ann.seat.number),
    }[how]()
    send.wait(minutes=1)
    send.deliver()
    send()
    assert telegram.got(ann) == ""


def test_a_notice_holds_what_may_be_seen_when_it_is_sent(gm, ann, telegram, send):
    telegram.link(ann)
    opened = gm.do("tarawa.turn.open", text=SECRET)["seq"]
    whisper = gm.do("story.post", text=SECRET, to=[ann.sheet])["seq"]
    send.sort()
    gm.do("story.edit", entry=opened, text="Mended.")
    gm.do("story.edit", entry=whisper, text="Never mind.")
    send()
    told = telegram.got(ann)
    assert "Mended." in told and SECRET not in told


def test_a_deadline_reminds_the_late_and_then_tells_the_gm(gm, ann, bob, telegram, send):
    telegram.link(gm, ann, bob)
    gm.do("tarawa.turn.open", deadline=in_hours(24))
    answer(bob)
    send()
    assert "Turn 1" in telegram.got(ann)
    send(hours=20)
    assert telegram.got(ann) == ""
    send(hours=1)
    assert ("Time left: 2\xa0hours" in telegram.got(ann), telegram.got(bob), telegram.got(gm)) == (True, "", "")
    send(hours=3)
    assert ("the deadline has passed" in telegram.got(gm), telegram.got(ann)) == (True, "")
    assert not Outbox.objects.exists()


def test_the_gm_is_told_of_a_question_a_newcomer_and_the_last_answer(gm, ann, telegram, send):
    telegram.link(gm, ann)
    gm.do("table.set", joining="admit")
    gm.do("sheet.set", sheet=ann.sheet, intellectual=1)
    gm.do("tarawa.turn.open")
    question = ann.do("tarawa.question.ask", text="Is it mined?")["question"]
    browser().post(f"/j/{gm.seat.table.join_token}", {"name": "Cy"})
    send()
    told = telegram.got(gm)
    assert "Ann asks: Is it mined?" in told and "Cy asks to join." in told
    telegram.got(ann)
    gm.do("tarawa.question.answer", question=question, text="It is.")
    answer(ann)
    send()
    assert ("It is." in telegram.got(ann), "everyone has answered" in telegram.got(gm)) == (True, True)


def test_an_asked_roll_and_a_vote(db, telegram, send):
    gm = new_gm("fallout")
    ann, bob = gm.add_player("Ann"), gm.add_player("Bob")
    telegram.link(ann, bob)
    gm.do("roll.ask", sheets=[ann.sheet], formula="2d6")
    send()
    assert ("The GM asks Ann for a roll" in telegram.got(ann), telegram.got(bob)) == (True, "")
    ann.do("fallout.propose")
    send()
    assert (telegram.got(ann), "save" in telegram.got(bob)) == ("", True)


def test_whispers_and_mentions_reach_only_those_who_hear_them(gm, ann, bob, telegram, send):
    cy = gm.add_player("Cy Young")
    telegram.link(gm, ann, bob, cy)
    ann.do("log.say", text=f"{SECRET} about @Cy", to=[bob.sheet])
    send()
    assert f"Ann whispers to you:\n{SECRET}" in telegram.got(bob)
    assert [telegram.got(one) for one in (gm, ann, cy)] == ["", "", ""]
    ann.do("story.post", text="Well, @YOUNG? Mail bob@Bob. @gm")
    send()
    assert [("Ann mentions you" in telegram.got(one)) for one in (gm, ann, bob, cy)] == [True, False, False, True]


def test_a_closed_groups_turn_reaches_no_other(gm, ann, bob, telegram, send):
    gm.do("table.set", open_groups=False)
    group = gm.do("group.split", sheets=[bob.sheet], name="Pier")["group"]
    telegram.link(ann, bob)
    gm.do("tarawa.turn.open", group=group, text=f"{SECRET} @Ann")
    send()
    assert SECRET in telegram.got(bob)
    end_turn(gm, group=group, prose=f"{SECRET} @Ann")
    send()
    assert (SECRET in telegram.got(bob), telegram.got(ann)) == (True, "")


def test_a_nudge_reaches_only_the_late(gm, ann, bob, telegram, send):
    assert gm.refused("seat.nudge") == "The table is waiting for no player."
    gm.do("tarawa.turn.open")
    telegram.link(ann, bob)
    answer(bob)
    assert dom.select(gm.page(), "[data-do='seat.nudge']")
    assert "Nudges: Ann" in gm.do("seat.nudge")["text"]
    gm.do("seat.nudge")
    send()
    told = telegram.got(ann)
    assert (told.count("The GM is waiting for you."), "Turn 1" in told, telegram.got(bob)) == (1, True, "")
    assert "waiting for you" not in bob.everything_seen()


def test_someone_who_is_looking_gets_none(gm, ann, bob, telegram, send, monkeypatch):
    telegram.link(ann, bob)
    monkeypatch.setattr(HUB, "looking_here", lambda table: {ann.seat.number})
    gm.do("tarawa.turn.open")
    send()
    assert [bool(telegram.got(one)) for one in (ann, bob)] == [False, True]


def test_linking_turns_every_kind_on_and_each_can_be_switched_off(gm, ann, telegram, send):
    ann.post("notices", do="choose")
    telegram.link(ann)
    kinds = dom.values(ann.page("notices"), "[name=kinds][checked]", "value")
    assert len(kinds) == len(dom.select(ann.page("notices"), "[name=kinds]")) == 8
    ann.post("notices", do="choose", kinds=[kind for kind in kinds if kind != "whisper"])
    gm.do("log.say", text=SECRET, to=[ann.sheet])
    gm.do("tarawa.turn.open")
    send()
    told = telegram.got(ann)
    assert "Turn 1" in told and SECRET not in told


def test_quiet_hours_hold_a_notice_until_they_end(gm, ann, telegram, send):
    telegram.link(ann)
    now = timezone.now().astimezone(ZoneInfo("Asia/Omsk"))
    start, end = (f"{now + timedelta(hours=hours):%H:%M}" for hours in (-1, 2))
    ann.post("notices", do="choose", kinds=["awaited"], quiet_from=start, quiet_to=end, zone="Asia/Omsk")
    gm.do("tarawa.turn.open")
    send()
    send(hours=1)
    assert telegram.got(ann) == ""
    send(hours=1)
    assert "Turn 1" in telegram.got(ann)


@pytest.mark.parametrize(("hour", "until"), [(21, None), (23, "02 08:00"), (3, "01 08:00"), (8, None)])
def test_quiet_hours_over_midnight(hour, until):
    quiet = Preferences(quiet_from=time(22), quiet_to=time(8), zone="Europe/Moscow")
    found = quiet_until(quiet, timezone.datetime(2030, 5, 1, hour, tzinfo=ZoneInfo(quiet.zone)))
    assert (found and f"{found:%d %H:%M}") == until


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"quiet_from": "22:00"}, "both a start"), ({"quiet_to": "soon"}, "14:30"), ({"zone": "../x"}, "Europe/Moscow")],
)
def test_quiet_hours_that_cannot_be_read(ann, typed, cause):
    answer = ann.post("notices", do="choose", **typed)
    assert answer.status_code == 422 and cause in answer.content.decode()


def test_a_table_with_no_subscriber_writes_nothing(gm, ann, telegram, send):
    gm.do("tarawa.turn.open")
    assert not Outbox.objects.exists()
    telegram.link(ann)
    telegram.say(ann, "/stop")
    gm.do("dice.roll", formula="d6")
    assert not Outbox.objects.exists()


def test_everyone_is_reminded_of_the_next_session_once(gm, ann, telegram, send):
    telegram.link(gm, ann)
    gm.do("session.plan", next=in_hours(24))
    send(hours=20)
    assert telegram.got(ann) == ""
    send(hours=1)
    assert all("The next session is about to begin.\nTime left: 2\xa0hours" in telegram.got(one) for one in (gm, ann))
    ann.do("dice.roll", formula="d6")
    send(hours=1)
    assert telegram.got(ann) == ""


def test_reminders_stop_while_a_player_is_away(gm, ann, telegram, send):
    telegram.link(ann)
    ann.do("seat.away", until=in_hours(48))
    gm.do("tarawa.turn.open", deadline=in_hours(24))
    gm.do("roll.ask", sheets=[ann.sheet], formula="d6")
    gm.do("session.plan", next=in_hours(24))
    send(hours=22)
    assert telegram.got(ann) == ""
    send(hours=27)
    assert "Turn 1" in telegram.got(ann)

import time
from urllib.parse import urlsplit

import pytest

from campaign.notices import bot
from campaign.notices.channels import telegram as channel
from campaign.notices.host_values import keep_host_value
from tests import dom
from tests.cast import browser, new_gm
from tests.factories import AdminFactory, UserFactory
from tests.outside import BOT_NAME, BOT_TOKEN, link_in, telegram_error


def signed_in(user):
    client = browser()
    client.force_login(user)
    return client


def host_page():
    return dom.text(signed_in(AdminFactory()).get("/host").content.decode())


def test_the_host_pastes_a_token_and_it_is_checked(ann, telegram, settings):
    settings.SHIRMA_TELEGRAM_TOKEN = ""
    assert ann.api("notices/telegram", {}).json()["error"]["code"] == "no_telegram"
    assert signed_in(UserFactory()).post("/host", {"do": "bot", "token": BOT_TOKEN}).status_code == 403
    host = signed_in(AdminFactory())
    for token, cause in {"hello/../x": "looks like", "1:wrong": "does not know this token"}.items():
        assert cause in host.post("/host", {"do": "bot", "token": token}).content.decode()
    telegram.is_down = True
    assert "HTTPS_PROXY" in host.post("/host", {"do": "bot", "token": BOT_TOKEN}).content.decode()
    telegram.is_down = False
    page = host.post("/host", {"do": "bot", "token": f" {BOT_TOKEN}\n"}, follow=True).content.decode()
    assert f"The bot {BOT_NAME} works." in page and BOT_TOKEN not in page
    telegram.link(ann)


def test_a_link_works_once_and_only_in_private(gm, ann, telegram, send):
    used, seen, late = (ann.api("notices/telegram", {}).json()["link"] for _ in range(3))
    for chat, link in [(70, used), (71, used), (-72, seen), (73, seen)]:
        telegram.open_link(chat, link)
    telegram.listen()
    send(hours=2)
    telegram.open_link(74, late)
    telegram.listen()
    gm.do("tarawa.turn.open")
    send()
    assert [one["chat"] for one in telegram.messages if "Turn 1" in one["text"]] == [70]


def test_roll_goes_into_the_log_once_even_if_the_update_is_read_again(gm, ann, telegram):
    telegram.link(ann)
    assert "2d6" in telegram.say(ann, "/ROLL 2д6 for the wall")
    assert "for the wall" in gm.log()[-1]["text"]
    count = len(gm.log())
    telegram.next_update -= 1
    keep_host_value(bot.OFFSET, {})
    telegram.say(ann, "/ROLL 2д6 for the wall")
    assert "/roll 2d6" in telegram.say(ann, "/roll") and telegram.say(ann, "/roll 2d")
    assert len(gm.log()) == count


def test_roll_asks_at_which_table(gm, ann, telegram, send):
    other_gm = new_gm("road")
    telegram.link(ann)
    telegram.link(other_gm.add_player("Annie"))
    assert telegram.say(ann, "/roll d20") == "At which table?"
    (button,) = [one for one in telegram.messages[-1]["buttons"] if one["text"].endswith("Annie")]
    for chat in (99, ann.seat.number, ann.seat.number):
        telegram.press(chat, button)
    telegram.listen()
    assert [[one["action"] for one in table.log()].count("dice.roll") for table in (gm, other_gm)] == [0, 1]


def test_link_gives_a_way_back_and_stop_ends_everything(gm, ann, telegram, send):
    telegram.link(ann)
    fresh = browser()
    assert fresh.post(urlsplit(link_in(telegram.say(ann, "/link"))).path, follow=True).request["PATH_INFO"] == ann.base
    assert "No more notices" in telegram.say(ann, "/stop")
    gm.do("tarawa.turn.open")
    assert "linked to no seat" in telegram.say(ann, "/link") and "Turn" not in telegram.got(ann)


@pytest.mark.parametrize("action", ["seat.revoke", "seat.remove"])
def test_a_seat_that_has_ended_gets_nothing_from_the_bot(gm, ann, telegram, action):
    telegram.link(ann)
    gm.do(action, seat=ann.seat.number)
    assert all("linked to no seat" in telegram.say(ann, text) for text in ("/link", "/roll d6"))


def test_odd_updates_are_passed_over(ann, telegram):
    telegram.link(ann)
    telegram.happen(message=telegram.message(ann.seat.number, sticker={}))
    telegram.happen(message={"chat": {}})
    telegram.write(-5, "/roll@another_bot d6")
    telegram.write(ann.seat.number, "/start \x00ы")
    assert "1d6" in telegram.say(ann, "/roll d6") and telegram.read(-5) == []


def test_users_text_is_neither_markup_nor_a_ping(gm, ann, telegram, send):
    telegram.link(ann)
    gm.do("log.say", text="<b>x</b> @everyone", to=[ann.sheet])
    send()
    assert "<b>x</b> @\u2060everyone" in telegram.got(ann)


def test_retry_after_is_obeyed(gm, ann, bob, telegram, send, monkeypatch):
    telegram.link(ann, bob)
    telegram.failures.append(telegram_error(429, "Too Many Requests: retry after 600", retry_after=600))
    gm.do("tarawa.turn.open")
    send()
    asked = telegram.requests
    send(seconds=500)
    assert (telegram.requests, telegram.got(ann), telegram.got(bob)) == (asked, "", "")
    monkeypatch.setattr(channel, "_free_at", {})  # it goes by the machine's own clock
    send(seconds=100)
    assert all("Turn 1" in telegram.got(one) for one in (ann, bob))


def test_the_bot_keeps_telegrams_pace(ann, telegram, send, monkeypatch):
    telegram.link(ann)
    monkeypatch.setattr(channel, "PRIVATE_PACE", 1.1)
    telegram.messages.clear()
    telegram.keeps_pace = True
    for formula in ("d4", "d6"):
        telegram.write(ann.seat.number, f"/roll {formula}")
    telegram.listen()
    while len(telegram.messages) < 2:
        send()
        time.sleep(0.1)
    assert ["1d4" in text for text in telegram.read(ann.seat.number)] == [True, False]


@pytest.mark.parametrize("how", ["a refusal", "an update"])
def test_a_blocked_bot_is_dropped_and_its_owner_told(gm, ann, bob, telegram, send, how):
    telegram.link(ann)
    if how == "a refusal":
        telegram.blocked.add(ann.seat.number)
    else:
        telegram.happen(my_chat_member=telegram.message(ann.seat.number, new_chat_member={"status": "kicked"}))
        telegram.listen()
    gm.do("tarawa.turn.open")
    send()
    asked = telegram.requests
    gm.do("seat.nudge")
    send(hours=1)
    assert telegram.requests == asked
    assert ["no longer reach" in one.page() for one in (ann, bob)] == [True, False]
    assert "the bot was blocked" in ann.page("notices")
    telegram.blocked.clear()
    telegram.link(ann)
    assert "no longer reach" not in ann.page()


def test_an_outage_loses_nothing_and_the_host_sees_why(gm, ann, telegram, send):
    telegram.link(ann)
    telegram.failures += [(403, "A block page"), telegram_error(502, f"Bad Gateway for {BOT_TOKEN}")]
    gm.do("tarawa.turn.open")
    send()
    send(minutes=1)
    assert "Waiting: 1." in host_page() and "HTTP 502 Bad Gateway for ***" in host_page()
    assert "keeps trying" in ann.page("notices")
    telegram.is_down = True
    asked = telegram.requests
    for _ in range(60):
        send(seconds=6)
    assert 3 <= telegram.requests - asked <= 7  # in ten minutes
    telegram.is_down = False
    signed_in(AdminFactory()).post("/host", {"do": "retry"})
    send()
    assert telegram.got(ann).count("Turn 1") == 1 and "Waiting: 1." not in host_page()


def test_the_host_is_told_of_a_webhook_that_keeps_the_bot_from_listening(telegram):
    telegram.has_webhook = True
    bot.listen(lambda: telegram.requests < 2)
    assert "Another program uses this token" in host_page()

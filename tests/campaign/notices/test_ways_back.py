from urllib.parse import urlsplit

import pytest

from tests import dom
from tests.cast import browser
from tests.outside import link_in


@pytest.fixture
def way_back(gm, ann, telegram, send):
    telegram.link(ann)
    gm.do("tarawa.turn.open")
    send()
    return urlsplit(link_in(telegram.got(ann))).path


def is_seated(client, person):
    return client.get(person.base).status_code == 200


def test_only_a_post_spends_it_and_only_once(ann, way_back):
    preview, owner, thief = browser(), browser(), browser()
    assert "Continue as Ann" in preview.get(way_back).content.decode()
    assert owner.post(way_back)["Location"] == f"{ann.base}?tab=game&sheet={ann.sheet}"
    assert thief.post(way_back).status_code == 410
    assert [is_seated(one, ann) for one in (preview, owner, thief)] == [False, True, False]


def test_a_browser_that_has_the_seat_goes_straight_to_what_awaits(ann, way_back, send):
    send.wait(days=10)
    assert ann.client.get(way_back)["Location"].startswith(f"{ann.base}?tab=game")


def test_an_old_one_offers_to_send_another(ann, telegram, way_back, send):
    send.wait(days=3)
    fresh = browser()
    assert fresh.post(way_back).status_code == 410 and not is_seated(fresh, ann)
    fresh.post(way_back, {"again": ""})
    send()
    fresh.post(urlsplit(link_in(telegram.got(ann))).path)
    assert is_seated(fresh, ann)


@pytest.mark.parametrize("action", ["seat.revoke", "seat.remove"])
def test_it_ends_with_the_seats_link(gm, ann, way_back, action):
    gm.do(action, seat=ann.seat.number)
    assert browser().post(way_back).status_code == 404


def test_the_join_page_offers_it_to_someone_whose_name_is_taken(gm, ann, bob, mail, send):
    mail.link(ann)
    fresh, join = browser(), f"/j/{gm.seat.table.join_token}"
    assert dom.select(fresh.post(join, {"name": "ANN"}).content.decode(), "[name=way_back]")
    answers = [fresh.post(join, {"name": name, "way_back": ""}).content.decode() for name in ("ANN", "Bob")]
    assert dom.text(answers[0]) == dom.text(answers[1]) and not is_seated(fresh, ann)
    fresh.post(mail.take_link())
    assert is_seated(fresh, ann)
    for _ in range(5):
        browser().post(join, {"name": "Ann", "way_back": ""})
    send()
    assert len(mail.letters) == 2


def test_my_link_carries_a_seat_to_another_browser(ann):
    shown = ann.page("my-link")
    assert dom.select(shown, ".qr") and ann.seat.token not in ann.everything_seen()
    fresh = browser()
    fresh.post("/paste", {"link": f"Here: {dom.only(shown, 'input').get('value')} "}, follow=True)
    assert is_seated(fresh, ann)
    assert fresh.post("/paste", {"link": "https://example.org/"}).status_code == 422

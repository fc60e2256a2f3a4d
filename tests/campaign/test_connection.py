"""What a page is told when an answer was lost, the log was replaced, or its account has signed out."""

import json
from types import SimpleNamespace

import pytest
from django.db import transaction

from campaign.live.watchers import Watcher, prepare
from campaign.models import Table
from campaign.panels import updates
from tests import dom
from tests.cast import browser, new_gm
from tests.factories import PASSWORD, UserFactory


def tap(person, key, action="dice.roll", **form):
    return person.client.post(f"{person.base}do/{action}", form, headers={"idempotency-key": key}).json()


@pytest.mark.parametrize("reach", [500, 1])
def test_an_update_answers_the_seats_own_taps_and_nobody_elses(gm, ann, bob, monkeypatch, reach):
    monkeypatch.setattr(updates, "MAX_BEHIND", reach)
    answer = tap(ann, "zebra", formula="d6")
    assert ann.update(0)["taps"] == {"zebra": answer}
    as_ann = gm.page(f"as/{ann.seat.number}/update?after=0")
    assert "zebra" not in gm.everything_seen() + bob.everything_seen() + as_ann


def opened(person):
    body = dom.only(person.page(), "body")
    return f"update?after={body.get('data-seq')}&bookmark={body.get('data-bookmark')}"


@pytest.mark.parametrize("since", [0, 1, 2, 3])
def test_a_page_that_slept_through_a_restore_starts_anew(gm, ann, since):
    with transaction.atomic():
        for _ in range(2):
            gm.do("log.say", text="Lost words")
        catching_up = opened(ann)
        transaction.set_rollback(True)
    for _ in range(since):
        gm.do("log.say", text="New words")
    update = json.loads(ann.page(catching_up))
    assert update["log"].count("New words") == since
    assert "status" in update["panels"]
    assert "log" not in json.loads(ann.page(f"update?after={update['seq']}&bookmark={update['bookmark']}"))


def test_a_restore_that_took_only_unseen_entries_loses_no_card(gm, ann):
    bookmark = dom.only(ann.page(), "body").get("data-bookmark")
    with transaction.atomic():
        seq = gm.do("note.write", text="Hush")["seq"]
        assert "bookmark" not in ann.update(seq - 1)
        transaction.set_rollback(True)
    gm.do("log.say", text="New words")
    update = json.loads(ann.page(f"update?after={seq}&bookmark={bookmark}"))
    assert dom.card_numbers("".join(update["cards"])) == [seq]


def test_a_page_that_only_slept_gets_what_it_missed(gm, ann):
    catching_up = opened(ann)
    seq = gm.do("log.say", text="Wake up")["seq"]
    update = json.loads(ann.page(catching_up))
    assert ("log" in update, dom.card_numbers("".join(update["cards"]))) == (False, [seq])


def signed_in(user):
    client = browser()
    client.force_login(user, "campaign.accounts.backend.AnyCaseBackend")
    return client


def sign_out(user, client):
    client.post("/logout")


def change_the_password(user, client):
    user.set_password("another-long-way")
    user.save()


def deactivate(user, client):
    user.is_active = False
    user.save()


@pytest.mark.parametrize("leave", [sign_out, change_the_password, deactivate])
def test_a_socket_gets_nothing_once_its_session_has_ended(db, leave):
    user = UserFactory()
    gm, client = new_gm(user=user), signed_in(user)
    watcher = Watcher(gm.seat, client.session.session_key, "en", None, 0, SimpleNamespace(paused=False))
    gm.do("note.write", text="Before")
    assert b"Before" in prepare(gm.seat.table_id, [watcher])[0][1]
    leave(user, client)
    gm.do("note.write", text="After")
    assert prepare(gm.seat.table_id, [watcher]) == [(watcher, None)]


def test_a_signed_out_gm_signs_in_and_comes_back(stranger):
    user = UserFactory()
    address = f"{new_gm(user=user).base}settings"
    page = stranger.get(address).content.decode()
    assert dom.texts(page, "[role=alert]") == ["You are not signed in. Sign in, or open the GM's link again."]
    [login] = dom.values(page, "a.primary", "href")
    assert stranger.post(login, {"username": user.username, "password": PASSWORD}).url == address


def test_a_form_that_is_sent_twice_opens_one_table(db):
    client, form = signed_in(UserFactory()), {"game": "road", "name": "Route 50", "key": "one"}
    assert client.post("/tables/new", form).url == client.post("/tables/new", form).url
    assert Table.objects.count() == 1
    client.post("/tables/new", form | {"key": "two"})
    client.post("/tables/new", form | {"name": "Route 66"})
    signed_in(UserFactory()).post("/tables/new", form)
    assert Table.objects.count() == 4

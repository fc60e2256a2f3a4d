from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.notices.channels import CHANNELS
from campaign.project.environment import sender
from tests.cast import browser
from tests.factories import PASSWORD, UserFactory

ADDRESS = "ann@example.org"


def test_nothing_is_sent_until_the_address_is_confirmed_by_a_post(gm, ann, mail, send):
    ann.post("notices", do="email", address=f" {ADDRESS} ")
    confirmation = mail.take_link()
    assert ADDRESS in browser().get(confirmation).content.decode()
    gm.do("log.say", text="one", to=[ann.sheet])
    send()
    assert mail.letters == []
    assert [browser().post(confirmation).status_code for _ in range(2)] == [200, 404]
    gm.do("tarawa.turn.open", text="Рампа падает.")
    send()
    (letter,) = mail.letters
    assert (letter["To"], letter["Subject"]) == (ADDRESS, "Red Beach: Turn 1 awaits an answer from Ann.")
    assert "Рампа падает." in letter.get_content() and ann.seat.token not in letter.as_string()


def test_one_click_unsubscribes(gm, ann, mail, send):
    mail.link(ann)
    gm.do("tarawa.turn.open")
    send()
    letter, mail_program = mail.letters.pop(), browser(enforce_csrf_checks=True)
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = urlsplit(letter["List-Unsubscribe"].strip("<> ")).path
    mail_program.get(path)
    assert ADDRESS in ann.page("notices")
    assert mail_program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    gm.do("seat.nudge")
    send()
    assert mail.letters == []


def test_confirmations_are_limited_for_an_address_and_for_an_asker(ann, bob, mail):
    def statuses(person, addresses):
        return [person.post("notices", do="email", address=address).status_code for address in addresses]

    assert statuses(ann, [ADDRESS] * 3) + statuses(bob, [ADDRESS.upper()]) == [302, 302, 302, 429]
    assert statuses(ann, [f"{name}@example.org" for name in "abc"]) == [302, 302, 429]


def test_no_header_can_be_injected(gm, ann, mail, send):
    assert ann.post("notices", do="email", address=f"{ADDRESS}\r\nBcc: x@example.org").status_code == 422
    mail.link(ann)
    gm.do("table.set", name="Red\u2028Bcc: x@example.org")
    gm.do("log.say", text="a\r\nBcc: x@example.org\r\n.\r\nb", to=[ann.sheet])
    send()
    (letter,) = mail.letters
    assert (letter["Bcc"], letter.get_content_type()) == (None, "text/plain")


@pytest.mark.parametrize(
    ("refusal", "is_dropped"),
    [
        ("550 5.1.1 No such user", True),
        ("450 4.2.0 Greylisted", False),
        ("550 5.7.1 Relaying denied", False),
        ("550 Sender verify failed", False),
        ("550 Unrouteable address", True),
        ("550 Administrative prohibition", False),
        ("553 5.1.8 Domain of sender address does not exist", False),
    ],
)
def test_only_an_address_that_is_gone_is_dropped(gm, ann, mail, send, refusal, is_dropped):
    mail.link(ann)
    mail.refusals[ADDRESS] = refusal
    gm.do("tarawa.turn.open")
    send()
    mail.refusals.clear()
    send(minutes=1)
    assert ("no longer reach" in ann.page(), len(mail.letters)) == (is_dropped, 0 if is_dropped else 1)


def test_a_server_with_no_mail_says_so(ann):
    assert "sends no email" in ann.post("notices", do="email", address=ADDRESS).content.decode()
    assert "sends no email" in browser().get("/reset").content.decode()


def test_a_gm_resets_a_password_by_a_confirmed_address(mail, send):
    user, owner = UserFactory(), browser()
    owner.force_login(user)
    assert "not your password" in owner.post("/address", {"address": ADDRESS, "password": "no"}).content.decode()
    owner.post("/address", {"address": ADDRESS, "password": PASSWORD})
    confirmation = mail.take_link()
    assert browser().post("/reset", {"email": ADDRESS}).status_code == 302
    send()
    assert mail.letters == []

    browser().post(confirmation)
    browser().post("/reset", {"email": ADDRESS.upper()})
    fresh, link, new = browser(), mail.take_link(), "another-long-way-round"
    fresh.post(fresh.get(link)["Location"], {"new_password1": new, "new_password2": new})
    assert browser().post("/login", {"username": user.username, "password": new}).status_code == 302
    assert "no longer works" in browser().get(link, follow=True).content.decode()


@pytest.mark.parametrize("name", ["Dice, Inc.", '"Dice, Inc."', "Клуб «Ширма», Тверь"])
def test_the_senders_name_may_have_a_comma(gm, ann, mail, send, settings, name):
    settings.DEFAULT_FROM_EMAIL, contact = sender(f"{name} <games@example.org>")
    mail.link(ann)
    gm.do("tarawa.turn.open")
    send()
    ((shown,),) = (letter["From"].addresses for letter in mail.letters)
    assert (shown.display_name, shown.addr_spec) == (name.strip('"'), contact)
    with pytest.raises(ImproperlyConfigured, match="SHIRMA_EMAIL_FROM"):
        sender(name)


def test_an_unforeseen_fault_backs_off_and_keeps_its_words_out_of_the_log(gm, ann, mail, send, monkeypatch, caplog):
    def fail(parcel):
        attempts.append(parcel)
        raise ValueError(parcel.address)

    mail.link(ann)
    attempts = []
    monkeypatch.setitem(CHANNELS, "email", fail)
    gm.do("tarawa.turn.open")
    send()
    send.deliver()
    assert (len(attempts), "ValueError" in caplog.text, ADDRESS in caplog.text) == (1, True, False)
    send(seconds=2)
    assert len(attempts) == 2

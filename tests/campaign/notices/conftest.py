"""The sender's work, done step by step and on a clock that a test can move."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from campaign.notices import bot
from campaign.notices.channels import CHANNELS
from campaign.notices.channels import telegram as telegram_channel
from campaign.notices.delivery import LULL, deliveries
from campaign.notices.recipients import sort_out, tables_with_news
from tests import dom
from tests.cast import browser
from tests.outside import BOT_TOKEN, Discord, MailServer, PushService, Telegram, link_in


class Sending:
    def __init__(self):
        self.ahead = timedelta()

    def wait(self, **time):
        self.ahead += timedelta(**time)

    def sort(self):
        for table in tables_with_news():
            sort_out(table)

    def deliver(self):
        for channel in CHANNELS:
            for deliver in deliveries(channel):
                deliver()

    def __call__(self, **time):
        """Lets this much time go by, and then sends all that is due."""
        self.wait(**time)
        self.sort()
        self.wait(seconds=LULL.seconds)
        self.deliver()


@pytest.fixture
def send(db, monkeypatch):
    sending = Sending()

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + sending.ahead

    monkeypatch.setattr(timezone, "datetime", Clock)
    return sending


class Chats(Telegram):
    """Each person's chat has the number of their seat."""

    def listen(self):
        bot.listen(lambda: bool(self.updates))

    def say(self, person, text):
        self.write(person.seat.number, text)
        self.listen()
        self.send()
        return self.got(person)

    def link(self, *people, language="en"):
        for person in people:
            link = person.api("notices/telegram", {}, **{"accept-language": language}).json()["link"]
            self.open_link(person.seat.number, link)
        self.listen()
        self.send()
        assert all(self.got(person) for person in people)

    def link_feed(self, gm, chat):
        self.open_link(chat, dom.only(gm.page("notices"), "#feed a").get("href"))
        self.listen()
        self.send()
        assert self.read(chat)

    def got(self, person):
        return "\n".join(self.read(person.seat.number))


@pytest.fixture
def telegram(send, settings, monkeypatch):
    """With no pace to keep, unless a test asks for it."""
    with Chats() as chats:
        chats.send, chats.keeps_pace, chats.longest_poll = send, False, 0
        settings.SHIRMA_TELEGRAM_API, settings.SHIRMA_TELEGRAM_TOKEN = chats.url, BOT_TOKEN
        for name, value in {"PRIVATE_PACE": 0, "GROUP_PACE": 0, "PACE": 0, "_free_at": {}}.items():
            monkeypatch.setattr(telegram_channel, name, value)
        monkeypatch.setattr(bot, "SHORTEST_POLL", 0)
        monkeypatch.setattr(bot, "close_old_connections", lambda: None)  # it would end the test's transaction
        yield chats
    assert chats.broken_limits == []


class Browser(PushService):
    def link(self, person):
        assert person.post("notices", do="push", endpoint=self.endpoint, **self.keys).status_code == 302


@pytest.fixture
def push(send, settings):
    with Browser() as service:
        settings.SHIRMA_PUSH_HOSTS = [*settings.SHIRMA_PUSH_HOSTS, service.host]
        yield service


@pytest.fixture
def discord(send, settings, gm):
    with Discord() as service:
        settings.SHIRMA_PUSH_HOSTS = [*settings.SHIRMA_PUSH_HOSTS, service.host]
        assert gm.post("notices", do="discord", webhook=service.webhook).status_code == 302
        yield service


class Mail(MailServer):
    def take_link(self):
        """The path of the link in the one letter that is due."""
        self.send()
        (letter,), self.letters = self.letters, []
        return urlsplit(link_in(letter.get_content())).path

    def link(self, person, address="ann@example.org"):
        assert person.post("notices", do="email", address=address).status_code == 302
        assert browser().post(self.take_link()).status_code == 200


@pytest.fixture
def mail(send, settings):
    with Mail() as server:
        server.send, settings.SHIRMA_SENDS_EMAIL = send, True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server

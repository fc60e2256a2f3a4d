"""These threads send notices and listen to the bot. A roll waits for none of them."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import DatabaseError, close_old_connections, connection
from django.utils import timezone

from campaign.engine.perform import writing
from campaign.notices import bot
from campaign.notices.channels.telegram import bot_token
from campaign.notices.delivery import channels_due, deliveries
from campaign.notices.lease import Holder
from campaign.notices.models import Letter, Notice, Subscription, Ticket
from campaign.notices.recipients import sort_out, tables_with_news

TICK = 0.5  # seconds
IDLE_TICK = 2
GIVEN_UP_AFTER = timedelta(days=14)
LAST_WORDS = 5  # seconds that a stopping server waits for a message on its way

logger = logging.getLogger(__name__)


class Sender:
    """Each channel has a thread while it has work, so that one which is blocked holds up no other."""

    def __init__(self) -> None:
        self.lease = Holder()
        self.threads: dict[str, threading.Thread] = {}
        self.stopping = threading.Event()
        self.tidied = -3600.0

    def start(self) -> None:
        if not self.threads:
            self.keep_running("rounds", self.rounds)

    def stop(self) -> None:
        """A clean stop spares the next process waiting for the lease, and repeating what is being sent."""
        self.stopping.set()
        deadline = time.monotonic() + LAST_WORDS
        for name, thread in list(self.threads.items()):
            if name != "bot":
                thread.join(max(0, deadline - time.monotonic()))
        self.safely(self.lease.let_go)

    def may_go_on(self) -> bool:
        return self.lease.holds and not self.stopping.is_set()

    def keep_running(self, name: str, job: Callable[[], object]) -> None:
        def run() -> None:
            self.safely(job)
            connection.close()

        if name not in self.threads or not self.threads[name].is_alive():
            self.threads[name] = threading.Thread(target=run, name=f"notices: {name}", daemon=True)
            self.threads[name].start()

    def safely(self, job: Callable[[], object]) -> None:
        """One table's or one message's fault must not stop the rest."""
        try:
            job()
        except DatabaseError as error:
            logger.warning("Notices wait for the database: %s", type(error).__name__)
        except Exception:
            logger.exception("A notice failed, and will be tried again")
            self.stopping.wait(1)
        finally:
            close_old_connections()

    def rounds(self) -> None:
        while not self.stopping.wait(TICK if self.lease.holds else IDLE_TICK):
            self.safely(self.one_round)

    def one_round(self) -> None:
        has_bot = bool(bot_token())
        has_work = has_bot or Subscription.objects.exists() or Letter.objects.exists()
        if not (has_work and self.lease.keep()):
            return
        if has_bot:
            self.keep_running("bot", partial(bot.listen, self.may_go_on))
        if tables := tables_with_news():
            self.keep_running("sorting", partial(self.sort, tables))
        for channel in channels_due():
            self.keep_running(channel, partial(self.drain, channel))
        if time.monotonic() - self.tidied > 3600:
            self.tidied = time.monotonic()
            tidy_up()

    def sort(self, tables: list[int]) -> None:
        for table in tables:
            self.safely(partial(sort_out, table))

    def drain(self, channel: str) -> None:
        for deliver in deliveries(channel):
            if self.may_go_on():
                self.safely(deliver)


def tidy_up() -> None:
    now = timezone.now()
    with writing():
        Notice.objects.exclude(seq=None).filter(made__lt=now - GIVEN_UP_AFTER).delete()
        Letter.objects.filter(made__lt=now - timedelta(days=2)).delete()
        Ticket.objects.filter(expires__lt=now - timedelta(days=60)).delete()


SENDER = Sender()

"""The bot answers a message or a pressed button here. Its answers go out as letters."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.engine.perform import perform, writing
from campaign.log.entries import entry_json
from campaign.models import Seat
from campaign.notices import tickets
from campaign.notices.channels.outgoing import NotSentError
from campaign.notices.channels.telegram import bot_name, call
from campaign.notices.models import TELEGRAM, Letter, Subscription
from campaign.notices.subscriptions import drop, subscribe, unsubscribe, working
from rules.dice.notation import MAX_LENGTH
from rules.refusal import Refusal
from sheets.words import explain

MOST_WAITING = 20  # answers to one chat. Past that, its messages are ignored until they have gone
MOST_CHOICES = 20


def start_link(seat: Seat, language: str, *, for_the_feed: bool = False, with_rolls: bool = False) -> str:
    name = bot_name()
    ticket = tickets.issue(
        tickets.FEED if for_the_feed else tickets.CHAT, seat, language=language, with_rolls=with_rolls
    )
    return f"https://t.me/{name}?{'startgroup' if for_the_feed else 'start'}={ticket.token}"


@dataclass
class Chat:
    id: str
    is_private: bool
    name: str

    @classmethod
    def of(cls, message: dict[str, Any]) -> Chat:
        """A topic of a group has an address of its own. A mere reply has a thread too, but is in no topic."""
        chat, topic = message["chat"], f"/{message['message_thread_id']}" if message.get("is_topic_message") else ""
        name = chat.get("title") or chat.get("username") or chat.get("first_name") or ""
        is_private = chat.get("type") == "private"
        return cls(f"{chat['id']}{'' if is_private else topic}", is_private, name[:120])

    @property
    def seats(self) -> list[Subscription]:
        linked = working().filter(channel=TELEGRAM, address=self.id).exclude(seat=None)
        return list(linked.order_by("-table_id", "pk"))

    def say(self, text: str, link: str = "", buttons: list[list[str]] | None = None) -> None:
        with writing():
            Letter.objects.create(channel=TELEGRAM, address=self.id, text=text, link=link, buttons=buttons or [])


def handle(update: dict[str, Any], name: str) -> None:
    if member := update.get("my_chat_member"):
        if member["new_chat_member"]["status"] in ("kicked", "left"):
            chat_id = str(member["chat"]["id"])
            topics = Subscription.objects.filter(channel=TELEGRAM, address__startswith=f"{chat_id}/")
            for address in (chat_id, *topics.values_list("address", flat=True)):
                drop(TELEGRAM, address, "The bot was blocked or removed")
        return
    pressed = update.get("callback_query")
    message = (pressed or update).get("message")
    if not message:
        return
    chat = Chat.of(message)
    if Letter.objects.filter(channel=TELEGRAM, address=chat.id, sent=False).count() >= MOST_WAITING:
        return
    with translation.override(_language(chat, (pressed or message).get("from") or {})):
        if pressed:
            _choose_table(chat, pressed)
        else:
            _obey(chat, message.get("text", ""), name, key=f"telegram {name} {update['update_id']}")


def _language(chat: Chat, sender: dict[str, Any]) -> str:
    own = str(sender.get("language_code", "")).partition("-")[0]
    return next((one.language for one in chat.seats), own if own in dict(settings.LANGUAGES) else "en")


def _obey(chat: Chat, text: str, name: str, key: str) -> None:
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
    command, _at, addressee = first.lower().partition("@")
    if addressee not in ("", name.lower()):
        return
    if command == "/start" and rest:
        _start(chat, rest.strip())
    elif not chat.is_private:
        if command in ("/link", "/roll", "/r", "/stop"):
            chat.say(
                _("Write that to me in a private chat. The GM switches this group's feed off on the table's page.")
            )
    elif command == "/stop":
        unsubscribe(Subscription.objects.filter(channel=TELEGRAM, address=chat.id))
        chat.say(_("No more notices will come. To get them again, link Telegram on the table's Notices page."))
    elif not chat.seats:
        chat.say(_("This chat is linked to no seat. At your table, open Menu, Notices, and link Telegram."))
    elif command == "/link":
        _ways_back(chat)
    elif command in ("/roll", "/r") and rest:
        _roll_or_ask(chat, rest, key)
    else:
        chat.say(_commands())


def _commands() -> str:
    return _("/link gives a way back to your seats.\n/roll 2d6 rolls at your table.\n/stop ends the notices.")


def _start(chat: Chat, code: str) -> None:
    ticket = tickets.find(code, tickets.CHAT, tickets.FEED)
    with writing():
        # A seat's code is spent even in a group: everyone there has seen it.
        if ticket is None or ticket.seat is None or not tickets.spend(ticket):
            chat.say(_("This link has been used or has expired. Get a new one on the table's Notices page."))
            return
        seat, language, is_feed = ticket.seat, ticket.details["language"], ticket.purpose == tickets.FEED
        with in_dialect_of(GAMES[seat.table.game], language):
            if not (is_feed or chat.is_private):
                chat.say(_("A seat's notices are private. Get a new link, and open it in a private chat with me."))
                return
            details = {"name": chat.name, "language": language, "with_rolls": ticket.details["with_rolls"]}
            try:
                subscribe(seat.table, None if is_feed else seat, TELEGRAM, chat.id, **details)
            except Refusal as refusal:
                chat.say(explain(refusal))
                return
            if is_feed:
                chat.say(_("The open play of “{table}” will come here.").format(table=seat.table.name))
            else:
                linked = _("You will get the notices of {name} at “{table}” here.")
                chat.say(f"{linked.format(name=seat.name, table=seat.table.name)}\n\n{_commands()}")


def _label(subscription: Subscription) -> str:
    return f"{subscription.table.name} · {subscription.seat}"


def _ways_back(chat: Chat) -> None:
    for subscription in chat.seats[:MOST_CHOICES]:
        assert subscription.seat
        text = _("This link seats you as {name}. It works once, for an hour. Give it to nobody else.")
        link = tickets.way_back(subscription.seat)
        chat.say(f"{subscription.table.name}\n{text.format(name=subscription.seat.name)}", link)


def _roll_or_ask(chat: Chat, formula: str, key: str) -> None:
    playing = [one for one in chat.seats if not one.table.archived] or chat.seats[:1]
    if len(playing) == 1:
        _roll(chat, playing[0], formula, key)
        return
    ticket = tickets.issue(tickets.ROLL, None, formula=formula[: 2 * MAX_LENGTH], chat=chat.id)
    buttons = [[_label(one), f"{ticket.token} {one.pk}"] for one in playing[:MOST_CHOICES]]
    chat.say(_("At which table?"), buttons=buttons)


def _choose_table(chat: Chat, pressed: dict[str, Any]) -> None:
    with suppress(NotSentError):  # it only stops the button's spinner
        call("answerCallbackQuery", {"callback_query_id": pressed["id"]})
    token, _space, chosen = str(pressed.get("data", "")).partition(" ")
    ticket = tickets.find(token, tickets.ROLL)
    subscription = next((one for one in chat.seats if str(one.pk) == chosen), None)
    if ticket and ticket.used:
        return
    if not (ticket and subscription and ticket.details["chat"] == chat.id and ticket.expires > timezone.now()):
        chat.say(_("That question has expired. Send the roll again."))
        return
    with writing():
        if tickets.spend(ticket):
            _roll(chat, subscription, ticket.details["formula"], key="")


def _roll(chat: Chat, subscription: Subscription, formula: str, key: str) -> None:
    """The key makes an update roll once, even if it is read again after a crash."""
    assert subscription.seat
    with in_dialect_of(GAMES[subscription.table.game]):
        try:
            done = perform(subscription.seat, "dice.roll", {"formula": formula}, key)
        except Refusal as refusal:
            chat.say(explain(refusal))
        else:
            chat.say(f"{subscription.table.name}\n{entry_json(done.entry, done.play.actor, done.play.game)['text']}")

from __future__ import annotations

import re

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from campaign.notices.channels.outgoing import GoneError, NotSentError, Parcel, cut

# A mail server answers RCPT with its verdict on the sender too, so only words about the reader drop an address.
_NO_SUCH_READER = re.compile(rb"5\.1\.[126]|unknown|no such|not (?:exist|found)|unroute?able|mailbox|invalid rec", re.I)
_ABOUT_THIS_SERVER = re.compile(rb"5\.7\.|5\.1\.[78]|sender|verif|relay|authenti|client|helo|spam|block", re.I)


def is_set_up() -> bool:
    return bool(settings.SHIRMA_SENDS_EMAIL)


def send(parcel: Parcel) -> None:
    from smtplib import SMTPRecipientsRefused

    if not is_set_up():
        raise NotSentError("EMAIL_URL is not set")
    headers, parts = {"Auto-Submitted": "auto-generated"}, [parcel.text, parcel.link]
    if parcel.unsubscribe:
        headers |= {
            "List-Unsubscribe": f"<{parcel.unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
        parts.append("\n".join(("-- ", _("To get no more of these:"), parcel.unsubscribe)))
    subject, body = cut(" ".join(parcel.subject.split()), 150), "\n\n".join(filter(None, parts))
    try:
        EmailMessage(subject, body, to=[parcel.address], headers=headers).send()
    except SMTPRecipientsRefused as error:
        ((code, said),) = error.recipients.values()
        is_gone = code in (550, 551, 553) and _NO_SUCH_READER.search(said) and not _ABOUT_THIS_SERVER.search(said)
        raise (GoneError if is_gone else NotSentError)(f"SMTP {code}") from None
    except OSError as error:  # the mail server's own words may name the address
        raise NotSentError(f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()) from None

"""The server prints this as it starts, in this computer's language."""

from __future__ import annotations

import io
from collections.abc import Iterator

import segno
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.accounts.models import Invitation
from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.core.hosts import is_loopback, public_url
from campaign.core.links import join_link, seat_link
from campaign.engine.demo import demo_seats, hosts_language


def greeting(*, demo: bool) -> str:
    with translation.override(hosts_language()):
        return "\n".join(_lines(demo))


def _lines(demo: bool) -> Iterator[str]:
    url, qr = public_url(), io.StringIO()
    if invitation := Invitation.for_first_account():
        yield from ("", _("Start here. This link creates the first account, an admin, and works once:"))
        yield f"  {invitation.link()}"
    segno.make_qr(url).terminal(qr, compact=True, border=2)
    if is_loopback(url):
        yield from ("", _("Shirma is running, for this computer only: {url}").format(url=url))
    else:
        yield from ("", _("Shirma is running. Address for phones: {url}").format(url=url))
    yield qr.getvalue()
    yield _("Data folder: {folder}").format(folder=settings.SHIRMA_DATA)

    for gm, player in demo_seats() if demo else ():
        game = GAMES[gm.table.game]
        with in_dialect_of(game):
            links = {
                _("as the GM:"): seat_link(gm),
                _("as a player:"): player and seat_link(player),
                _("join as new:"): join_link(gm.table),
            }
        yield from ("", _("Demo table: {table} ({game})").format(table=gm.table.name, game=game.name))
        width = max(map(len, links)) + 1
        yield from (f"  {label:{width}} {link}" for label, link in links.items() if link)
    yield from ("", _("Press Ctrl+C to stop."))

"""What the server prints as it starts."""

from __future__ import annotations

import io

import segno
from django.conf import settings

from campaign.accounts.models import Invitation
from campaign.core.games import GAMES
from campaign.core.hosts import is_loopback, public_url
from campaign.core.links import join_link, seat_link
from campaign.engine.demo import demo_seats


def greeting(*, demo: bool) -> str:
    url = public_url()
    qr = io.StringIO()
    segno.make_qr(url).terminal(qr, compact=True, border=2)
    lines = ["", qr.getvalue()]
    if is_loopback(url):
        lines.append(f"Shirma is running, for this computer only: {url}")
    else:
        lines.append(f"Shirma is running. Address for phones: {url}")
    lines.append(f"Data folder: {settings.SHIRMA_DATA}")

    for gm, player in demo_seats() if demo else ():
        lines += ["", f"Demo table: {gm.table.name} ({GAMES[gm.table.game].name})", f"  as the GM:    {seat_link(gm)}"]
        if player:
            lines.append(f"  as a player:  {seat_link(player)}")
        lines.append(f"  join as new:  {join_link(gm.table)}")

    if invitation := Invitation.for_first_account():
        lines += ["", "Create the first account, an admin. This link works once:", f"  {invitation.link()}"]
    return "\n".join([*lines, "", "Press Ctrl+C to stop."])

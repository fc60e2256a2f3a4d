"""A seat's page of notices has its channels, its kinds and quiet hours, and for a GM the table's feed."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.core.dialects import plain_language
from campaign.core.hosts import public_url
from campaign.core.links import seat_page
from campaign.core.state import TableState
from campaign.engine.actions import SEATED
from campaign.engine.perform import writing
from campaign.models import Seat
from campaign.notices import letters, tickets
from campaign.notices.bot_commands import start_link
from campaign.notices.channels import discord, email, push, telegram
from campaign.notices.kinds import FOR_GMS, FOR_PLAYERS
from campaign.notices.models import DISCORD, PUSH, Preferences, Subscription
from campaign.notices.subscriptions import standing, subscribe, unsubscribe, working
from campaign.web.access import seated
from campaign.web.errors import json_answer, json_refusal
from rules.refusal import Phrase, Refusal
from sheets.fields import number_in
from sheets.words import explain


def email_address(typed: str) -> str:
    if not email.is_set_up():
        raise Refusal("no_email", Phrase("This server sends no email. Its host can set that up."))
    try:
        return str(forms.EmailField(max_length=254).clean(typed))
    except ValidationError:
        raise Refusal("bad_argument", Phrase("That is not an email address.")) from None


def _managed_by(seat: Seat) -> QuerySet[Subscription]:
    return standing().filter(Q(seat=seat) | Q(seat=None) if seat.is_gm else Q(seat=seat), table_id=seat.table_id)


def _chosen(request: HttpRequest, seat: Seat) -> QuerySet[Subscription]:
    return _managed_by(seat).filter(pk=number_in(request.POST.get("subscription")) or 0)


def _browser_in(request: HttpRequest) -> tuple[str, dict[str, str]]:
    endpoint, keys = request.POST.get("endpoint", ""), {name: request.POST.get(name, "") for name in ("p256dh", "auth")}
    if not push.is_a_service(endpoint):
        cause = Phrase("This browser's push service is not one that Shirma knows. The host can list it.")
        raise Refusal("bad_endpoint", cause)
    if not push.are_a_browsers(keys):
        raise Refusal("bad_argument", Phrase("The browser has sent keys that cannot be used."))
    return endpoint, keys


def _link_push(request: HttpRequest, seat: Seat) -> str:
    endpoint, keys = _browser_in(request)
    subscribe(seat.table, seat, PUSH, endpoint, keys=keys, language=plain_language())
    return _("This browser will get your notices.")


def _link_email(request: HttpRequest, seat: Seat) -> str:
    address = email_address(request.POST.get("address", ""))
    with writing():
        ticket = tickets.issue(tickets.ADDRESS, seat, tickets.TWO_DAYS, address=address, language=plain_language())
        letters.ask_to_confirm(address, f"seat {seat.pk}", f"{public_url()}/confirm/{ticket.token}")
    return _("A letter is on its way. Open its link to confirm the address.")


def _link_discord(request: HttpRequest, seat: Seat) -> str:
    if not seat.is_gm:
        raise PermissionDenied
    webhook = request.POST.get("webhook", "").strip()
    if not discord.is_a_webhook(webhook):
        cause = Phrase("A webhook's address looks like https://discord.com/api/webhooks/123/abc. Copy it from Discord.")
        raise Refusal("bad_webhook", cause)
    subscribe(seat.table, None, DISCORD, webhook, language=plain_language())
    return _("The feed is linked. Send it a test.")


def _choose_rolls(request: HttpRequest, seat: Seat) -> str:
    with writing():
        Subscription.objects.filter(pk__in=_chosen(request, seat)).update(with_rolls="with_rolls" in request.POST)
    return _("Saved")


def _test(request: HttpRequest, seat: Seat) -> str:
    for subscription in _chosen(request, seat):
        letters.send_test(subscription, seat_page(seat) if subscription.channel == PUSH else "")
    return _("A test is on its way.")


def _unlink(request: HttpRequest, seat: Seat) -> str:
    unsubscribe(_chosen(request, seat))
    return _("Unlinked.")


def _kinds(seat: Seat) -> dict[str, str]:
    return FOR_GMS if seat.is_gm else FOR_PLAYERS


def _choose(request: HttpRequest, seat: Seat) -> str:
    try:
        start, end = (
            forms.TimeField(required=False).clean(request.POST.get(name)) for name in ("quiet_from", "quiet_to")
        )
    except ValidationError:
        raise Refusal("bad_argument", Phrase("Write the time like 14:30.")) from None
    if (start is None) != (end is None):
        raise Refusal("bad_argument", Phrase("Quiet hours need both a start and an end."))
    zone = request.POST.get("zone", "").strip() or "UTC"
    if zone not in available_timezones():
        raise Refusal("bad_argument", Phrase("Write the time zone like Europe/Moscow."))
    muted = sorted(_kinds(seat).keys() - set(request.POST.getlist("kinds")))
    with writing():
        values = {"muted": muted, "quiet_from": start, "quiet_to": end, "zone": zone}
        Preferences.objects.update_or_create(seat=seat, defaults=values)
        Subscription.objects.filter(seat=seat, attempts=0).update(not_before=timezone.now())  # the quiet may have ended
    return _("Saved")


DEEDS: dict[str, Callable[[HttpRequest, Seat], str]] = {
    "push": _link_push,
    "email": _link_email,
    "discord": _link_discord,
    "rolls": _choose_rolls,
    "test": _test,
    "unlink": _unlink,
    "choose": _choose,
}


def _telegram_links(seat: Seat) -> dict[str, str]:
    """The links are made with the page, so that linking is one tap."""
    if not telegram.bot_token():
        return {}
    try:
        own = start_link(seat, plain_language())
        group = start_link(seat, plain_language(), for_the_feed=True) if seat.is_gm else ""
        return {"own": own, "group": group, "in_a_topic": f"/start@{telegram.bot_name()} {group.rpartition('=')[2]}"}
    except Refusal as refusal:
        return {"failure": explain(refusal)}


@require_http_methods(["GET", "HEAD", "POST"])
@seated(*SEATED)
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        if (deed := DEEDS.get(request.POST.get("do", ""))) is None:
            raise Http404
        try:
            messages.success(request, deed(request, seat))
            return redirect(request.path)
        except Refusal as refused:
            refusal = refused
    state, linked = TableState(seat.table), list(_managed_by(seat).order_by("pk"))
    preferences = Preferences.objects.filter(seat=seat).first()
    reached = set(working().filter(table=seat.table).values_list("seat", flat=True))
    context = {
        "table": seat.table,
        "game": state.game,
        "seat": seat,
        "cause": refusal and explain(refusal),
        "own": [one for one in linked if one.seat_id],
        "feeds": [one for one in linked if not one.seat_id],
        "kinds": [
            (kind, label, not preferences or kind not in preferences.muted) for kind, label in _kinds(seat).items()
        ],
        "preferences": preferences,
        "telegram": _telegram_links(seat),
        "sends_email": email.is_set_up(),
        "unreached": [one.name for one in state.find(Seat, role=Seat.PLAYER) if seat.is_gm and one.pk not in reached],
    }
    return render(request, "notices/page.html", context, status=refusal.status if refusal else 200)


@require_POST
@seated(*SEATED)
def push_key(request: HttpRequest, seat: Seat) -> HttpResponse:
    return json_answer({"key": push.server_keys()["for_browsers"]})


@csrf_exempt
@require_POST
def renew_push(request: HttpRequest) -> HttpResponse:
    """A service worker has no seat and no form. It proves itself with the secret of the subscription that it had."""
    try:
        endpoint, keys = _browser_in(request)
    except Refusal as refusal:
        return json_refusal(refusal)
    old_endpoint, secret = (request.POST.get(name, "").replace("\0", "") for name in ("old_endpoint", "old_auth"))
    with writing():
        old = Subscription.objects.filter(channel=PUSH, address=old_endpoint)
        own = [one.pk for one in old if constant_time_compare(one.keys["auth"], secret)]
        count = old.filter(pk__in=own).update(address=endpoint, keys=keys, dropped=False, failure="", attempts=0)
    return HttpResponse(status=204 if count else 403)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker's address must stay the same, and lie above the pages that it opens."""
    script = Path(settings.ASSETS, "static/js/service_worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript", headers={"Cache-Control": "no-cache"})

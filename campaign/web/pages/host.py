"""This page is for whoever runs the server."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.backups.archives import keep_a_copy, kept_path
from campaign.engine.perform import writing
from campaign.notices import bot
from campaign.notices.channels import email, telegram
from campaign.notices.host_values import host_value, keep_host_value
from campaign.notices.models import Letter, Subscription
from campaign.notices.report import channel_reports
from campaign.web.checkup import findings
from campaign.web.pages.files import as_download
from rules.refusal import Refusal
from sheets.words import explain

View = Callable[[HttpRequest], HttpResponse]


def for_the_host(view: View) -> View:
    @login_required(redirect_field_name=None)
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not getattr(request.user, "is_superuser", False):
            raise PermissionDenied
        return view(request)

    return checked


def _set_bot(request: HttpRequest) -> str:
    token = request.POST.get("token", "").strip()
    name = telegram.checked_name(token)
    keep_host_value(telegram.TOKEN, token)
    keep_host_value(bot.FAILURE, "")
    return _("The bot {name} works.").format(name=name)


def _remove_bot(request: HttpRequest) -> str:
    keep_host_value(telegram.TOKEN, "")
    return _("The bot is switched off.")


def _retry(request: HttpRequest) -> str:
    with writing():
        for model in (Subscription, Letter):
            model.objects.exclude(failure="").exclude(failure__startswith="HTTP 429").update(not_before=timezone.now())
    return _("What has failed is being tried again.")


def _kept_for_download(name: str) -> HttpResponse:
    kept = {file.name: file for file in kept_path("download").parent.glob("download-*.zip")}
    if name not in kept:
        raise Http404
    file = kept[name].open("rb")
    file.seek(0, os.SEEK_END)
    return as_download(file, f"shirma-{timezone.now():%Y-%m-%d}.zip")


DEEDS = {"bot": _set_bot, "no-bot": _remove_bot, "retry": _retry}


@require_http_methods(["GET", "HEAD", "POST"])
@for_the_host
def page(request: HttpRequest) -> HttpResponse:
    if "backup" in request.GET:
        return _kept_for_download(request.GET["backup"])
    refusal = None
    if request.method == "POST":
        asked = request.POST.get("do", "")
        if asked not in (*DEEDS, "backup"):
            raise Http404
        try:
            if asked == "backup":
                # The page is drawn again, so that it shows this backup, and it then starts the download.
                request.session["backup"] = keep_a_copy("download").name
                return redirect("host")
            messages.success(request, DEEDS[asked](request))
            return redirect("host")
        except Refusal as refused:
            refusal = refused
    token = telegram.bot_token()
    context = {
        "cause": refusal and explain(refusal),
        "findings": findings(),
        "fresh_backup": request.session.pop("backup", ""),
        "bot": token and {"name": telegram.known_name(token), "failure": host_value(bot.FAILURE)},
        "bot_is_in_the_environment": bool(settings.SHIRMA_TELEGRAM_TOKEN),
        "sends_email": email.is_set_up(),
        "is_https": settings.SHIRMA_HTTPS,
        "channels": channel_reports(),
    }
    return render(request, "host/page.html", context, status=refusal.status if refusal else 200)

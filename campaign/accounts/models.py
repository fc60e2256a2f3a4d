from __future__ import annotations

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from campaign.core.hosts import public_url
from campaign.models import new_token


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(days=14)


class Invitation(models.Model):
    """An invitation is a link that creates one account."""

    note = models.CharField(gettext_lazy("who it is for"), max_length=80, blank=True)
    makes_admin = models.BooleanField(gettext_lazy("makes an admin"), default=False)
    expires = models.DateTimeField(gettext_lazy("expires"), default=in_two_weeks)
    used = models.BooleanField(gettext_lazy("used"), default=False, editable=False)
    first = models.BooleanField(default=False, editable=False)  # good only while there is no account at all
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)

    class Meta:
        verbose_name = gettext_lazy("invitation")
        verbose_name_plural = gettext_lazy("invitations")

    def __str__(self) -> str:
        return self.note or f"#{self.pk}"

    @classmethod
    def for_first_account(cls) -> Invitation | None:
        if User.objects.exists():
            return None
        waiting = cls.objects.filter(first=True, used=False, expires__gt=timezone.now() + timedelta(days=1)).first()
        return waiting or cls.objects.create(first=True, makes_admin=True)

    def is_good(self) -> bool:
        return not self.used and self.expires > timezone.now() and not (self.first and User.objects.exists())

    def link(self, request: HttpRequest | None = None) -> str:
        return public_url(request) + reverse("welcome", args=[self.token])

"""An account may have an email address, and reset its password by it."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign.core.hosts import public_url
from campaign.engine.perform import writing
from campaign.engine.rates import TooOften
from campaign.notices import letters, tickets
from campaign.notices.channels import email
from campaign.web.pages.notices import email_address
from rules.refusal import Refusal
from sheets.words import explain


class AddressForm(forms.Form):
    address = forms.EmailField(label=gettext_lazy("Email"), max_length=254)
    # Whoever sets the address can take the account, so an open browser is not enough.
    password = forms.CharField(label=gettext_lazy("Your password"), widget=forms.PasswordInput, strip=False)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required(redirect_field_name=None)
def set_address(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = AddressForm(request.POST if request.method == "POST" else None, initial={"address": user.email})
    if form.is_valid() and not user.check_password(form.cleaned_data["password"]):
        form.add_error("password", _("That is not your password."))
    if form.is_valid():
        try:
            address = email_address(form.cleaned_data["address"])
            with writing():
                ticket = tickets.issue(tickets.ACCOUNT, None, tickets.TWO_DAYS, address=address, user=user.pk)
                letters.ask_to_confirm(address, f"account {user.pk}", f"{public_url()}/confirm/{ticket.token}")
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
        else:
            messages.success(request, _("A letter is on its way. Open its link to confirm the address."))
            return redirect("home")
    return render(request, "accounts/address.html", {"form": form, "sends_email": email.is_set_up()})


class ResetForm(PasswordResetForm):
    def send_mail(self, subject: str, template: str, context: dict[str, Any], *rest: Any, **more: Any) -> None:  # type: ignore[override]
        """The mail goes through the outbox. Its link starts with the server's own address, never the requested one."""
        link = public_url() + reverse("new_password", args=[context["uid"], context["token"]])
        text = _("Open this link within an hour to set a new password for {name}. If you did not ask, do nothing.")
        with suppress(TooOften):  # the page must not tell whose address this is
            name = context["user"].username
            letters.send_email(context["email"], _("A new password for Shirma"), text.format(name=name), link, "reset")


class AskForReset(views.PasswordResetView):
    template_name = "accounts/reset.html"
    form_class = ResetForm
    success_url = reverse_lazy("login")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sends_email=email.is_set_up(), **context)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not email.is_set_up():
            return self.form_invalid(form)
        messages.success(self.request, _("If an account has this address, a letter is on its way to it."))
        return super().form_valid(form)


class SetNewPassword(views.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("login")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)

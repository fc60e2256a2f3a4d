from __future__ import annotations

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.accounts.models import Invitation
from campaign.core.account_names import account_named
from campaign.engine.demo import adopt_demo_tables
from campaign.engine.perform import writing
from campaign.web.errors import refuse
from rules.refusal import Phrase, Refusal


class Login(views.LoginView):
    template_name = "accounts/login.html"


class ChangePassword(views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)


class NewAccount(BaseUserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if account_named(name):
            raise ValidationError(_("An account with this name already exists."))
        return name


@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, since messengers fetch links to show a preview."""
    spent = Refusal("bad_link", Phrase("This invitation has been used or has expired. Ask an admin for a new one."))
    invitation = Invitation.objects.filter(token=token).first()
    if invitation is None or not invitation.is_good():
        return refuse(request, spent, 404)
    form = NewAccount(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/welcome.html", {"form": form, "invitation": invitation})

    user: User = form.save(commit=False)
    user.is_staff = user.is_superuser = invitation.makes_admin
    with writing():
        if not Invitation.objects.filter(pk=invitation.pk, used=False).update(used=True):
            return refuse(request, spent, 404)
        user.save()
        adopt_demo_tables()
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])
    return redirect("home")

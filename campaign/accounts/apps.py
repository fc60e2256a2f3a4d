from axes.apps import AppConfig as AxesConfig
from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "campaign.accounts"
    verbose_name = _("Accounts")
    default = True


class LockoutsConfig(AxesConfig):  # type: ignore[misc]
    verbose_name = _("Failed sign-ins")

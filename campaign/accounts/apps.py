from axes.apps import AppConfig as AxesConfig
from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class AccountsConfig(AppConfig):
    name = "campaign.accounts"
    verbose_name = gettext_lazy("Accounts")
    default = True


class LockoutsConfig(AxesConfig):  # type: ignore[misc]
    verbose_name = gettext_lazy("Failed sign-ins")

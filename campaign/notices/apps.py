from importlib import import_module

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "campaign.notices"

    def ready(self) -> None:
        import_module("campaign.notices.outbox")  # it registers its hook

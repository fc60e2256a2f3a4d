from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        # Actions, cards and games register themselves as they are imported.
        for module in ("campaign.actions", *settings.SHIRMA_GAMES):
            import_module(module)

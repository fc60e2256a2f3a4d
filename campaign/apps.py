from importlib import import_module

from django.apps import AppConfig
from django.conf import settings

# Actions, cards, hooks and checks register themselves as these are imported, and so does each game.
SELF_REGISTERING = (
    "campaign.actions",
    "campaign.catalog",
    "campaign.files.character_import",
    "campaign.files.scenes",
    "campaign.live.change_signals",
    "campaign.packs.importing",
    "campaign.project.checks",
)


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        for module in (*SELF_REGISTERING, *settings.SHIRMA_GAMES):
            import_module(module)
